import { randomUUID } from 'node:crypto'
import { chmod, constants, copyFile, mkdir, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { OutFile } from '../channel.ts'
import { Problem } from '../i18n.ts'
import type { Paths } from '../paths.ts'
import { literal } from '../text/parse.ts'
import { safeName, sizeOf } from './names.ts'
import { kindOf, sniff } from './sniff.ts'
import { strings } from './strings.ts'

export interface FileToSend {
  readonly path: string
  readonly name: string
  /** The words in it, if it is speech. They are sent in its place if it cannot be. */
  readonly spoken?: string
}

export const stagingOf = ({ media }: Paths): string => join(media, 'out')

/** Copies a file to where nothing can change it while it waits. Each copy has a folder of its own. */
export async function stage(paths: Paths, { path, name: given, spoken }: FileToSend, limit: number): Promise<OutFile> {
  const name = safeName(given)
  const entry = await stat(path).catch(() => undefined)
  if (!entry?.isFile()) throw new Problem(strings.notAFile(literal(name)))
  if (entry.size === 0) throw new Problem(strings.empty(literal(name)))
  if (entry.size > limit) throw new Problem(strings.tooLarge(literal(name), sizeOf(limit)))
  const copy = join(stagingOf(paths), randomUUID(), name)
  await mkdir(dirname(copy), { recursive: true, mode: 0o700 })
  await copyFile(path, copy, constants.COPYFILE_FICLONE)
  await chmod(copy, 0o600)
  const [{ size }, { mediaType }] = await Promise.all([stat(copy), sniff(copy)])
  return { path: copy, name, size, mediaType, kind: kindOf(mediaType), ...(spoken && { spoken }) }
}

export function unstage({ path }: OutFile): Promise<void> {
  return rm(dirname(path), { recursive: true, force: true })
}
