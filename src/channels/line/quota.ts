import type { ChatRef } from '../../core/channel.ts'
import { type Clock, MINUTE } from '../../core/clock.ts'
import type { Localized } from '../../core/i18n.ts'
import type { LineApi } from './api.ts'
import { strings } from './strings.ts'

/** The Official Account Manager spends the same quota, so our own count is only good for a while. */
const FRESH_MS = MINUTE
export const RECHECK_MS = 30 * MINUTE

export const isRoom = (chat: ChatRef): boolean => chat.id.startsWith('R')

/** The month's pushes. */
export class Quota {
  readonly #api: LineApi
  readonly #clock: Clock
  readonly #reservePercent: number
  #known: { limit: number | undefined; used: number; at: number } | undefined
  /** LINE can refuse while some quota appears to remain. */
  #refusedUntil = 0

  constructor(api: LineApi, clock: Clock, reservePercent: number) {
    this.#api = api
    this.#clock = clock
    this.#reservePercent = reservePercent
  }

  async refresh(): Promise<{ limit: number | undefined; used: number }> {
    const [{ type, value }, { totalUsage }] = await this.#api.call((client) =>
      Promise.all([client.getMessageQuota(), client.getMessageQuotaConsumption()]),
    )
    this.#known = { limit: type === 'limited' ? value : undefined, used: totalUsage, at: this.#clock.now() }
    return this.#known
  }

  async affordable(chat: ChatRef): Promise<boolean> {
    if (this.#clock.now() < this.#refusedUntil) return false
    const { limit, used } =
      this.#known && this.#clock.now() - this.#known.at < FRESH_MS ? this.#known : await this.refresh()
    if (limit === undefined) return true
    return limit - used - (await this.#costOf(chat)) >= Math.floor((limit * this.#reservePercent) / 100)
  }

  /** A push costs one for each person who gets it. */
  async #costOf(chat: ChatRef): Promise<number> {
    if (chat.kind === 'direct') return 1
    return (
      await this.#api.call((client) =>
        isRoom(chat) ? client.getRoomMemberCount(chat.id) : client.getGroupMemberCount(chat.id),
      )
    ).count
  }

  spent(chat: ChatRef): void {
    if (!this.#known) return
    this.#known.used++
    if (chat.kind === 'group') this.#known.at = 0
  }

  refused(): void {
    this.#refusedUntil = this.#clock.now() + RECHECK_MS
    this.refresh().catch(() => {})
  }

  notes(): Localized[] {
    const { limit, used = 0 } = this.#known ?? {}
    return [
      ...(limit === undefined ? [] : [strings.quota(used, limit)]),
      ...(this.#clock.now() < this.#refusedUntil ? [strings.quotaSpent] : []),
    ]
  }
}
