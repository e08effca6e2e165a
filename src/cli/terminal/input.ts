import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { Problem } from '../../core/i18n.ts'
import type { LocalInput } from '../../core/local.ts'
import { expand } from '../../core/paths.ts'
import { strings } from './strings.ts'

/** At six bytes for the worst character, this stays within what the admin socket takes. */
export const MAX_LENGTH = 150_000

export function message(text: string, files: readonly string[] = []): LocalInput {
  if (text.length > MAX_LENGTH) throw new Problem(strings.tooLong(MAX_LENGTH))
  return { type: 'message', id: randomUUID(), text, files: [...files] }
}

export const tap = (value: string): LocalInput => ({ type: 'tap', id: randomUUID(), value })

/** A file that is dragged onto a terminal arrives quoted, or with a backslash before each space. */
export function fileAt(typed: string): string {
  const path = [typed, typed.replace(/^(['"])(.*)\1$/, '$2'), typed.replace(/\\(.)/g, '$1')]
    .map((spelling) => expand(spelling, process.cwd()))
    .find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile())
  if (!path) throw new Problem(strings.noFile(typed))
  return path
}
