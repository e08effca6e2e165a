import type { Nodes, Root, RootContent } from 'mdast'

const WINDOW_LINES = 200
/** One quotation or list item cannot be read in pieces, and beyond this it is not read at all. */
const MAX_NESTING_LINES = 1500
/** A table's head is read again with each window. */
const MAX_HEAD = 1500

function afterLines(source: string, from: number, count: number): number {
  let end = from
  for (let line = 0; line < count && end < source.length; line++) end = source.indexOf('\n', end) + 1 || source.length
  return end
}

function shift(node: Nodes, by: number): void {
  const { position } = node
  if (position) {
    const { start, end } = position
    node.position = {
      start: { ...start, offset: (start.offset ?? 0) + by },
      end: { ...end, offset: (end.offset ?? 0) + by },
    }
  }
  if ('children' in node) for (const child of node.children) shift(child, by)
}

const lineStart = (text: string, node: Nodes | undefined): number =>
  text.lastIndexOf('\n', node?.position?.start.offset ?? 0) + 1

/** The items or rows of a block that can be taken up again at the last of them, and the text that must come first. */
function partsOf(block: Nodes | undefined, piece: string): { parts: Nodes[]; head: string } | undefined {
  if (block?.type === 'list' && block.children.length > 1) return { parts: block.children, head: '' }
  if (block?.type !== 'table' || block.children.length <= 2) return undefined
  const head = piece.slice(lineStart(piece, block), lineStart(piece, block.children[1]))
  return head.length > MAX_HEAD ? undefined : { parts: block.children, head }
}

function extend(block: Nodes | undefined, rest: Nodes | undefined): void {
  if (!block?.position || !rest?.position || !('children' in block && 'children' in rest)) return
  const parts: Nodes[] = block.children
  for (const part of rest.children.slice(rest.type === 'table' ? 1 : 0)) parts.push(part)
  block.position.end = rest.position.end
}

/**
 * The parser's time grows with the square of a text's items, rows and headings, so it gets a window of lines at a time.
 * Only a window's last block, item or row can go on beyond it, and the next window begins there. Of the positions, only
 * the offsets are right. Nothing if the text cannot be read quickly.
 */
export function parseInPieces(source: string, parse: (piece: string) => Root): Root | undefined {
  const blocks: RootContent[] = []
  let open: ReturnType<typeof partsOf>
  for (let from = 0, lines = WINDOW_LINES; ;) {
    const to = afterLines(source, from, lines)
    const head = open?.head ?? ''
    const piece = head + source.slice(from, to)
    const { children } = parse(piece)
    const last = children.at(-1)
    const divisible = partsOf(last, piece)
    const unfinished = to < source.length ? (divisible?.parts ?? children).pop() : undefined
    if (to < source.length && children.length === 0) {
      if (lines > MAX_NESTING_LINES && ['list', 'blockquote', 'table'].includes(last?.type ?? '')) return undefined
      lines *= 2
      continue
    }
    if (from > 0) for (const block of children) shift(block, from - head.length)
    if (open) extend(blocks.at(-1), children.shift())
    for (const block of children) blocks.push(block)
    if (!unfinished) return { type: 'root', children: blocks }
    from += lineStart(piece, unfinished) - head.length
    lines = WINDOW_LINES
    open = divisible
  }
}
