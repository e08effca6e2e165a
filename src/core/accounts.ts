import { setMaxListeners } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import type { Bot } from './bot.ts'
import type { Channel, ChannelEnv, Health, Platform } from './channel.ts'
import { SECOND, sleep } from './clock.ts'
import type { AccountEntry } from './config/config.ts'
import type { AccountSettings, Secret } from './config/schema.ts'
import { strings } from './config/strings.ts'
import { sentenceFor } from './config/validate.ts'
import { noAddress } from './endpoint.ts'
import { explain, type Localized, Problem } from './i18n.ts'
import { networkFor } from './network/network.ts'
import { State } from './store/state.ts'
import { db } from './store/store.ts'
import { within } from './tasks.ts'

export type AccountHealth = Health | { readonly state: 'unaddressed'; readonly problem: Localized }

/** A valid, enabled account. `id` is ours, and survives a new name or a new login. */
export interface Account {
  readonly id: number
  readonly name: string
  readonly settings: AccountSettings
  channel?: Channel
  health: Health
}

interface Running {
  readonly account: Account
  readonly port: number
  readonly stop: AbortController
  done: Promise<void>
}

const RESTART_MS = 10 * SECOND
const PREPARING_MS = 10 * SECOND

/** Keeps one channel running for each account in the config. */
export class Accounts {
  readonly #bot: Bot
  readonly #running = new Map<number, Running>()
  readonly #duplicates = new Map<string, Localized>()
  readonly #switched = new Map<string, boolean>()
  readonly #secretVariables = new Set<string>()
  readonly #listeners: ((account: Account) => void)[] = []
  #preparing: Promise<unknown> | undefined

