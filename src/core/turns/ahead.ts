import type { Cancel, Clock } from '../clock.ts'
import { clean } from '../text/clean.ts'
import { parse } from '../text/parse.ts'

/** An answer that is written within this arrives whole. */
const FIRST_WAIT_MS = 1500
/** Each further part waits this much longer than the last, so that a long answer takes few sends. */
const GROWTH = 2.5
const RECHECK_MS = 200

/** How much of a growing text is final: whole blocks, or at a pinch whole sentences or list items. */
export function finishedLength(text: string, atAPinch: boolean): number {
  // With a word added, a paragraph that a blank line has ended is no longer the last block.
  const blocks = parse(`${text}x`).children
  const last = blocks.findLastIndex((_block, index) => blocks[index - 1]?.type !== 'heading')
  if (last > 0) return blocks[last]?.position?.start.offset ?? 0
  const open = blocks.at(-1)
  if (!atAPinch) return 0
  if (open?.type === 'list' && open.children.length > 1) return open.children.at(-1)?.position?.start.offset ?? 0
  if (open?.type !== 'paragraph') return 0
  const start = open.position?.start.offset ?? 0
  // Only up to the first character that could begin some markup.
  const plain = /^[^*_`[~|]*/.exec(text.slice(start))?.[0] ?? ''
  const sentences = /^.*(?:[。！？][」』”’）]*|(?<!\d)[.!?] |\n)/s.exec(plain)?.[0]
  return sentences ? start + sentences.length : 0
}

/** What is left to say of `text` when `shown` has been said. An attempt that begins differently is said in full. */
export function unseen(text: string, shown: string): string {
  return text.startsWith(shown.trimEnd()) ? text.slice(shown.trimEnd().length).replace(/^\s*\n|^ /, '') : text
}

export interface Audience {
  /** Whether a send can be spared now. */
  ready(): boolean
  /** Shows `part`, after which all of `shown` has been seen. */
  show(part: string, shown: string): void
}

/** Sends the finished paragraphs of a slow answer ahead of the rest. */
export class Ahead {
  readonly #clock: Clock
  readonly #audience: Audience
  #shown: string
  #raw = ''
  #waitMs = FIRST_WAIT_MS
  #cancel: Cancel | undefined

  constructor(clock: Clock, audience: Audience, shown: string) {
    this.#clock = clock
    this.#audience = audience
    this.#shown = shown
  }

  add(text: string): void {
    this.#raw += text
    if (text) this.#cancel ??= this.#clock.after(this.#waitMs, () => this.#offer(RECHECK_MS))
  }

  /** The response has ended, or is void. */
  reset(): void {
    this.#cancel?.()
    this.#cancel = undefined
    this.#raw = ''
  }

  /** A response that led to a tool call is normally not shown, but one that was begun is finished. */
  complete(response: string): void {
    const text = clean(response)
    const rest = unseen(text, this.#shown)
    if (rest && rest !== text) this.#show(rest, text)
  }

  #offer(recheckMs: number): void {
    // `clean` drops the white space at the end, which is what tells a finished paragraph.
    const text = clean(this.#raw) + (/\n\s*\n$|[ \n]$/.exec(this.#raw.slice(-8))?.[0] ?? '')
    const rest = this.#shown.startsWith(text) ? '' : unseen(text, this.#shown)
    const length = rest && this.#audience.ready() ? finishedLength(rest, !this.#shown) : 0
    if (rest.slice(0, length).trim()) {
      this.#show(rest.slice(0, length), text.slice(0, text.length - rest.length + length))
      this.#waitMs *= GROWTH
      this.#cancel = this.#clock.after(this.#waitMs, () => this.#offer(RECHECK_MS))
    } else this.#cancel = this.#clock.after(recheckMs, () => this.#offer(recheckMs * 1.3))
  }

  #show(part: string, shown: string): void {
    this.#audience.show(part, shown)
    this.#shown = shown
  }
}
