import { lower } from './lower.ts'
import type { Markup } from './markup.ts'
import { Outline } from './outline.ts'
import { parse } from './parse.ts'
import { render } from './render.ts'

export interface Layout {
  readonly markup: Markup
  /** The longest bubble, in UTF-16 units after rendering. */
  readonly size: number
  /** Starts a new bubble at each paragraph or line, as long as the whole stays within `bubbles`. */
  readonly chatty?: { readonly by: 'paragraph' | 'line'; readonly bubbles: number }
}

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' })

/** How many times longer a text may become through what each of its bubbles repeats. */
const MAX_GROWTH = 8

/** Places to cut, best first. */
const BREAKS = [/\n/g, /[。！？；…]+[」』”’）]*|[.!?]\s/g, /[ \t，、]/g]

/** The best place to end a bubble that may run from `from` as far as `limit`. */
function cutBefore(text: string, from: number, limit: number): number {
  const half = from + Math.floor((limit - from) / 2)
  const window = text.slice(half, limit)
  const found = BREAKS.map((pattern) => [...window.matchAll(pattern)].at(-1)).find(Boolean)
  const cut = found ? half + found.index + found[0].length : limit
  const whole = graphemes.segment(text.slice(from, cut + 2)).containing(cut - from)?.index ?? cut - from
  if (whole > 0) return from + whole
  // One character longer than a bubble: at least keep its code points whole.
  return /[\uDC00-\uDFFF]/.test(text.charAt(limit)) ? limit - 1 : limit
}

/** Nothing if some of the structure, such as a table's head, leaves too little room in a bubble. */
function pack(outline: Outline, { markup, size }: Layout, stops: readonly number[]): string[] | undefined {
  const { text } = outline
  const blocks = outline.blocks()
  const draw = (from: number, to: number): string => render(outline.slice(from, to), markup)
  const fits = (from: number, to: number): boolean => to - from <= size + 1 && draw(from, to).length <= size
  const bubbles: string[] = []
  let room: number | undefined
  let index = 0
  for (let from = 0; from < text.length;) {
    let to = stops.find((stop) => stop > from) ?? text.length
    if (!fits(from, to)) {
      let [low, high] = [from, Math.min(to, from + size + 1)]
      while (high - low > 1) {
        const middle = (low + high) >> 1
        if (fits(from, middle)) low = middle
        else high = middle
      }
      // A block that fits a bubble of its own is not cut, and takes its heading along.
      while ((blocks[index]?.end ?? Number.POSITIVE_INFINITY) <= low) index++
      const [before, block] = [blocks[index - 1], blocks[index]]
      const start = before?.type === 'heading' ? before.start : (block?.start ?? 0)
      to = block && start > from && fits(start, block.end) ? start : cutBefore(text, from, low)
      room = (room ?? draw(0, text.length).length * MAX_GROWTH) - draw(from, to).length
      if (to <= from || !fits(from, to) || room < 0) return undefined
    }
    bubbles.push(
      draw(from, to)
        .replace(/^\s*\n/, '')
        .trimEnd(),
    )
    from = to
  }
  return bubbles.filter(Boolean)
}

function chattyStops(outline: Outline, by: 'paragraph' | 'line'): number[] {
  return outline.blocks().flatMap(({ type, start, end }) => {
    if (type === 'heading') return []
    if (by === 'paragraph' || type !== 'paragraph') return [end]
    return [...outline.text.slice(start, end).matchAll(/\n/g)].map(({ index }) => start + index + 1)
  })
}

/** Splits text that has no structure. */
export function splitPlain(value: string, layout: Layout): string[] {
  const outline = new Outline({ type: 'root', children: [{ type: 'paragraph', children: [{ type: 'text', value }] }] })
  return pack(outline, layout, []) ?? [value]
}

/** Renders Markdown for a platform as bubbles that each fit it. */
export function toBubbles(markdown: string, layout: Layout): string[] {
  const outline = new Outline(lower(parse(markdown), layout.markup))
  const tight = pack(outline, layout, [])
  // Text such as a lone `>` is all syntax. It is still what was said.
  if (!tight?.length) return splitPlain(markdown, layout)
  if (!layout.chatty) return tight
  const stops = chattyStops(outline, layout.chatty.by)
  for (let spare = layout.chatty.bubbles - tight.length; spare > 0; spare--) {
    const loose = pack(outline, layout, stops.slice(0, spare))
    if (loose && loose.length <= layout.chatty.bubbles) return loose
  }
  return tight
}
