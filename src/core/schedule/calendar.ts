import { Cron } from 'croner'
import { DAY, HOUR, localTime, MINUTE } from '../clock.ts'

/** What the zone's clocks show at `at`, as if that were UTC. Days and hours can be added to it with no regard for daylight saving. */
export function wallTime(at: number, timeZone: string): number {
  const [date, , time] = localTime(at, timeZone).split(' ')
  return Date.parse(`${date}T${time}Z`) + (at % MINUTE)
}

export function startOfDay(wall: number): number {
  return wall - (wall % DAY)
}

function offsetAt(at: number, timeZone: string): number {
  return wallTime(at, timeZone) - at
}

/** When the zone's clocks show `wall`. A time that they show twice is the first, and one that they skip moves on with them. */
export function instantOf(wall: number, timeZone: string): number {
  const byOldOffset = wall - offsetAt(wall - DAY, timeZone)
  const byNewOffset = wall - offsetAt(wall + DAY, timeZone)
  return [byOldOffset, byNewOffset].find((at) => wallTime(at, timeZone) === wall) ?? byOldOffset
}

/** It throws for a bad pattern. croner is given no zone, so that `instantOf` alone decides what a change of the clocks means. */
export function nextRun(cron: string, timeZone: string, after: number): number | undefined {
  const pattern = new Cron(cron, { utcOffset: 0 })
  // Just after the clocks went forward, a time that they skipped may still be to come.
  const from = after + Math.min(offsetAt(after, timeZone), offsetAt(after - 2 * HOUR, timeZone))
  for (let wall = pattern.nextRun(new Date(from)); wall; wall = pattern.nextRun(wall)) {
    const at = instantOf(wall.getTime(), timeZone)
    if (at > after) return at
  }
  return undefined
}

/** `2027-01-02 Sat 20:51 (Asia/Taipei)` */
export function zonedTime(at: number, timeZone: string): string {
  return `${localTime(at, timeZone)} (${timeZone})`
}