  constructor(bot: Bot) {
    this.#bot = bot
    bot.tasks.signal.addEventListener('abort', () => {
      for (const { stop } of this.#running.values()) stop.abort()
    })
  }

  get(id: number): Account | undefined {
    return this.#running.get(id)?.account
  }

  all(): Account[] {
    return [...this.#running.values()].map(({ account }) => account)
  }

  named(name: string): Account | undefined {
    return this.all().find((account) => account.name === name)
  }

  /** Also for an account that is not running. */
  healthOf(entry: AccountEntry): AccountHealth {
    const problem = entry.problems[0] ?? this.#duplicates.get(entry.name)
    if (problem) return { state: 'failed', problem }
    const { health = { state: 'off' }, channel } = this.named(entry.name) ?? {}
    if (health.state !== 'receiving' || !channel?.endpoint) return health
    // Listening is not receiving, while there is no way in from the internet.
    const { webhooks } = this.#bot
    if (webhooks.tunnel?.problem) return { state: 'reconnecting', problem: webhooks.tunnel.problem }
    return webhooks.addressOf(entry.name).url ? health : { state: 'unaddressed', problem: noAddress }
  }

  /** Hears of every change of health. */
  onHealth(listener: (account: Account) => void): void {
    this.#listeners.push(listener)
  }

  get secretVariables(): string[] {
    return [...this.#secretVariables]
  }

  async reveal(name: string, key: string, secret: Secret): Promise<string> {
    if (typeof secret !== 'string') this.#secretVariables.add(secret.env)
    const value = typeof secret === 'string' ? secret : (await this.#bot.harness.credential(secret.env))?.trim()
    if (!value) {
      const text = strings.unsetSecret(typeof secret === 'string' ? key : secret.env)
      throw new Problem(sentenceFor({ path: ['accounts', name, key], text }))
    }
    this.#bot.log.hide(value)
    return value
  }

  /** For a listener to `config`: the accounts that those settings start wait for `work`, though not for long. */
  openAfter(work: Promise<unknown>): void {
    const { clock, tasks } = this.#bot
    this.#preparing = within(clock, PREPARING_MS, tasks.signal, () => work).catch(() => {})
  }

  /** Starts afresh every channel that is not receiving. */
  reconnect(): void {
    this.reconcile(({ health }) => health.state !== 'receiving')
  }

  /** Starts or stops an account whatever its `enabled` says, until that says the same or dsh is next started. */
  switch(name: string, on: boolean): void {
    this.#switched.set(name, on)
    this.reconcile()
  }

  #isOn(name: string, { enabled }: AccountSettings): boolean {
    if (this.#switched.get(name) === enabled) this.#switched.delete(name)
    return this.#switched.get(name) ?? enabled
  }

  /** Starts, stops and restarts channels until they match the config. */
  reconcile(restart: (account: Account) => boolean = () => false): void {
    const { config, tasks } = this.#bot
    if (tasks.signal.aborted) return
    const wanted = this.#identify()
    const { port } = config.settings.webhook
    const stopped = new Map<number, Promise<void>>()
    for (const [id, running] of this.#running) {
      const { name, settings } = running.account
      if (!restart(running.account) && running.port === port && isDeepStrictEqual(wanted.get(id), { name, settings }))
        continue
      running.stop.abort()
      this.#running.delete(id)
      stopped.set(id, running.done)
    }
    for (const [id, { name, settings }] of wanted) {
      if (this.#running.has(id)) continue
      const account: Account = { id, name, settings, health: { state: 'connecting' } }
      const stop = new AbortController()
      setMaxListeners(0, stop.signal)
      const done = Promise.resolve(stopped.get(id)).then(() => this.#supervise(account, stop.signal))
      this.#running.set(id, { account, port, stop, done: done.catch(() => {}) })
      tasks.run(`account ${name}`, () => done)
    }
    if (stopped.size > 0) this.#bot.conversations.dropRevoked()
  }

  #platformOf(settings: AccountSettings): Platform {
    return this.#bot.platforms.find(({ id }) => id === settings.platform) as Platform
  }

  /** Gives each enabled account the id under which its history is stored. */
  #identify(): Map<number, { name: string; settings: AccountSettings }> {
    const { store, config } = this.#bot
    const stored = (platform: string, remoteId: string | undefined): number | undefined =>
      store.get(
        db
          .selectFrom('account_ids')
          .selectAll()
          .where('platform', '=', platform)
          .where('remote_id', '=', remoteId ?? ''),
      )?.account_id
    const candidates = config.accounts
      .flatMap(({ name, settings }) =>
        settings && this.#isOn(name, settings)
          ? { name, settings, ids: this.#platformOf(settings).identify(settings) }
          : [],
      )
      .map((entry) => ({ ...entry, known: stored(entry.settings.platform, entry.ids[0]) !== undefined }))
      // An account known by its surest id claims its history before another can through a weaker one.
      .sort((a, b) => Number(b.known) - Number(a.known))
    const wanted = new Map<number, { name: string; settings: AccountSettings }>()
    this.#duplicates.clear()
    for (const { name, settings, ids } of candidates) {
      const { platform } = settings
      const matches = ids.map((id) => stored(platform, id))
      const twin = wanted.get(matches[0] ?? 0)
      if (twin) {
        this.#duplicates.set(name, sentenceFor({ path: ['accounts', name], text: strings.sameBot(twin.name) }))
        continue
      }
      store.transaction(() => {
        const account_id =
          matches.find((id) => id !== undefined && !wanted.has(id)) ??
          store.one(db.insertInto('accounts').values({ platform }).returning('id')).id
        for (const remote_id of ids)
          store.run(db.insertInto('account_ids').orIgnore().values({ platform, remote_id, account_id }))
        wanted.set(account_id, { name, settings })
      })
    }
    return wanted
  }

  async #supervise(account: Account, signal: AbortSignal): Promise<void> {
    const { clock, log, store, inbox, webhooks, outbox, conversations, tasks, config, commands, chats } = this.#bot
    const report = (health: Health): void => {
      if (signal.aborted || isDeepStrictEqual(health, account.health)) return
      account.health = health
      if ('problem' in health) log.warn(`account ${account.name} is ${health.state}: ${health.problem.en}`)
      else log.info(`account ${account.name} is ${health.state}`)
      if (health.state === 'receiving') tasks.run('resume sending', () => outbox.resume(account))
      for (const listener of this.#listeners) tasks.run('health listener', () => listener(account))
    }
    const env: ChannelEnv = {
      name: account.name,
      network: await networkFor(account.settings.proxy, signal),
      language: account.settings.language ?? config.settings.language,
      commands: () => commands.list('owner'),
      knownChats: () => chats.known(account),
      spawn: (label, work) => tasks.run(`${account.name}: ${label}`, work),
      signal,
      clock,
      log,
      state: new State(store, `account:${account.id}`),
      reveal: (key, secret) => this.reveal(account.name, key, secret),
      receive: (events, alongside) => inbox.receive(account, events, alongside),
      report,
      serveWebhook: (handler) => webhooks.serve(account.name, handler, signal),
    }
    await this.#preparing
    while (!signal.aborted) {
      try {
        account.channel ??= await this.#platformOf(account.settings).open(account.settings, env)
        if (signal.aborted) return
        outbox.previews.sweep(account)
        outbox.resume(account)
        conversations.resume(account)
        await account.channel.run()
      } catch (error) {
        report({ state: 'failed', problem: explain(error) })
      }
      await sleep(clock, RESTART_MS, signal)
    }
  }
}
