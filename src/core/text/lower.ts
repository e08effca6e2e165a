import type { Nodes, Paragraph, PhrasingContent, Root, Table, Text } from 'mdast'
import type { Markup } from './markup.ts'

const text = (value: string): Text => ({ type: 'text', value })

function textOf(node: Nodes): string {
  if ('value' in node) return node.value
  return 'children' in node ? node.children.map(textOf).join('') : ''
}

/** A paragraph for each row: a phone is too narrow for columns that nothing aligns. */
function rowsOf({ children: [head, ...rows] }: Table): Paragraph[] {
  const line = (cells: PhrasingContent[][], joint: string): Paragraph => ({
    type: 'paragraph',
    children: cells.flatMap((cell, index) => (index ? [text(joint), ...cell] : cell)),
  })
  const names = head?.children.map((cell) => cell.children) ?? []
  if (rows.length === 0) return [line(names, ' | ')]
  return rows.map((row) => {
    const width = Math.max(names.length, row.children.length)
    const cells = Array.from({ length: width }, (_, column) => {
      const name = names[column] ?? []
      return [...name, ...(name.length ? [text(': ')] : []), ...(row.children[column]?.children ?? [])]
    })
    return line(cells, '\n')
  })
}

function lowerNode(node: Nodes, markup: Markup): Nodes[] {
  if (node.type === 'break') return [text('\n')]
  if (node.type === 'image') return lowerNode({ type: 'link', url: node.url, children: [text(node.alt ?? '')] }, markup)
  if (!('children' in node)) return [node]
  const lowered = { ...node, children: node.children.flatMap((child) => lowerNode(child, markup)) } as typeof node
  if (lowered.type === 'table' && !markup.table) return rowsOf(lowered)
  if (lowered.type !== 'link') return [lowered]
  const label = textOf(lowered)
  if (!label || label === lowered.url || `mailto:${label}` === lowered.url) return [text(label || lowered.url)]
  // The spaces keep apps from taking the brackets as part of the address.
  return markup.link ? [lowered] : [...lowered.children, text(lowered.url && ` ( ${lowered.url} )`)]
}

/** Rewrites what `markup` cannot draw into what it can. */
export function lower(tree: Root, markup: Markup): Root {
  return lowerNode(tree, markup)[0] as Root
}
