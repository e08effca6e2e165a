import { readFileSync } from 'node:fs'
import { pathsOf } from '../../core/paths.ts'
import type { Applied } from '../../core/ports/setup.ts'
import type { Client } from '../client.ts'

/** Writes the values after a backup. With none, it only backs up the config. */
export async function saveValues(call: Client, values: readonly (readonly [string, string])[]): Promise<Applied> {
  const token = readFileSync(pathsOf((await call('status')).home).token, 'utf8')
  return (await call('call', { name: 'setup.apply', input: { token, values } })) as Applied
}
