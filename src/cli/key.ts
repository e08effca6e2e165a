import type { Localized } from '../core/i18n.ts'
import type { KeyPlace } from '../core/ports/setup.ts'
import { DEEPSEEK_KEY, keyInFiles } from '../dsh/keys.ts'
import type { Client } from './client.ts'
import { strings } from './strings.ts'

export async function keyWhenStopped(home: string): Promise<KeyPlace> {
  if (process.env[DEEPSEEK_KEY]) return { found: 'environment', name: DEEPSEEK_KEY }
  const stored = await keyInFiles(home)
  return stored ? { found: 'file', name: DEEPSEEK_KEY, file: stored.file } : { found: 'nowhere', name: DEEPSEEK_KEY }
}

/** A bot that could not start has no methods, and `status` must still say why. */
export function keyWhenRunning(call: Client): Promise<KeyPlace> {
  const asked = call('call', { name: 'setup.key', input: {} }) as Promise<KeyPlace>
  return asked.catch(async () => keyWhenStopped((await call('status')).home))
}

export function sentenceForKey(key: KeyPlace): Localized {
  if (key.found === 'file') return strings.keyInFile(key.name, key.file)
  const sentences = { environment: strings.keyInEnvironment, nowhere: strings.noKey, provider: strings.keyOfProvider }
  return sentences[key.found](key.name)
}
