import { parse } from '../text/parse.ts'
import { finishedLength } from './ahead.ts'

/** The lines without which the rest of the text's last block would read as something else: a fence, or a table's head. */
function openingOf(markdown: string): string {
  const last = parse(markdown).children.at(-1)
  const block = markdown.slice(last?.position?.start.offset)
  return (last?.type === 'table' ? /^.*\n.*\n/ : /^(?:```|~~~).*\n/).exec(block)?.[0] ?? ''
}

/** Follows the end of a growing text a page at a time, so that drawing it costs the same however long it gets. */
export class Scroll {
  #offset = 0
  #opening = ''

  /** The last page of `whole`, as Markdown that stands by itself. */
  lastPage(whole: string, size: number): string {
    while (whole.length - this.#offset > size) {
      const page = whole.slice(this.#offset, this.#offset + size).replace(/[\ud800-\udbff]$/, '')
      const finished = finishedLength(this.#opening + page, true) - this.#opening.length
      this.#offset += finished > 0 ? finished : page.lastIndexOf('\n') + 1 || page.length
      this.#opening = finished > 0 ? '' : openingOf(this.#opening + page)
    }
    return this.#opening + whole.slice(this.#offset)
  }
}
