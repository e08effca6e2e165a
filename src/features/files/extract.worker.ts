import { serveWorker } from '../../core/worker.ts'
import { faults } from './faults.ts'
import { Archive } from './formats/archive.ts'
import { slidesText, wordText } from './formats/prose.ts'
import { workbookText } from './formats/sheets.ts'

export interface Extraction {
  readonly file: string
  readonly container: 'pdf' | 'zip'
}

export interface Extracted {
  readonly kind: 'pdf' | 'docx' | 'xlsx' | 'pptx'
  readonly text: string
}

const MAX_LENGTH = 5_000_000
const FORMATS = [
  { kind: 'docx', folder: 'word/', read: wordText },
  { kind: 'xlsx', folder: 'xl/', read: workbookText },
  { kind: 'pptx', folder: 'ppt/', read: slidesText },
] as const

async function extract({ file, container }: Extraction): Promise<Extracted> {
  if (container === 'pdf') return { kind: 'pdf', text: await (await import('./formats/pdf.ts')).pdfText(file) }
  const archive = await Archive.open(file)
  const main = [...(await archive.relations('')).values()].find(({ type }) => type === 'officeDocument')?.part ?? ''
  const format = FORMATS.find(({ folder }) => main.startsWith(folder))
  if (!format) throw new Error(faults.archive)
  return { kind: format.kind, text: await format.read(archive, main) }
}

serveWorker(async (input: Extraction): Promise<Extracted> => {
  const { kind, text } = await extract(input)
  const cut = text.length > MAX_LENGTH ? '\n[The rest is too long to read.]' : ''
  return { kind, text: (text.slice(0, MAX_LENGTH).trim() || '[It has no text.]') + cut }
})
