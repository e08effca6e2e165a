import type { Nodes, Root } from 'mdast'

const BLOCKS = new Set(['paragraph', 'heading', 'code', 'thematicBreak', 'tableRow', 'listItem'])

interface Span {
  readonly start: number
  readonly end: number
}

/**
 * A tree laid out along its plain text, so that a place to cut is just an offset and any stretch between
 * two offsets is again a tree, with its code fences, emphasis, list numbers and table head in place.
 */
export class Outline {
  /** All the text, with a line break after each block. */
  readonly text: string
  readonly #tree: Root
  readonly #spans = new Map<Nodes, Span>()

  constructor(tree: Root) {
    const pieces: string[] = []
    let offset = 0
    const add = (piece: string): void => {
      pieces.push(piece)
      offset += piece.length
    }
    // Copies as it goes, because one node may stand in several places, as a table's head does in its rows.
    const lay = (original: Nodes): Nodes => {
      const start = offset
      const node = (
        'children' in original ? { ...original, children: original.children.map(lay) } : { ...original }
      ) as Nodes
      if ('value' in node) add(node.value)
      if (node.type === 'tableCell') add(' ')
      const closed = pieces.at(-1) === '\n' && offset > start && node.type === 'listItem'
      if (BLOCKS.has(node.type) && !closed) add('\n')
      this.#spans.set(node, { start, end: offset })
      return node
    }
    this.#tree = lay(tree) as Root
    this.text = pieces.join('')
  }

  /** The top-level blocks. */
  blocks(): (Span & { readonly type: string })[] {
    return this.#tree.children.map((node) => ({ ...this.#span(node), type: node.type }))
  }

  slice(from: number, to: number): Nodes {
    return this.#slice(this.#tree, from, to)
  }

  #span(node: Nodes): Span {
    return this.#spans.get(node) ?? { start: 0, end: 0 }
  }

  /** The index of the first of `nodes` that ends after `offset`. */
  #firstAfter(nodes: readonly Nodes[], offset: number): number {
    let [low, high] = [0, nodes.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.#span(nodes[middle] as Nodes).end > offset) high = middle
      else low = middle + 1
    }
    return low
  }

  #slice(node: Nodes, from: number, to: number): Nodes {
    const { start, end } = this.#span(node)
    if (from <= start && end <= to) return node
    if ('value' in node) {
      const value = node.value.slice(Math.max(0, from - start), Math.max(0, to - start))
      // The cut itself stands for the line break that it was made at.
      return { ...node, value: node.type === 'code' && to < end ? value.replace(/\n$/, '') : value }
    }
    if (!('children' in node)) return node
    const all: readonly Nodes[] = node.children
    // A row keeps every cell, empty if need be, so that the columns stay in place.
    const first = node.type === 'tableRow' ? 0 : this.#firstAfter(all, from)
    const last = node.type === 'tableRow' ? all.length : this.#firstAfter(all, to - 1)
    const children = all.slice(first, last + 1).map((child) => this.#slice(child, from, to))
    if (node.type === 'table' && first > 0) children.unshift(...all.slice(0, 1))
    const numbering = node.type === 'list' ? { start: (node.start ?? 1) + first } : {}
    return { ...node, ...numbering, children } as Nodes
  }
}
