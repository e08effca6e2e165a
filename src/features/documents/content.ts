import type { AlignType, Nodes, Root } from 'mdast'
import type { Language } from '../../core/i18n.ts'
import { widthOf } from '../../core/text/words.ts'

export interface Picture {
  readonly data: Uint8Array
  readonly type: 'png' | 'jpg' | 'gif'
  readonly width: number
  readonly height: number
}

export interface Source {
  readonly tree: Root
  readonly pictures: ReadonlyMap<string, Picture>
  readonly language: Language
}

export interface Span {
  readonly text: string
  readonly bold?: boolean
  readonly italic?: boolean
  readonly strike?: boolean
  readonly code?: boolean
  readonly link?: string
}

/** `list` tells one list from the next. */
export interface Marker {
  readonly list: number
  readonly start: number | undefined
  readonly index: number
}

export interface TextBlock {
  readonly type: 'text'
  readonly style: 'plain' | 'quote' | 'code'
  readonly spans: readonly Span[]
  /** How many lists it is inside. */
  readonly depth: number
  readonly marker?: Marker
}

export interface TableBlock {
  readonly type: 'table'
  readonly rows: readonly (readonly (readonly Span[])[])[]
  readonly align: readonly AlignType[]
}

export interface PictureBlock {
  readonly type: 'picture'
  readonly picture: Picture
  readonly alt: string
}

/** Markdown without its nesting, which is how Word and PowerPoint both hold text. */
export type Block =
  | TextBlock
  | TableBlock
  | PictureBlock
  | { readonly type: 'heading'; readonly level: number; readonly spans: readonly Span[] }
  | { readonly type: 'rule' }

export const COLOURS = { accent: '1F3864', tint: 'DCE6F4', line: 'B4BFD0', shade: 'F3F4F6', quiet: '555555' } as const

/** One character that XML does not allow makes Office refuse the whole file. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu, '')
}

export const textOf = (spans: readonly Span[]): string => spans.map(({ text }) => text).join('')

/** Each column's share of a table's width. */
export function sharesOf({ rows }: TableBlock): number[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, Math.min(widthOf(textOf(row[column] ?? [])), 40) + 4), 8),
  )
  const total = widths.reduce((sum, width) => sum + width, 0)
  return widths.map((width) => width / total)
}

export function fitted(
  { width, height }: Picture,
  maxWidth: number,
  maxHeight: number,
): { width: number; height: number } {
  const scale = Math.min(maxWidth / width, maxHeight / height)
  return { width: width * scale, height: height * scale }
}

function spansOf(node: Nodes, style: Omit<Span, 'text'> = {}): Span[] {
  if (node.type === 'break') return [{ text: '\n' }]
  if (node.type === 'inlineCode') return [{ ...style, text: node.value, code: true }]
  if ('value' in node) return [{ ...style, text: printable(node.value).replace(/<br\s*\/?>/gi, '\n') }]
  if (!('children' in node)) return []
  const inner = {
    ...style,
    ...(node.type === 'strong' && { bold: true }),
    ...(node.type === 'emphasis' && { italic: true }),
    ...(node.type === 'delete' && { strike: true }),
    // A link to a file or a share would be opened on the reader's computer.
    ...(node.type === 'link' && /^(https?|mailto):/i.test(node.url) && { link: node.url }),
  }
  return node.children.flatMap((child) => spansOf(child, inner))
}

export function blocksOf({ tree, pictures }: Source): Block[] {
  let lists = 0
  const picturesOf = (node: Nodes): PictureBlock[] => {
    const picture = node.type === 'image' && pictures.get(node.url)
    if (picture) return [{ type: 'picture', picture, alt: node.alt ?? '' }]
    return 'children' in node ? node.children.flatMap(picturesOf) : []
  }
  const walk = (node: Nodes, depth: number, style: TextBlock['style']): Block[] => {
    switch (node.type) {
      case 'root':
      case 'listItem':
      case 'blockquote':
        return node.children.flatMap((child) => walk(child, depth, node.type === 'blockquote' ? 'quote' : style))
      case 'list': {
        const list = ++lists
        return node.children.flatMap((item, index) => {
          const marker = { list, index, start: node.ordered ? (node.start ?? 1) : undefined }
          const [first, ...rest] = walk(item, depth + 1, style)
          if (first?.type === 'text' && !first.marker) return [{ ...first, marker }, ...rest]
          return [{ type: 'text', style, spans: [], depth: depth + 1, marker }, ...(first ? [first] : []), ...rest]
        })
      }
      case 'heading':
        return [{ type: 'heading', level: node.depth, spans: spansOf(node) }, ...picturesOf(node)]
      case 'thematicBreak':
        return [{ type: 'rule' }]
      case 'code':
        return [{ type: 'text', style: 'code', depth, spans: [{ text: node.value, code: true }] }]
      case 'table': {
        const columns = node.children.reduce((most, row) => Math.max(most, row.children.length), 0)
        const rows = node.children.map(({ children }) =>
          Array.from({ length: columns }, (_, column) => (children[column] ? spansOf(children[column]) : [])),
        )
        return [{ type: 'table', rows, align: node.align ?? [] }, ...picturesOf(node)]
      }
      default: {
        const spans = spansOf(node)
        return [...(textOf(spans).trim() ? [{ type: 'text', style, depth, spans } as const] : []), ...picturesOf(node)]
      }
    }
  }
  return walk(tree, 0, 'plain')
}
