import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { privateFolder } from '../core/paths.ts'
import type { Context } from './types.ts'

export const DEEPSEEK_KEY = 'DEEPSEEK_API_KEY'

export const credentialsFile = (home: string): string => join(home, '.credentials.yaml')

export async function credential(ctx: Context, name: string): Promise<string | undefined> {
  return (await ctx.get('credentials')?.resolve(name))?.value ?? process.env[name]
}

const read = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '')

async function stored(path: string): Promise<unknown> {
  const text = read(path)
  if (!text.includes(DEEPSEEK_KEY)) return undefined
  const document = (await import('yaml')).parseDocument(text)
  // From 0.1.1 the names are under `refs`.
  return document.get(DEEPSEEK_KEY) ?? document.getIn(['refs', DEEPSEEK_KEY])
}

/** The DeepSeek key in a home's files, for when there is no running dsh to ask. */
export async function keyInFiles(home: string): Promise<{ value: string; file: string } | undefined> {
  const value = await stored(credentialsFile(home))
  if (typeof value === 'string' && value) return { value, file: credentialsFile(home) }
  const file = join(home, '.env')
  const listed = parseEnv(read(file))[DEEPSEEK_KEY]
  return listed ? { value: listed, file } : undefined
}

/** Only for a home of the pinned dsh, whose layout this is. */
export async function storeKey(home: string, value: string): Promise<void> {
  const file = credentialsFile(privateFolder(home))
  const document = (await import('yaml')).parseDocument(read(file))
  document.set(DEEPSEEK_KEY, value)
  writeFileSync(file, document.toString(), { mode: 0o600 })
}
