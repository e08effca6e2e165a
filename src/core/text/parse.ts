import type { Nodes, Root } from 'mdast'
import { fromMarkdown, type Options } from 'mdast-util-from-markdown'
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough'
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table'
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly'
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough'
import { gfmTable } from 'micromark-extension-gfm-table'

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

/** Markdown reads `2*3*4` and `__init__` as emphasis, and dropping those markers would change what they say. */
function isMisread(node: Nodes, source: string, start: number, end: number): boolean {
  if (node.type !== 'emphasis' && node.type !== 'strong') return false
  if (/^__\w+__$/.test(source.slice(start, end))) return true
  const inside = (at: number): boolean => /[A-Za-z0-9)]\*+[A-Za-z0-9(]/.test(source.slice(Math.max(0, at), at + 4))
  return node.type === 'emphasis' ? inside(start - 1) && inside(end - 2) : inside(start - 1) && inside(end - 3)
}

function keepLiterals(parent: Nodes, source: string, depth: number): void {
  if (!('children' in parent)) return
  const children: Nodes[] = parent.children
  children.forEach((node, index) => {
    const start = node.position?.start.offset ?? 0
    const end = node.position?.end.offset ?? 0
    const tooDeep = depth > MAX_DEPTH && parent.type !== 'list' && !parent.type.startsWith('table')
    if (tooDeep || isMisread(node, source, start, end))
      children[index] = { type: 'text', value: source.slice(start, end) }
    else keepLiterals(node, source, depth + 1)
  })
}

export function parse(markdown: string): Root {
  const source = markdown.replace(/\r\n?/g, '\n')
  const tree = fromMarkdown(source, options)
  keepLiterals(tree, source, 0)
  return tree
}

/** Makes somebody's text safe to put inside Markdown of our own. */
export function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>~|#&]/g, '\\$&')
}

/** A fence that nothing in `code` can close. */
export function fenceFor(code: string, least = 3): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}
