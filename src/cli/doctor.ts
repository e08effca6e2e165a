import { type Check, check, forPublic, localChecks } from '../core/checkup.ts'
import { explain } from '../core/i18n.ts'
import { pathsOf } from '../core/paths.ts'
import { clientFor, runningHome } from './client.ts'
import { likelyHome } from './home.ts'
import { type JsonOption, printJson, say } from './output.ts'

const SIGNS = { ok: '✓', warn: '!', fail: '✗' }

async function examine(fix: boolean): Promise<Check[]> {
  let home = likelyHome()
  try {
    home = (await runningHome()) ?? home
    return (await clientFor(home)('call', { name: 'doctor.run', input: { fix } })) as Check[]
  } catch (error) {
    // Either nothing answers, or dsh is up and says why the bot is not.
    const paths = pathsOf(home)
    return forPublic([...localChecks(paths), check('running', 'fail', explain(error))], paths)
  }
}

export function printChecks(checks: readonly Check[]): void {
  for (const { result, text } of checks) console.log(`${SIGNS[result]} ${say(text).replaceAll('\n', '\n    ')}`)
}

export const passes = (checks: readonly Check[]): boolean => checks.every(({ result }) => result !== 'fail')

/** Exits with 1 if any check fails. */
export async function doctor({ fix = false, json }: JsonOption & { fix?: boolean }): Promise<void> {
  const checks = await examine(fix)
  const ok = passes(checks)
  if (json) printJson({ ok, checks })
  else printChecks(checks)
  if (!ok) process.exitCode = 1
}
