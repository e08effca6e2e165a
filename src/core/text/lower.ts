import type { Nodes, Paragraph, PhrasingContent, Root, Table, TableRow, Text } from 'mdast'
import type { Markup } from './markup.ts'

/** Where naming the columns in every row would bury the rows under this many times their text, they are named once. */
const MAX_GROWTH = 10
const FREE_GROWTH = 5000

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
  const weight = (row: TableRow): number => textOf(row).length + row.children.length
  const repeated = head ? weight(head) * rows.length : 0
  if (rows.length === 0 || repeated > rows.reduce((sum, row) => sum + weight(row) * MAX_GROWTH, FREE_GROWTH))
    return [names, ...rows.map((row) => row.children.map((cell) => cell.children))].map((cells) => line(cells, ' | '))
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
  if ('title' in node && node.title) return [...lowerNode({ ...node, title: null }, markup), text(` "${node.title}"`)]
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
