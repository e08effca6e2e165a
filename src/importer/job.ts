import type { Account } from '../core/accounts.ts'
import type { Bot } from '../core/bot.ts'
import { sleep } from '../core/clock.ts'
import { explain, type Localized, Problem } from '../core/i18n.ts'
import { digest } from '../core/paths.ts'
import { State } from '../core/store/state.ts'
import type { Chat, Contact } from '../core/store/tables.ts'
import type { Found, Where } from './found.ts'
import type { Item, Kind, Request, Source } from './methods.ts'
import { strings } from './strings.ts'

export type Result = Pick<Item, 'outcome' | 'note'>

export const KNOWN: Result = { outcome: 'known' }
export const left = (note: Localized): Result => ({ outcome: 'left', note })

export interface Step {
  /** Tells it from others of its kind, where `what` does not. */
  readonly key?: string
  /** The user has named it, so it is done even if an earlier run did it. */
  readonly isAsked?: boolean
  readonly note?: Localized | undefined
  /** Why nothing is to be done, if so. A dry run asks this too, so it must change nothing. */
  check?(): Result | undefined | Promise<Result | undefined>
  apply(): unknown
}

/** Brings one plugin's findings for one platform into the bot. */
export class Job {
  readonly bot: Bot
  readonly request: Request
  readonly found: Found
  readonly source: Source
  /** The account that it all goes to. In a dry run there may be none by that name yet. */
  accountName: string | undefined
  readonly #done: State

  constructor(bot: Bot, request: Request, found: Found, source: Source) {
    this.bot = bot
    this.request = request
    this.found = found
    this.source = source
    this.#done = new State(bot.store, 'imported')
  }

  get account(): Account | undefined {
    return this.accountName === undefined ? undefined : this.bot.accounts.named(this.accountName)
  }

  /** The same, where a step cannot do without it. */
  get running(): Account {
    if (!this.account) throw new Problem(strings.accountOff(this.accountName ?? this.found.platform))
    return this.account
  }

  contact(id: string): Contact {
    const { kind = 'person' } = this.found.people.find((someone) => someone.id === id) ?? {}
    return this.bot.people.ensure(this.running, kind, id)
  }

  directChat(id: string, thread?: string): Chat {
    return this.bot.chats.ensure(this.running, { kind: 'direct', id, ...(thread && { thread }) }, this.contact(id))
  }

  isOwner(id: string): boolean {
    const standing = this.account && this.bot.people.standingOf(this.account, 'person', id)
    return standing === 'owner' || (this.request.dryRun && standing !== 'blocked' && this.request.owners.includes(id))
  }

  /** Of those whom the old plugin knew. If it listed nobody, the account's own. */
  get owners(): string[] {
    const { account, bot, found } = this
    if (account && found.allowed.length === 0) return bot.people.ownersOf(account).map(({ remote_id }) => remote_id)
    return found.people.flatMap(({ kind, id }) => (kind === 'person' && this.isOwner(id) ? id : []))
  }

  /** The owner whose direct chat this is, if it is one. Only a running account can tell that of a `channel`. */
  async ownerAt({ kind, id }: Where): Promise<string | undefined> {
    if (kind !== 'channel') return kind === 'direct' && this.isOwner(id) ? id : undefined
    const { account, owners } = this
    if (owners.length === 0) return undefined
    await this.connected()
    return account?.channel?.personAt?.(id, owners)
  }

  /** Gives an account that has just been added a moment to start. */
  async connected(): Promise<void> {
    const { clock, tasks } = this.bot
    for (let tries = 0; tries < 30 && this.account?.health.state === 'connecting'; tries++)
      await sleep(clock, 100, tasks.signal)
  }

  report(kind: Kind, what: string, result: Result): void {
    this.source.items.push({ kind, what, ...result })
  }

  /** What was once brought over is never brought again, so whatever the user has since changed or deleted stays so. */
  async step(kind: Kind, what: string, step: Step): Promise<void> {
    const { plugin, home } = this.source
    const key = digest([home, plugin, this.found.platform, kind, step.key ?? what].join('\n'))
    const run = async (): Promise<Result> => {
      const settled = !step.isAsked && this.#done.get(key) ? KNOWN : await step.check?.()
      if (settled) return settled
      const added: Result = { outcome: 'added', ...(step.note && { note: step.note }) }
      if (this.request.dryRun) return added
      const given = await step.apply()
      const result = isResult(given) ? given : added
      if (result.outcome === 'added' || result.outcome === 'known') this.#done.set(key, true)
      return result
    }
    this.report(kind, what, await run().catch((error: unknown) => ({ outcome: 'failed', note: explain(error) })))
  }
}

function isResult(value: unknown): value is Result {
  return typeof value === 'object' && value !== null && 'outcome' in value
}
