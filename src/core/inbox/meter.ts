import { type Clock, MINUTE } from '../clock.ts'

/** Counts each sender's messages over the last minute. It forgets those who have gone quiet. */
export class Meter {
  readonly #clock: Clock
  /** In the order of last use, so that the quiet ones are at the front. */
  readonly #senders = new Map<string, { times: number[]; warnedAt: number }>()

  constructor(clock: Clock) {
    this.#clock = clock
  }

  /** `first-over` comes at most once a minute, so that the sender is told without being flooded in turn. */
  count(sender: string, perMinute: number): 'within' | 'first-over' | 'over' {
    const now = this.#clock.now()
    const recent = (time: number): boolean => time > now - MINUTE
    const entry = this.#senders.get(sender) ?? { times: [], warnedAt: 0 }
    for (const [key, { times }] of this.#senders) {
      if (times.some(recent)) break
      this.#senders.delete(key)
    }
    this.#senders.delete(sender)
    this.#senders.set(sender, entry)
    entry.times = entry.times.filter(recent)
    if (entry.times.length < perMinute) {
      entry.times.push(now)
      return 'within'
    }
    if (recent(entry.warnedAt)) return 'over'
    entry.warnedAt = now
    return 'first-over'
  }
}
