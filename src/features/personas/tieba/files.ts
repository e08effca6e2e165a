import { readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type * as z from 'zod'
import type { Bot } from '../../../core/bot.ts'
import { Problem } from '../../../core/i18n.ts'
import { digest, privateFolder } from '../../../core/paths.ts'
import { strings } from './strings.ts'

const MAX_BYTES = 8 * 1024 * 1024

/** One of dsh-tieba-dive's files. */
export function recordPath({ paths }: Bot, ...name: string[]): string {
  return join(paths.home, 'tieba-duty', ...name)
}

const parse = (text: string): unknown => JSON.parse(text.replace(/^\uFEFF/, ''))

/** Nothing if the file is missing, or is not what it should be. */
export async function readRecord<T>(bot: Bot, name: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const path = recordPath(bot, name)
  try {
    return (await stat(path)).size > MAX_BYTES ? undefined : schema.parse(parse(await readFile(path, 'utf8')))
  } catch {
    return undefined
  }
}

/** Keeps a copy of what is about to be replaced, and returns its path. */
export function backUp({ paths, clock }: Bot, name: string, content: string): string {
  const time = new Date(clock.now()).toISOString().replace(/\D/g, '').slice(0, 14)
  const path = join(privateFolder(join(paths.data, 'backups')), `${time}-${digest(content).slice(0, 6)}-${name}`)
  writeFileSync(path, content, { mode: 0o600, flush: true })
  return path
}

/**
 * Another plugin's JSON file, with the keys that we do not know. It is synchronous, as that plugin runs in this
 * process, and so cannot write between the reading and the saving. `save` returns the path of the backup.
 */
export function openForEdit<T>(bot: Bot, path: string, schema: z.ZodType<T>): { value: T; save(name: string): string } {
  try {
    const before = readFileSync(path, 'utf8')
    const value = parse(before)
    schema.parse(value)
    const save = (name: string): string => {
      const [backup, target] = [backUp(bot, name, before), realpathSync(path)]
      const options = { mode: statSync(target).mode, flush: true }
      writeFileSync(`${target}.parley`, `${JSON.stringify(value, null, 2)}\n`, options)
      renameSync(`${target}.parley`, target)
      return backup
    }
    return { value: value as T, save }
  } catch (cause) {
    throw new Problem(strings.badFile(path), { cause })
  }
}
