import type { Account } from '../../core/accounts.ts'
import type { Bot } from '../../core/bot.ts'
import { SECOND, sleep } from '../../core/clock.ts'
import { explain } from '../../core/i18n.ts'
import type { WebhookReport } from './methods.ts'

/** A new name takes a while to resolve, and a platform may allow only 60 tests an hour. */
const WAIT_SECONDS = [0, 3, 5, 10, 20, 40, 80, 160]
const LONGEST_WAIT_SECONDS = 320

/** Tells the platforms where to send their webhooks, and has them try it. */
export class Registrar {
  readonly #bot: Bot
  readonly #reports = new Map<string, WebhookReport>()
  readonly #attempts = new Map<string, AbortController>()
  readonly #onWorking: (base: string) => void

  constructor(bot: Bot, onWorking: (base: string) => void) {
    this.#bot = bot
    this.#onWorking = onWorking
    bot.tasks.signal.addEventListener('abort', () => this.follow(undefined))
  }

  get reports(): WebhookReport[] {
    return [...this.#reports.values()].filter(({ account }) => this.#bot.accounts.named(account))
  }

  #wanted(base: string): { account: Account; url: string }[] {
    const { accounts, webhooks } = this.#bot
    return accounts
      .all()
      .flatMap((account) =>
        account.channel?.endpoint
          ? { account, url: base + new URL(webhooks.addressOf(account.name).local).pathname }
          : [],
      )
  }

  /** Keeps every account's webhook at `base`. Calling it again does nothing for those that are. */
  follow(base: string | undefined): void {
    if (!base) {
      for (const attempt of this.#attempts.values()) attempt.abort()
      this.#attempts.clear()
      return this.#reports.clear()
    }
    for (const { account, url } of this.#wanted(base)) {
      if (this.#reports.get(account.name)?.url === url) continue
      this.#attempts.get(account.name)?.abort()
      const attempt = new AbortController()
      this.#attempts.set(account.name, attempt)
      this.#reports.set(account.name, { account: account.name, url, state: 'checking' })
      this.#bot.tasks.run('setting a webhook', async () => {
        for (let tries = 0; ; tries++) {
          await sleep(this.#bot.clock, (WAIT_SECONDS[tries] ?? LONGEST_WAIT_SECONDS) * SECOND, attempt.signal)
          if (attempt.signal.aborted || (await this.#try(account.name, base, url, true, attempt.signal))) return
        }
      })
    }
  }

  /** Once, now. */
  async byHand(base: string, set: boolean): Promise<void> {
    await Promise.all(
      this.#wanted(base).map(({ account, url }) => this.#try(account.name, base, url, set, this.#bot.tasks.signal)),
    )
  }

  async #try(account: string, base: string, url: string, set: boolean, signal: AbortSignal): Promise<boolean> {
    const endpoint = this.#bot.accounts.named(account)?.channel?.endpoint
    if (!endpoint) return false
    const problem = await (set ? endpoint.set(url) : Promise.resolve()).then(() => endpoint.test(url)).catch(explain)
    if (signal.aborted) return false
    this.#reports.set(account, { account, url, ...(problem ? { state: 'failed', problem } : { state: 'working' }) })
    if (!problem) this.#onWorking(base)
    return !problem
  }
}
