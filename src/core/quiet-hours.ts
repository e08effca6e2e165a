import { DAY, HOUR, MINUTE } from './clock.ts'
import { instantOf, wallTime } from './schedule/calendar.ts'
import { parseTimeOfDay } from './text/times.ts'

/** From and until when, each as the time since midnight. Equal ends mean none. */
export type QuietHours = readonly [from: number, until: number]

export function quietHoursOf(start: string, end: string): QuietHours | undefined {
  const [from, until] = [start, end].map((time) => parseTimeOfDay(time.trim() === '24:00' ? '0:00' : time))
  if (!from || !until) return undefined
  return [from.hour * HOUR + from.minute * MINUTE, until.hour * HOUR + until.minute * MINUTE]
}

/** When the quiet hours that `at` is in end. Nothing if it is in none. */
export function quietUntil(hours: QuietHours | undefined, timeZone: string, at: number): number | undefined {
  const [from, until] = hours ?? [0, 0]
  const wall = wallTime(at, timeZone)
  const since = (wall - from) % DAY
  const left = ((until - from + DAY) % DAY) - since
  if (left <= 0) return undefined
  const end = instantOf(wall + left, timeZone)
  // The clocks have gone back, and that end has come once already.
  return end > at ? end : at + Math.min(left, HOUR)
}
