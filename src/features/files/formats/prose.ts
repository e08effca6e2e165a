import { type Archive, partsOfType, relationId } from './archive.ts'
import { Outline, type Properties } from './outline.ts'

const MAX_COLUMNS = 63

/** Word and PowerPoint give the same names to paragraphs, runs and tables. */
async function proseOf(archive: Archive, part: string, outline?: Outline): Promise<string> {
  const relations = await archive.relations(part)
  /** The text so far: of the part, then of each cell and paragraph that is open within it. */
  const open = ['']
  const add = (text: string): void => void open.push(open.pop() + text)
  /** Of the paragraph whose properties are being read. */
  let properties: Properties | undefined
  /** For each open paragraph, its heading's signs and its number. */
  const marks: string[] = []
  let link: string | undefined
  let inField = false
  /** For each open cell, the columns that it covers besides its own. Left out, they would shift the rest of its row. */
  const covered: string[] = []
  const widen = (tag: string, count: number): void => {
    const empty = (cells: number): string => '| '.repeat(Math.min(Math.max(cells, 0), MAX_COLUMNS))
    if (tag === 'gridBefore') add(empty(count))
    else covered[open.length] = empty(count - 1)
  }
  await archive.visit(part, {
    open(tag, attributes) {
      const value = attributes['w:val'] ?? ''
      if (properties) properties.set(tag, value)
      else if (tag === 'pPr') properties = new Map()
      else if (tag === 'p' || tag === 'tc') open.push('')
      else if (tag === 'br' || tag === 'cr') add('\n')
      else if (tag === 'tab' && !('pos' in attributes)) add('\t')
      else if (tag === 'noBreakHyphen') add('-')
      else if (tag === 'gridSpan' || tag === 'gridBefore') widen(tag, Number(value))
      else if (tag === 'hyperlink') link = relations.get(relationId(attributes))?.part
      else if (tag === 'fld') inField = attributes.type === 'slidenum'
    },
    text(text, tag) {
      if (tag === 't' && !inField) add(text)
    },
    close(tag) {
      if (tag === 'pPr' && properties) {
        // A paragraph that a tracked change takes away has no number.
        const isGone = properties.has('del') || properties.has('moveFrom')
        if (outline && !isGone) marks[open.length] = outline.markOf(properties)
        properties = undefined
      } else if (tag === 'p') {
        const [mark = ''] = marks.splice(open.length)
        const text = open.pop() ?? ''
        if (text.trim()) add(`${mark}${text}\n`)
      } else if (tag === 'tc') {
        const [rest = ''] = covered.splice(open.length)
        add(`| ${open.pop()?.trim().replaceAll('\n', ' ')} ${rest}`)
      } else if (tag === 'tr') add('|\n')
      else if (tag === 'hyperlink' && link) add(` (${link})`)
      else if (tag === 'fld') inField = false
    },
  })
  return open.join('').trim()
}

async function asides(archive: Archive, part: string, labels: Record<string, string>): Promise<string[]> {
  const relations = await archive.relations(part)
  const found = new Set<string>()
  for (const [type, label] of Object.entries(labels)) {
    for (const aside of partsOfType(relations, type)) {
      const text = await proseOf(archive, aside)
      if (text) found.add(`[${label}]\n${text}`)
    }
  }
  return [...found]
}

export async function wordText(archive: Archive, main: string): Promise<string> {
  const labels = {
    header: 'Header',
    footer: 'Footer',
    footnotes: 'Footnotes',
    endnotes: 'Endnotes',
    comments: 'Comments',
  }
  const body = await proseOf(archive, main, await Outline.of(archive, main))
  return [body, ...(await asides(archive, main, labels))].join('\n\n')
}

export async function slidesText(archive: Archive, main: string): Promise<string> {
  const relations = await archive.relations(main)
  const slides = new Set<string>()
  await archive.visit(main, {
    open(tag, attributes) {
      const slide = tag === 'sldId' && relations.get(relationId(attributes))
      if (slide) slides.add(slide.part)
    },
  })
  const texts: string[] = []
  for (const slide of slides) {
    const others = await asides(archive, slide, { diagramData: 'Diagram', notesSlide: 'Notes' })
    texts.push([`[Slide ${texts.length + 1}]`, await proseOf(archive, slide), ...others].join('\n'))
  }
  return texts.join('\n\n')
}
