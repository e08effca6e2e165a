import { DAY, MINUTE } from '../../core/clock.ts'
import { quietUntil } from '../../core/quiet-hours.ts'
import { instantOf, startOfDay, wallTime } from '../../core/schedule/calendar.ts'
import { type ProactiveSettings, spanOf } from './settings.ts'

export type Wait = 'countdown' | 'idle' | 'gap' | 'day' | 'month' | 'quiet'

export interface Facts {
  readonly timeZone: string
  readonly countdownEndsAt: number
  /** When the person last wrote. */
  readonly heardAt: number
  /** When each of the last month's tries was made, and whether anything was sent. */
  readonly tries: readonly { readonly at: number; readonly sent: boolean }[]
}

/** The tries of the person's own day and month, and when each of those ends. */
export function tally({ timeZone, tries }: Facts, now: number): Record<'day' | 'month', { used: number; end: number }> {
  const today = new Date(startOfDay(wallTime(now, timeZone)))
  const between = (from: number, until: number): { used: number; end: number } => {
    const start = instantOf(from, timeZone)
    return { used: tries.filter(({ at }) => at >= start).length, end: instantOf(until, timeZone) }
  }
  const [year, month] = [today.getUTCFullYear(), today.getUTCMonth()]
  return {
    day: between(Number(today), Number(today) + DAY),
    month: between(Date.UTC(year, month), Date.UTC(year, month + 1)),
  }
}

/** The first moment at which every rule allows a try, and the rule that is last to. */
export function earliest(settings: ProactiveSettings, facts: Facts, now: number): { at: number; wait?: Wait } {
  const { day, month } = tally(facts, now)
  const lastSent = facts.tries.findLast(({ sent }) => sent)?.at ?? 0
  const bounds: [Wait, number][] = [
    ['countdown', facts.countdownEndsAt],
    ['idle', facts.heardAt + settings.idleMinutes * MINUTE],
    ['gap', lastSent + settings.gapMinutes * MINUTE],
    ['day', day.used >= settings.perDay ? day.end : 0],
    ['month', month.used >= settings.perMonth ? month.end : 0],
  ]
  const bound = bounds.reduce<{ at: number; wait?: Wait }>((last, [wait, at]) => (at > last.at ? { at, wait } : last), {
    at: now,
  })
  const morning = quietUntil(spanOf(settings.quietHours), facts.timeZone, bound.at)
  return morning ? { at: morning, wait: 'quiet' } : bound
}
