import { globSync } from 'node:fs'
import type { Bot } from '../../core/bot.ts'
import { about, type Check, check } from '../../core/checkup.ts'
import { SECOND, sleep } from '../../core/clock.ts'
import { describe, explain, type Localized, localize } from '../../core/i18n.ts'
import { within } from '../../core/tasks.ts'
import { inWorker } from '../../core/worker.ts'
import { strings } from './strings.ts'

/** What the doctor reads of the tunnel's answer. */
interface Reachability {
  readonly state: string
  readonly problem?: Localized
  readonly webhooks: readonly { readonly account: string; readonly problem?: Localized }[]
}

const COMPANIONS = ['dsh-persona-dafeiyu', 'dsh-meme', 'dsh-tieba-dive', 'dsh-usage-stats', '@liustack/modlens']

/** Only reconnects and applies again. It changes no setting and no data. */
export async function reapply({ config, accounts, methods, clock, tasks }: Bot): Promise<void> {
  config.reload()
  accounts.reconnect()
  for (let waited = 0; waited < 50 && accounts.all().some(({ health }) => health.state === 'connecting'); waited++)
    await sleep(clock, 100, tasks.signal)
  await Promise.resolve(methods.call('tunnel.setWebhook', {})).catch(() => {})
}

function hostChecks({ harness, paths }: Bot): Check[] {
  const { probes } = harness.diagnose()
  const installed = COMPANIONS.filter(
    (name) => globSync(`profiles/*/node_modules/${name}/package.json`, { cwd: paths.home }).length > 0,
  )
  return [
    ...Object.entries(probes).map(([name, found]) =>
      name === 'sessionQuery' && found === 'absent'
        ? check(`probe.${name}`, 'warn', strings.noHistory)
        : check(
            `probe.${name}`,
            'ok',
            localize(() => `dsh ${name}: ${found}`),
          ),
    ),
    check('companions', 'ok', strings.companions(installed.join(', ') || '-')),
  ]
}

/** A real request, as nothing less proves the key, the balance and the route. It costs a few tokens. */
async function modelCheck({ harness, clock, tasks }: Bot): Promise<Check> {
  try {
    await within(clock, 30 * SECOND, tasks.signal, (signal) =>
      harness.complete({ system: 'Answer in one word.', text: 'Ready?', maxTokens: 16, signal }),
    )
    return check('model', 'ok', about(harness.model(), strings.answers))
  } catch (error) {
    return check('model', 'fail', about(harness.model(), strings.noModel(describe(error))))
  }
}

function accountChecks({ config, accounts, people, outbox }: Bot): Check[] {
  if (config.accounts.length === 0) return [check('accounts', 'warn', strings.noAccounts)]
  const each = config.accounts.flatMap((entry): Check | [] => {
    const id = `account.${entry.name}`
    const health = accounts.healthOf(entry)
    const account = accounts.named(entry.name)
    // The check of the tunnel reports it.
    if (health.state === 'unaddressed') return []
    if ('problem' in health) return check(id, 'fail', about(entry.name, health.problem))
    if (!account) return check(id, 'ok', about(entry.name, strings.off))
    if (health.state !== 'receiving') return check(id, 'warn', about(entry.name, strings.connecting))
    const held = outbox.unsent(account).reduce((sum, { state, count }) => sum + (state === 'held' ? count : 0), 0)
    return held > 0
      ? check(id, 'warn', about(entry.name, strings.held(held)))
      : check(id, 'ok', about(entry.name, strings.receiving))
  })
  return accounts.all().some((account) => people.ownersOf(account).length > 0)
    ? each
    : [...each, check('owner', 'warn', strings.noOwner)]
}

async function webhookChecks({ accounts, webhooks, methods }: Bot): Promise<Check[]> {
  const [account] = accounts.all().filter(({ channel }) => channel?.endpoint)
  if (!account) return []
  // Our listener answers an unsigned request with 401. Anything else on that port is not it.
  const status = await fetch(webhooks.addressOf(account.name).local, {
    method: 'POST',
    signal: AbortSignal.timeout(2 * SECOND),
  }).then(
    ({ status }) => status,
    () => 0,
  )
  const listener =
    status === 401 ? check('listener', 'ok', strings.listening) : check('listener', 'fail', strings.notListening)
  const { state, problem } = methods.call('tunnel.status', {}) as Reachability
  if (problem) return [listener, check('tunnel', 'fail', problem)]
  try {
    const { webhooks: tested } = (await methods.call('tunnel.testWebhook', {})) as Reachability
    const results = tested.map(({ account, problem }) =>
      check(`webhook.${account}`, problem ? 'fail' : 'ok', about(account, problem ?? strings.reached)),
    )
    return [listener, check('tunnel', 'ok', strings.hasAddress), ...results]
  } catch (error) {
    return [
      listener,
      state === 'off' ? check('tunnel', 'fail', explain(error)) : check('tunnel', 'warn', strings.connecting),
    ]
  }
}

async function sandboxCheck({ reaches }: Bot): Promise<Check> {
  const obstacle = await reaches.obstacleTo('sandbox')
  return obstacle ? check('sandbox', 'warn', obstacle) : check('sandbox', 'ok', strings.sealed)
}

function converterCheck({ methods }: Bot): Promise<Check> {
  return Promise.resolve(methods.call('media.tryConverters', {})).then(
    () => check('converters', 'ok', strings.converters),
    (error: unknown) => check('converters', 'fail', strings.noConverters(describe(error))),
  )
}

async function databaseCheck({ paths, tasks }: Bot): Promise<Check> {
  const isSound = await inWorker<string, boolean>('integrity', paths.database, tasks.signal)
  return isSound ? check('database', 'ok', strings.sound) : check('database', 'fail', strings.damaged)
}

/** What only the running bot can check. */
export async function examine(bot: Bot): Promise<Check[]> {
  const settings = bot.config.problems.map((problem, index) => check(`setting.${index}`, 'fail', problem))
  const [database, webhooks, ...slow] = await Promise.all([
    databaseCheck(bot),
    webhookChecks(bot),
    sandboxCheck(bot),
    converterCheck(bot),
    modelCheck(bot),
  ])
  return [...settings, database, ...hostChecks(bot), ...slow, ...accountChecks(bot), ...webhooks]
}
