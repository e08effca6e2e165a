import { cancel, isCancel } from '@clack/prompts'
import { EXIT } from '../exit.ts'
import { say } from '../output.ts'
import { strings } from './strings.ts'

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY)

/** Ends the command when the prompt is cancelled. */
export async function answer<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const value = await prompt
  if (!isCancel(value)) return value as Exclude<T, symbol>
  cancel(say(strings.cancelled))
  process.exit(EXIT.cancelled)
}
