import { widthOf } from '../../core/text/words.ts'
import {
  type Block,
  type PictureBlock,
  type Span,
  sharesOf,
  type TableBlock,
  type TextBlock,
  textOf,
} from './content.ts'

/** In inches, on a slide of 13.33 by 7.5. */
export const BODY = { x: 0.7, y: 1.5, w: 11.93, h: 5.4 } as const
export const GAP = 0.25
export const POINTS = { text: 20, code: 14, table: 15 } as const
export const INDENT_POINTS = 27

export type Piece =
  | { readonly type: 'text'; readonly blocks: TextBlock[]; height: number }
  | {
      readonly type: 'table'
      readonly table: TableBlock
      readonly shares: number[]
      readonly heights: number[]
      readonly height: number
    }

export interface Page {
  readonly title: readonly Span[]
  readonly isCover: boolean
  /** Of the pieces. The pictures get what is left. */
  readonly width: number
  readonly pieces: Piece[]
  readonly pictures: readonly PictureBlock[]
}

/** The fonts are the reader's, so this errs on the long side. */
function heightOf(text: string, points: number, inches: number): number {
  const perLine = Math.max(2, (inches * 72) / (points * 0.56))
  const lines = text.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / perLine)), 0)
  return (lines * points * 1.25) / 72
}

function textHeight({ spans, style, depth }: TextBlock, width: number): number {
  const points = style === 'code' ? POINTS.code : POINTS.text
  return heightOf(textOf(spans), points, width - 0.2 - (depth * INDENT_POINTS) / 72) + 0.12
}

/** Cuts a block that is taller than a slide, between lines, sentences or words where it can. */
function cut(block: TextBlock, width: number): TextBlock[] {
  if (textHeight(block, width) <= BODY.h) return [block]
  const { marker: _, ...unmarked } = block
  const parts: Span[][] = [[]]
  for (const span of block.spans) {
    for (const text of span.text.match(/.{0,160}(?:\n|[。！？]|[.!?] |$)|.{1,160} |.{1,160}/gu) ?? []) {
      const last = parts.at(-1) ?? []
      if (textHeight({ ...block, spans: [...last, { text }] }, width) > BODY.h) parts.push([{ ...span, text }])
      else last.push({ ...span, text })
    }
  }
  return parts.map((spans, index) => ({ ...(index === 0 ? block : unmarked), spans }))
}

function paginate(title: readonly Span[], blocks: readonly Block[]): Page[] {
  const pictures = blocks.filter((block) => block.type === 'picture')
  const isBeside = pictures.length === 1 && blocks.length > 1 && !blocks.some(({ type }) => type === 'table')
  const pages: Page[] = []
  let page: Page
  let used = 0
  const turn = (shown: PictureBlock[] = [], width: number = BODY.w): Page => {
    used = 0
    pages.push({ title, isCover: false, width, pieces: [], pictures: shown })
    return pages.at(-1) as Page
  }
  page = isBeside ? turn(pictures, BODY.w / 2) : turn()

  const addText = (block: TextBlock): void => {
    if (used > 0 && used + textHeight(block, page.width) > BODY.h) page = turn()
    const height = textHeight(block, page.width)
    const last = page.pieces.at(-1)
    if (last?.type === 'text') {
      last.blocks.push(block)
      last.height += height
    } else page.pieces.push({ type: 'text', blocks: [block], height })
    used += height
  }
  const addTable = (table: TableBlock): void => {
    const shares = sharesOf(table)
    const [head = 0, ...heights] = table.rows.map(
      (row) =>
        Math.max(...row.map((cell, at) => heightOf(textOf(cell), POINTS.table, (shares[at] ?? 1) * BODY.w - 0.2))) +
        0.16,
    )
    let from = 0
    do {
      if (used > 0 && used + head + (heights[from] ?? 0) + GAP > BODY.h) page = turn()
      let [to, height] = [from, head]
      while (to < heights.length && (to === from || used + height + (heights[to] ?? 0) + GAP <= BODY.h))
        height += heights[to++] ?? 0
      const rows = [...table.rows.slice(0, 1), ...table.rows.slice(from + 1, to + 1)]
      page.pieces.push({
        type: 'table',
        table: { ...table, rows },
        shares,
        heights: [head, ...heights.slice(from, to)],
        height,
      })
      used += height + GAP
      from = to
    } while (from < heights.length)
  }

  for (const block of blocks) {
    if (block.type === 'table') addTable(block)
    else if (block.type === 'text') cut(block, page.width).forEach(addText)
    else if (block.type === 'heading')
      addText({ type: 'text', style: 'plain', depth: 0, spans: block.spans.map((span) => ({ ...span, bold: true })) })
  }
  if (isBeside || pictures.length === 0) return pages
  if (page.pieces.length === 0) pages.pop()
  for (let from = 0; from < pictures.length; from += 3) turn(pictures.slice(from, from + 3), 0)
  return pages
}

/** A first or second level heading, or a rule, starts a slide. What does not fit goes on under the same title. */
export function pagesOf(blocks: readonly Block[]): Page[] {
  const sections: { title: readonly Span[]; level: number; blocks: Block[] }[] = [{ title: [], level: 0, blocks: [] }]
  for (const block of blocks) {
    if (block.type === 'heading' && block.level <= 2)
      sections.push({ title: block.spans, level: block.level, blocks: [] })
    else if (block.type === 'rule') sections.push({ title: [], level: 0, blocks: [] })
    else sections.at(-1)?.blocks.push(block)
  }
  return sections
    .filter(({ level, blocks }) => level > 0 || blocks.length > 0)
    .flatMap(({ title, level, blocks }, index) => {
      const lines = blocks.flatMap((block) => (block.type === 'text' && block.depth === 0 ? [block] : []))
      const height = lines.reduce((sum, line) => sum + textHeight(line, BODY.w), 0)
      const isCover = level === 1 && lines.length === blocks.length && height <= (index === 0 ? 1.8 : 0)
      if (!isCover) return paginate(title, blocks)
      const pieces: Piece[] = lines.length > 0 ? [{ type: 'text', blocks: lines, height }] : []
      return [{ title, isCover, width: BODY.w, pieces, pictures: [] }]
    })
}
