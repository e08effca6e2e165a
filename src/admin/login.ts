import { randomUUID } from 'node:crypto'
import type { Bot } from '../core/bot.ts'
import type { Platform } from '../core/channel.ts'
import { type Cancel, MINUTE } from '../core/clock.ts'
import { type AccountEntry, platformOf } from '../core/config/config.ts'
import { readConfigFile } from '../core/config/file.ts'
import { sentenceFor, validate } from '../core/config/validate.ts'
import { type Localized, localize, Problem } from '../core/i18n.ts'
import { traces } from '../core/inbox/trace.ts'
import { isRoute, type LoginResult, type LoginStep } from '../core/login.ts'
import { networkFor } from '../core/network/network.ts'
import { State } from '../core/store/state.ts'
import type { Role } from '../core/store/tables.ts'
import { shapeOf } from './form.ts'
import { strings } from './strings.ts'

export interface LoginRequest {
  readonly platform: string
  readonly account?: string | undefined
  /** What the person who logs in, or who sends the pairing code, becomes. */
  readonly role?: Role | undefined
  readonly settings: Record<string, string>
  /** Ids to admit at once: as members, unless `role` says owner. */
  readonly users?: readonly string[] | undefined
}

export interface LoginDone {
  readonly type: 'done'
  readonly account?: string
  /** The newest message from before the login. Only the answer to a later one shows that it works. */
  readonly lastMessage?: number
  readonly next: Localized
  readonly pairing?: { readonly code: string; readonly role: Role }
}

/** A platform to log in to. */
export interface Offer {
  readonly id: string
  readonly role: Role
  /** The keys that say how it is reached. */
  readonly routes: readonly string[]
}

interface Running {
  readonly steps: AsyncGenerator<LoginStep, LoginDone, string | undefined>
  readonly stop: AbortController
  readonly cancelExpiry: Cancel
}

const ABANDONED_MS = 15 * MINUTE

const listOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : [])

/** Runs the platforms' login flows for whichever interface draws them, and stores what they find. */
export class Logins {
  readonly #bot: Bot
  readonly #running = new Map<string, Running>()

  constructor(bot: Bot) {
    this.#bot = bot
    bot.tasks.signal.addEventListener('abort', () => {
      for (const id of this.#running.keys()) this.cancel(id)
    })
  }

  start(request: LoginRequest): { id: string } {
    const { clock, config, paths } = this.#bot
    const platforms = this.#platforms
    const platform = platforms.find(({ id }) => id === request.platform.toLowerCase())
    if (!platform) throw new Problem(strings.noPlatform(platforms.map(({ id }) => id).join(', ')))
    // Before anybody scans: a login that cannot be saved may not be had a second time.
    readConfigFile(paths.config)
    config.reload()
    const taken = config.accounts.find(({ name }) => name === request.account)
    if (taken && !this.#entries(platform).includes(taken)) throw new Problem(strings.nameTaken(taken.name))
    const faults = validate(platform.settings, { ...request.settings, platform: platform.id }).faults ?? []
    const wrong = faults.find(({ path }) => Object.hasOwn(request.settings, String(path[0])))
    if (wrong) throw new Problem(sentenceFor(wrong))
    const id = randomUUID()
    const stop = new AbortController()
    this.#running.set(id, {
      steps: this.#flow(platform, request, stop.signal),
      stop,
      cancelExpiry: clock.after(ABANDONED_MS, () => this.cancel(id)),
    })
    return { id }
  }

  async next(id: string, input: string | undefined): Promise<LoginStep | LoginDone> {
    const running = this.#running.get(id)
    if (!running) throw new Problem(strings.loginOver)
    const { value, done } = await running.steps.next(input).catch((error: unknown) => {
      this.cancel(id)
      throw error
    })
    if (done) this.cancel(id)
    return value
  }

  cancel(id: string): void {
    this.#running.get(id)?.cancelExpiry()
    this.#running.get(id)?.stop.abort()
    this.#running.delete(id)
  }

