import type { List, Nodes } from 'mdast'
import type { Markup } from './markup.ts'

function renderList(list: List, markup: Markup): string {
  const items = list.children.map((item, index) => {
    const marker =
      markup.text(item.data?.marker ?? '') || (list.ordered ? `${(list.start ?? 1) + index}.` : markup.bullet)
    const indent = ' '.repeat(marker.length + 1)
    // Code is never indented: it must be copied as it was written.
    const blocks = item.children.map((block, position) => {
      const rendered = render(block, markup)
      if (block.type === 'code') return `\n${rendered}`
      const indented = rendered.replace(/\n(?=.)/g, `\n${indent}`)
      return position ? `\n${indent}${indented}` : ` ${indented}`
    })
    return marker + blocks.join('')
  })
  return items.join('\n')
}

/** Renders a tree that `lower` has prepared for the same markup. */
export function render(node: Nodes, markup: Markup): string {
  const inner = (joint = ''): string =>
    'children' in node ? node.children.map((child) => render(child, markup)).join(joint) : ''
  /** Markers only count when they touch the words, which a cut can undo. */
  const wrap = (mark: (inner: string) => string): string => {
    const whole = inner()
    const words = whole.trim()
    return words ? whole.replace(words, () => mark(words)) : whole
  }
  switch (node.type) {
    case 'text':
      return markup.text(node.value)
    case 'inlineCode':
      return markup.inlineCode(node.value)
    case 'code':
      return markup.code(node.value, [node.lang, node.meta].filter(Boolean).join(' '))
    case 'strong':
      return wrap(markup.strong)
    case 'emphasis':
      return wrap(markup.emphasis)
    case 'delete':
      return wrap(markup.strike)
    case 'link':
      return markup.link?.(inner(), node.url) ?? inner()
    case 'heading':
      return wrap((words) => markup.heading(words, node.depth))
    case 'thematicBreak':
      return markup.rule
    case 'blockquote':
      return markup.quote(inner('\n\n'))
    case 'list':
      return renderList(node, markup)
    case 'table':
      return markup.table?.(node.children.map((row) => row.children.map((cell) => render(cell, markup)))) ?? ''
    case 'root':
      return inner('\n\n')
    default:
      return inner()
  }
}
