import type { Status } from '../admin/status.ts'
import { localTime } from '../core/clock.ts'
import type { Localized } from '../core/i18n.ts'
import { type Copy, copiesIn } from '../dsh/profiles.ts'
import { clientFor, runningHome, statusIn } from './client.ts'
import { likelyHome } from './home.ts'
import { keyWhenRunning, keyWhenStopped, sentenceForKey } from './key.ts'
import { columns, type JsonOption, printJson, say } from './output.ts'
import { states, strings } from './strings.ts'

export function nextSteps({ accounts, pending, problems }: Status): Localized[] {
  if (accounts.length === 0) return problems.length > 0 ? [] : [strings.connect]
  return [
    ...(accounts.some(({ owners }) => owners > 0) ? [] : [strings.becomeOwner]),
    ...(pending > 0 ? [strings.pending(pending)] : []),
  ]
}

function describeCopy({ profile, version, enabled }: Copy): string {
  return say((enabled ? strings.copy : strings.disabledCopy)(version, profile))
}

function describe(status: Status, installation: readonly string[]): string[] {
  const heads = columns(status.accounts.map(({ name, platform, state }) => [name, platform, say(states[state])]))
  const accounts = status.accounts.flatMap(({ problems, notes, held, sending }, index) => {
    const details = [...problems, ...notes, ...(held + sending > 0 ? [strings.unsent(held, sending)] : [])]
    return [`  ${heads[index]}`, ...details.map((text) => `    ${say(text)}`)]
  })
  return [
    say(strings.running(status.version, status.pid, status.home)),
    ...installation,
    ...status.problems.map(say),
    ...accounts,
    ...nextSteps(status).map(say),
  ]
}

/** Exits with 1 when the bot is not running or needs attention. */
export async function status(options: JsonOption & { messages?: number }): Promise<void> {
  const home = (await runningHome()) ?? likelyHome()
  const current = await statusIn(home)
  const call = clientFor(home)
  const installed = copiesIn(home)
  const key = await (current ? keyWhenRunning(call) : keyWhenStopped(home))
  const installation = [...installed.map(describeCopy), say(sentenceForKey(key))]
  if (!current) {
    if (options.json) printJson({ running: false, home, installed, key })
    else console.log([say(strings.notRunning(home)), ...installation].join('\n'))
    process.exitCode = 1
    return
  }
  const messages = options.messages ? await call('messages', { count: options.messages }) : undefined
  if (
    current.problems.length > 0 ||
    current.accounts.some(({ state }) => state === 'failed' || state === 'unaddressed')
  )
    process.exitCode = 1
  if (options.json) return printJson({ running: true, ...current, installed, key, ...(messages && { messages }) })
  const rows = (messages ?? [])
    .toReversed()
    .map(({ steps, account, chat, state, reason }) => [
      localTime(steps[0]?.at ?? 0, current.timeZone),
      account,
      chat,
      say(states[state]),
      reason ?? '',
    ])
  console.log([...describe(current, installation), ...(rows.length > 0 ? ['', ...columns(rows)] : [])].join('\n'))
}
