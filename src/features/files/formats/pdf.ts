import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { extractText, getDocumentProxy } from 'unpdf'
import { faults } from '../faults.ts'

// PDF.js then inflates into one large buffer, which the system gets back. It never gets this one's many small ones back.
Reflect.deleteProperty(globalThis, 'DecompressionStream')

export async function pdfText(file: string): Promise<string> {
  const bytes = await readFile(file)
  const pdf = await getDocumentProxy(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), {
    // Without these tables, CJK text in a font that is not embedded comes out as nothing.
    cMapUrl: `${join(import.meta.dirname, 'cmaps')}/`,
    cMapPacked: true,
    verbosity: 0,
  }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? new Error(faults.locked) : error
  })
  const { text: pages } = await extractText(pdf)
  if (pages.every((page) => !page.trim())) return '[This PDF has no text in it. Its pages may be scanned pictures.]'
  return pages.map((page, index) => `[Page ${index + 1}]\n${page}`).join('\n\n')
}
