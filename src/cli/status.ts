import type { Status } from '../admin/status.ts'
import { localTime } from '../core/clock.ts'
import type { Localized } from '../core/i18n.ts'
import { clientFor, runningHome } from './client.ts'
import { candidateHomes, startHome } from './home.ts'
import { columns, type JsonOption, printJson, say } from './output.ts'
import { states, strings } from './strings.ts'

export function nextSteps({ accounts, pending, problems }: Status): Localized[] {
  if (accounts.length === 0) return problems.length > 0 ? [] : [strings.connect]
  return [
    ...(accounts.some(({ owners }) => owners > 0) ? [] : [strings.becomeOwner]),
    ...(pending > 0 ? [strings.pending(pending)] : []),
  ]
}

function describe(status: Status): string[] {
  const heads = columns(status.accounts.map(({ name, platform, state }) => [name, platform, say(states[state])]))
  const accounts = status.accounts.flatMap(({ problems, notes, held, sending }, index) => {
    const details = [...problems, ...notes, ...(held + sending > 0 ? [strings.unsent(held, sending)] : [])]
    return [`  ${heads[index]}`, ...details.map((text) => `    ${say(text)}`)]
  })
  return [
    say(strings.running(status.version, status.pid, status.home)),
    ...status.problems.map(say),
    ...accounts,
    ...nextSteps(status).map(say),
  ]
}

/** Exits with 1 when the bot is not running or needs attention. */
export async function status(options: JsonOption & { messages?: number }): Promise<void> {
  const home = await runningHome()
  if (!home) {
    const [home = startHome] = candidateHomes()
    if (options.json) printJson({ running: false, home })
    else console.log(say(strings.notRunning(home)))
    process.exitCode = 1
    return
  }
  const call = clientFor(home)
  const current = await call('status')
  const messages = options.messages ? await call('messages', { count: options.messages }) : undefined
  if (current.problems.length > 0 || current.accounts.some(({ state }) => state === 'failed')) process.exitCode = 1
  if (options.json) return printJson({ running: true, ...current, ...(messages && { messages }) })
  const rows = (messages ?? [])
    .toReversed()
    .map(({ steps, account, chat, state, reason }) => [
      localTime(steps[0]?.at ?? 0, current.timeZone),
      account,
      chat,
      say(states[state]),
      reason ?? '',
    ])
  console.log([...describe(current), ...(rows.length > 0 ? ['', ...columns(rows)] : [])].join('\n'))
}
