import manifest from '../../package.json' with { type: 'json' }
import type { AccountHealth } from '../core/accounts.ts'
import type { Bot } from '../core/bot.ts'
import { type AccountEntry, platformOf } from '../core/config/config.ts'
import { type Language, type Localized, localize } from '../core/i18n.ts'
import { type Trace, traces } from '../core/inbox/trace.ts'

export type Basics = Pick<Bot, 'paths' | 'config' | 'log'>

export interface AccountStatus {
  readonly name: string
  readonly platform: string
  readonly state: AccountHealth['state']
  readonly problems: readonly Localized[]
  readonly notes: readonly Localized[]
  readonly owners: number
  /** Bubbles on their way, and those that wait for the person to write, for quota or for a login. */
  readonly sending: number
  readonly held: number
}

export interface Status {
  readonly version: string
  readonly pid: number
  readonly home: string
  readonly language: Language
  readonly timeZone: string
  /** Faults that belong to no account. */
  readonly problems: readonly Localized[]
  readonly accounts: readonly AccountStatus[]
  readonly pending: number
  readonly model?: string
  readonly agents?: number
  readonly probes?: Readonly<Record<string, string>>
}

function accountStatus(bot: Bot, entry: AccountEntry): AccountStatus {
  const account = bot.accounts.named(entry.name)
  const health = bot.accounts.healthOf(entry)
  const unsent = account ? bot.outbox.unsent(account) : []
  const count = (wanted: string): number =>
    unsent.reduce((sum, { state, count }) => sum + (state === wanted ? count : 0), 0)
  const problems = entry.problems.length > 0 ? entry.problems : 'problem' in health ? [health.problem] : []
  return {
    name: entry.name,
    platform: platformOf(entry.written),
    state: health.state,
    problems: problems.map((text) => localize((language) => bot.log.redact(text[language]))),
    notes: account?.channel?.notes?.() ?? [],
    owners: account ? bot.people.ownersOf(account).length : 0,
    sending: count('waiting'),
    held: count('held'),
  }
}

export function statusOf({ paths, config }: Basics, bot: Bot | Localized): Status {
  const { language, timeZone } = config.settings
  const always = { version: manifest.version, pid: process.pid, home: paths.home, language, timeZone }
  if (!('store' in bot)) return { ...always, problems: [bot, ...config.problems], accounts: [], pending: 0 }
  return {
    ...always,
    problems: config.problems,
    accounts: config.accounts.map((entry) => accountStatus(bot, entry)),
    pending: bot.people.pendingCount(),
    model: bot.harness.model(),
    ...bot.harness.diagnose(),
  }
}

export function messagesOf(
  { store, accounts }: Bot,
  count: number,
): (Omit<Trace, 'accountId'> & { account: string })[] {
  return traces(store, count).map(({ accountId, ...trace }) => ({
    ...trace,
    account: accounts.get(accountId)?.name ?? '?',
  }))
}
