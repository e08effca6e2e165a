import { readdir } from 'node:fs/promises'
import { extname, parse } from 'node:path'

/** Well within the 255 bytes that file systems allow, at four bytes a character. */
const STEM_LENGTH = 55
/** Only this much of each end of a name can matter, and cleaning takes time that grows with the square of its length. */
const EDGE = 300

/** Somebody else's name for a file, as one harmless path segment on every system. */
export function safeName(name: string, fallback = 'file'): string {
  const last = name.split(/[\\/]/).at(-1) ?? ''
  const plain = (last.slice(0, EDGE) + last.slice(EDGE).slice(-EDGE))
    .toWellFormed()
    .normalize('NFC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Cc}\p{Zl}\p{Zp}<>:"|?*[\]]/gu, '_')
    .replace(/^[.\s-]+|[.\s]+$/g, '')
  const extension = /^\.\w{1,10}$/.test(extname(plain)) ? extname(plain) : ''
  const stem = [...plain.slice(0, plain.length - extension.length)].slice(0, STEM_LENGTH).join('') || fallback
  return stem.replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, '_') + extension
}

/** dsh gives files of these names to an agent as its instructions, so nobody's file may have one. */
const INSTRUCTIONS = ['agents.md', 'claude.md', 'agents.local.md', 'claude.local.md']

/** `name`, or a numbered one if `folder` has it already. Case is ignored, as some file systems do. */
export async function freeName(folder: string, name: string): Promise<string> {
  const taken = new Set([...INSTRUCTIONS, ...(await readdir(folder))].map((entry) => entry.toLowerCase()))
  const { name: stem, ext } = parse(name)
  let free = name
  for (let copy = 2; taken.has(free.toLowerCase()); copy++) free = `${stem}-${copy}${ext}`
  return free
}

export function sizeOf(bytes: number): string {
  const [unit, size] = bytes >= 2 ** 20 ? ['MB', 2 ** 20] : bytes >= 1024 ? ['KB', 1024] : ['B', 1]
  return `${Number((bytes / size).toFixed(1))} ${unit}`
}
