export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

export type Cancel = () => void

/** All of the bot's time goes through this, so that a test can move it. */
export interface Clock {
  now(): number
  after(ms: number, run: () => void): Cancel
}

/** Node runs a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1

export const systemClock: Clock = {
  now: Date.now,
  after(ms, run) {
    const timer = setTimeout(run, Math.min(ms, LONGEST_TIMER))
    return () => clearTimeout(timer)
  },
}

/** Resolves after `ms`, or as soon as `signal` aborts. It never rejects. */
export function sleep(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve()
    const finish = (): void => {
      cancel()
      signal.removeEventListener('abort', finish)
      resolve()
    }
    const cancel = clock.after(ms, finish)
    signal.addEventListener('abort', finish)
  })
}

/** The wait before another try: half a second, doubling. It stays short for a minute, as most outages do. */
export function backoff(failures: number): number {
  return failures > 20 ? 30 * SECOND : Math.min(500 * 2 ** (failures - 1), 3 * SECOND)
}

/** By time zone. Formatting is slow, and a turn asks for the same minute many times. */
const zones = new Map<string, { readonly format: Intl.DateTimeFormat; minute?: number; text: string }>()

/** `2027-01-02 Sat 20:51` */
export function localTime(at: number, timeZone: string): string {
  let zone = zones.get(timeZone)
  if (!zone) {
    const digits = '2-digit'
    const date = { year: 'numeric', month: digits, day: digits, weekday: 'short' } as const
    const format = new Intl.DateTimeFormat('en-US', {
      timeZone,
      ...date,
      hour: digits,
      minute: digits,
      hourCycle: 'h23',
    })
    zone = { format, text: '' }
    zones.set(timeZone, zone)
  }
  const minute = Math.floor(at / MINUTE)
  if (zone.minute !== minute) {
    const part = Object.fromEntries(zone.format.formatToParts(at).map(({ type, value }) => [type, value]))
    zone.text = `${part.year}-${part.month}-${part.day} ${part.weekday} ${part.hour}:${part.minute}`
    zone.minute = minute
  }
  return zone.text
}