  offers(): Offer[] {
    return this.#platforms.map((platform) => ({
      id: platform.id,
      role: this.#defaultRole(platform),
      routes: Object.keys(shapeOf(platform.settings).properties ?? {}).filter(isRoute),
    }))
  }

  get #platforms(): Required<Platform>[] {
    return this.#bot.platforms.filter((platform): platform is Required<Platform> => 'login' in platform)
  }

  get #history(): State {
    return new State(this.#bot.store, 'logins')
  }

  #defaultRole(platform: Platform): Role {
    const isFirst = !this.#history.get(platform.id) && !this.#entries(platform).some(({ settings }) => settings)
    return isFirst ? 'owner' : 'member'
  }

  #entries(platform: Platform): AccountEntry[] {
    return this.#bot.config.accounts.filter(({ written }) => platformOf(written) === platform.id)
  }

  async *#flow(platform: Required<Platform>, request: LoginRequest, signal: AbortSignal): Running['steps'] {
    const { clock, config, store, accounts, people, pairing, webhooks } = this.#bot
    const entries = this.#entries(platform)
    const role = request.role ?? this.#defaultRole(platform)
    const { admission, otherRole } = strings
    const model =
      entries.find(({ name }) => name === request.account) ?? entries.find(({ settings }) => !settings) ?? entries[0]
    const urls = Object.entries(model?.written ?? {}).flatMap(([key, value]) =>
      isRoute(key) ? [[key, String(value)]] : [],
    )
    const settings: Record<string, string> = { ...Object.fromEntries(urls), ...request.settings }
    const result = yield* platform.login({
      signal,
      clock,
      network: await networkFor(settings.proxy, signal),
      settings,
      existing: entries.map(({ written }) => written),
      admission: request.role
        ? admission[role]
        : localize((language) => admission[role][language] + otherRole[role][language]),
      reveal: (secret) => accounts.reveal(request.account ?? platform.id, 'token', secret),
    })
    if (!result.settings) return { type: 'done', next: result.next(webhooks.addressOf(model?.name ?? platform.id)) }

    const name = this.#save(platform, request, result, role)
    this.#history.set(platform.id, true)
    // A stop by hand, even of a removed account of this name, would leave the new login unused.
    if (config.accounts.find((entry) => entry.name === name)?.settings?.enabled) accounts.switch(name, true)
    const account = accounts.named(name)
    const needsCode =
      !result.user &&
      account &&
      ((request.role !== undefined && !request.users) || people.ownersOf(account).length === 0)
    const codeRole = (request.users ? undefined : request.role) ?? 'owner'
    return {
      type: 'done',
      account: name,
      lastMessage: traces(store, 1)[0]?.id ?? 0,
      next: result.next(webhooks.addressOf(name)),
      ...(needsCode && { pairing: { code: pairing.issue(codeRole).code, role: codeRole } }),
    }
  }

  /** Writes the login over the account that it replaces, or else as a new one. Returns its name. */
  #save(platform: Platform, request: LoginRequest, { settings, user }: LoginResult, role: Role): string {
    const { config } = this.#bot
    const entries = this.#entries(platform)
    const fresh = platform.settings.safeParse({ ...settings, platform: platform.id }).data
    const ids = fresh ? platform.identify(fresh) : []
    const same = entries.find(
      (entry) => entry.settings && platform.identify(entry.settings).some((id) => ids.includes(id)),
    )
    const named = entries.find(({ name }) => name === request.account)
    const unfinished = entries.find(
      (entry) => !entry.settings && Object.keys(settings ?? {}).every((key) => isRoute(key) || !(key in entry.written)),
    )
    const entry = named ?? same ?? (request.account === undefined ? unfinished : undefined)
    let name = entry?.name ?? request.account ?? platform.id
    for (let count = 2; !entry && config.accounts.some((other) => other.name === name); count++)
      name = `${platform.id}-${count}`

    const lists = { owner: listOf(entry?.written.owners), member: listOf(entry?.written.members) }
    const admit = (id: string, as: Role): void => {
      // Somebody who is listed already keeps their role, unless this login asks for more.
      if (!lists.owner.includes(id) && (!lists.member.includes(id) || request.role === 'owner')) lists[as].push(id)
    }
    if (user !== undefined) admit(user, role)
    for (const id of request.users ?? []) admit(id, request.role ?? 'member')
    const listed = Object.entries(lists).flatMap(([as, ids]) =>
      ids.length > listOf(entry?.written[`${as}s`]).length ? [[`${as}s`, ids]] : [],
    )
    // A stored secret must not follow its account to another address without being given again.
    const moved = Object.entries(settings ?? {}).some(([key, value]) => isRoute(key) && value !== entry?.written[key])
    const stale = Object.keys((moved && entry?.written) || {}).filter((key) => /token|secret/i.test(key))
    config.edit(['accounts', name], {
      platform: platform.id,
      ...Object.fromEntries(stale.map((key) => [key, undefined])),
      ...settings,
      ...Object.fromEntries(listed),
    })
    return name
  }
}
