import { type Archive, partsOfType, relationId } from './archive.ts'

/** Word and PowerPoint give the same names to paragraphs, runs and tables. */
async function proseOf(archive: Archive, part: string): Promise<string> {
  const relations = await archive.relations(part)
  /** The text so far: of the part, then of each cell and paragraph that is open within it. */
  const open = ['']
  const add = (text: string): void => void open.push(open.pop() + text)
  let mark = ''
  let link: string | undefined
  let inField = false
  await archive.visit(part, {
    open(tag, attributes) {
      const value = attributes['w:val'] ?? ''
      if (tag === 'p' || tag === 'tc') open.push('')
      else if (tag === 'br' || tag === 'cr') add('\n')
      else if (tag === 'tab' && !('w:pos' in attributes || 'pos' in attributes)) add('\t')
      else if (tag === 'noBreakHyphen') add('-')
      else if (tag === 'pStyle' && /^heading[1-6]$/i.test(value)) mark = `${'#'.repeat(Number(value.at(-1)))} `
      else if (tag === 'ilvl') mark ||= `${'  '.repeat(Math.min(Math.abs(Number(value)), 8))}- `
      else if (tag === 'hyperlink') link = relations.get(relationId(attributes))?.part
      else if (tag === 'fld') inField = attributes.type === 'slidenum'
    },
    text(text, tag) {
      if (tag === 't' && !inField) add(text)
    },
    close(tag) {
      if (tag === 'p') {
        const text = open.pop() ?? ''
        if (text.trim()) add(`${mark}${text}\n`)
        mark = ''
      } else if (tag === 'tc') add(`| ${open.pop()?.trim().replaceAll('\n', ' ')} `)
      else if (tag === 'tr') add('|\n')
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
  return [await proseOf(archive, main), ...(await asides(archive, main, labels))].join('\n\n')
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
