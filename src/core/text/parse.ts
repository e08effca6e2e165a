import type { List, Nodes, Paragraph, Root } from 'mdast'
import { fromMarkdown, type Options } from 'mdast-util-from-markdown'
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough'
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table'
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly'
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough'
import { gfmTable } from 'micromark-extension-gfm-table'
import { parseInPieces } from './pieces.ts'

declare module 'mdast' {
  interface ListItemData {
    marker?: string | undefined
  }
}

const options: Options = {
  extensions: [
    gfmTable(),
    // One tilde is "about" or a range, not a strike.
    gfmStrikethrough({ singleTilde: false }),
    cjkFriendlyExtension(),
    // No chat app resolves references or draws HTML, so both stay the text that they are.
    { disable: { null: ['definition', 'htmlFlow', 'htmlText'] } },
  ],
  mdastExtensions: [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown()],
}

/** Deeper than this, structure is shown as it was written. It bounds every recursion over the tree. */
const MAX_DEPTH = 24

/** The parser's time grows with the square of nesting, and it shares dsh's event loop. No prose comes near this. */
const TOO_TANGLED = /[*_]{200}|[[(]{200}|^(?:[ \t]*(?:[-*+>]|\d+[.)])){40}|^ {200,}(?:[-*+]|\d+[.)]) /m
const MAX_MARKERS_IN_PARAGRAPH = 3000

const FENCED = /^ *```[^`\n]*\n.*?(?:^ *```|(?!.))/gms
const TABLE_RULE = /^[ :-]*\|[ |:-]*$/m

/** Markers are paired within a paragraph, an item or a table's row, and not at all in code. */
function isCrowded(text: string): boolean {
  if (text.length <= MAX_MARKERS_IN_PARAGRAPH) return false
  return text
    .replace(FENCED, '\n\n')
    .split(/\n\n|\n(?= *(?:[-*+]|\d{1,9}[.)]) )/)
    .flatMap((block) => (TABLE_RULE.test(block) ? block.split('\n') : block))
    .some((run) => run.replace(/[^*_[~|`]/g, '').length > MAX_MARKERS_IN_PARAGRAPH)
}

const LETTER = /[\p{L}\p{N})]/u

/** Markdown finds emphasis in `2*3*4`, globs, `COUNT(*)` and `__init__`, where dropping the markers changes the meaning. */
function isMisread(node: Nodes, source: string, start: number, end: number): boolean {
  if (node.type !== 'emphasis' && node.type !== 'strong') return false
  const [, opening = '', inner = '', closing = ''] = /^([*_]+)(.*?)([*_]+)$/s.exec(source.slice(start, end)) ?? []
  if (/https?:\/\/[!-~]*$/.test(source.slice(Math.max(0, start - 500), start)) && /^[!-~]+$/.test(inner)) return true
  if (opening === '__' && /^\w+$/.test(inner)) return true
  const [before, after] = [source.charAt(start - 1), source.charAt(end)]
  const edges = [
    [before, inner.charAt(0)],
    [inner.slice(-1), after],
  ] as const
  const joins = (pattern: RegExp): boolean => edges.every((pair) => pair.every((char) => pattern.test(char)))
  if (/^[/.),]/.test(inner) && /[\w/(]/.test(before)) return true
  if (inner.endsWith('/') && /[/.]/.test(after)) return true
  return opening.length === 1 && closing.length === 1 ? joins(LETTER) : joins(/[A-Za-z0-9*]/)
}

/** Items keep their own numbers, unless all are the same, which means "count for me". A plus may be part of a sum. */
function keepMarkers({ children: items, ordered }: List, source: string): void {
  const markers = items.map(
    ({ position }) =>
      /^(?:\d+[.)]|\+)/.exec(source.slice(position?.start.offset, (position?.start.offset ?? 0) + 12))?.[0],
  )
  if (ordered && new Set(markers).size === 1 && items.length > 1) return
  for (const [index, item] of items.entries()) item.data = { marker: markers[index] }
}

/** Keeps what was written wherever reading it as Markdown would change what it says. */
function keepLiterals(parent: Nodes, source: string, depth: number): void {
  if (!('children' in parent)) return
  const children: Nodes[] = parent.children
  children.forEach((node, index) => {
    const start = node.position?.start.offset ?? 0
    const end = node.position?.end.offset ?? 0
    const tooDeep = depth > MAX_DEPTH && parent.type !== 'list' && !parent.type.startsWith('table')
    if (node.type === 'list') keepMarkers(node, source)
    if (tooDeep || isMisread(node, source, start, end))
      children[index] = { type: 'text', value: source.slice(start, end) }
    else keepLiterals(node, source, depth + 1)
  })
}

/** In a Windows path a backslash escapes nothing. For the parser's sake it is disguised as a noncharacter. */
const PATH_START = /(?<![\w\\])(?:[A-Za-z](?=:\\(?!\\))|\\\\(?=\w+\\\w))/g
const WINDOWS_PATH = new RegExp(`${PATH_START.source}[^\\s\`|]*`, 'g')
const DISGUISE = '\ufdd0'

function unmask(node: Nodes): void {
  if ('value' in node) node.value = node.value.replaceAll(DISGUISE, '\\')
  if ('url' in node) node.url = node.url.replaceAll(DISGUISE, '\\')
  if ('children' in node) node.children.forEach(unmask)
}

/** Whatever the parser could take for syntax, or would trim. */
const MARKDOWN = /[\\`*_~[<&|\0\t\ufeff]|^[-+=#>:\s]|\n[-+=#>: ]|(?:^|\n)\d+[.)]| \n|\s$|\n{3}/

/** Most chat is plain sentences, which need no parser. */
function paragraphsOf(text: string): Root {
  let offset = 0
  const children = text.split('\n\n').map((value): Paragraph => {
    // Only offsets are ever read.
    const position = {
      start: { line: 1, column: 1, offset },
      end: { line: 1, column: 1, offset: offset + value.length },
    }
    offset += value.length + 2
    return { type: 'paragraph', position, children: [{ type: 'text', value, position }] }
  })
  return { type: 'root', children }
}

/** Text that is too tangled to parse quickly comes back as one plain paragraph. */
export function parse(markdown: string): Root {
  const text = markdown.replace(/\r\n?/g, '\n')
  if (text && !MARKDOWN.test(text)) return paragraphsOf(text)
  const plain: Root = { type: 'root', children: [{ type: 'paragraph', children: [{ type: 'text', value: text }] }] }
  if (TOO_TANGLED.test(text) || isCrowded(text)) return plain
  const source = text.replace(WINDOWS_PATH, (path) => path.replaceAll('\\', DISGUISE))
  try {
    const tree = parseInPieces(source, (piece) => fromMarkdown(piece, options))
    if (!tree) return plain
    keepLiterals(tree, source, 0)
    if (source !== text) unmask(tree)
    return tree
  } catch {
    return plain
  }
}

/** Makes somebody's text safe to put inside Markdown of our own. */
export function literal(text: string): string {
  // Escapes can make it look like a Windows path, in which they would not be read.
  return text.replace(/[\\`*_[\]<>~|#&]/g, '\\$&').replace(PATH_START, (start) => `&#${start.charCodeAt(0)};`)
}

/** A fence that nothing in `code` can close. */
export function fenceFor(code: string, least = 3): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}
