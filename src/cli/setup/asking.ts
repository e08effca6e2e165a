import { isCancel } from '@clack/prompts'
import type { Localized } from '../../core/i18n.ts'
import { Cancelled } from '../exit.ts'
import { strings } from './strings.ts'

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY)

/** Throws `Cancelled`, with these words, when the prompt is cancelled. */
export async function answer<T>(prompt: Promise<T>, words: Localized = strings.cancelled): Promise<Exclude<T, symbol>> {
  const value = await prompt
  if (isCancel(value)) throw new Cancelled(words)
  return value as Exclude<T, symbol>
}
