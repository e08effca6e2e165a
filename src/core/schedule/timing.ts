import * as z from 'zod'
import { DAY, HOUR, MINUTE } from '../clock.ts'
import { parseTimeOfDay } from '../text/times.ts'
import { instantOf, nextRun, startOfDay, wallTime, zonedTime } from './calendar.ts'

/** A tool's arguments that say when. The model passes on what was said, and the arithmetic is done here. */
export const timingFields = {
  inMinutes: z.number().optional(),
  atTime: z.string().optional(),
  repeat: z.string().optional(),
}
export type Asked = z.output<z.ZodObject<typeof timingFields>>

export interface Timing {
  readonly due_at: number
  /** A repeat by the calendar, in `time_zone`. */
  readonly cron: string | null
  /** A repeat by elapsed time. */
  readonly every_ms: number | null
  readonly time_zone: string
}

const FURTHEST_MS = 10 * 366 * DAY
/** Far more than any time or pattern takes. A pattern is read hundreds of times. */
const MAX_LENGTH = 300
const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY }
const INTERVAL = /^(?:every ?)?(\d+(?:\.\d+)?)? ?(m|min|minutes?|h|hours?|hourly|d|days?|w|weeks?)$/
const DATE = /^(?:(\d{4})[-/年년] ?)?(\d{1,2})[-/月월] ?(\d{1,2})(?:[日号號일]|t|\s|$)/
/** By their distance from today. */
const DAYS = [
  /^(?:today|今天|今日|오늘|今(?=[晚早夜朝]))/,
  /^(?:tomorrow|明天|明日|내일|明(?=[晚早朝]))/,
  /^(?:(?:the )?day after tomorrow|後天|后天|明後日|모레)/,
]
const WEEKDAYS = [
  ['sun(?:day)?', '[日天]', '日', '일'],
  ['mon(?:day)?', '一', '月', '월'],
  ['tue(?:s|sday)?', '二', '火', '화'],
  ['wed(?:nesday)?', '三', '水', '수'],
  ['thu(?:rs|rsday)?', '四', '木', '목'],
  ['fri(?:day)?', '五', '金', '금'],
  ['sat(?:urday)?', '六', '土', '토'],
].map(([en, zh, ja, ko]) => new RegExp(`^(?:${en}\\b|(?:[週周]|星期|禮拜|礼拜)${zh}|${ja}曜日?|${ko}요일)`))
/** Between the day and the time. The model has seen dates written with their weekday. */
const FILLER = /^[\s,の]*(?:(?:mon|tue|wed|thu|fri|sat|sun) )?(?:at )?/

const BAD_TIME = 'atTime was not understood. Use "HH:MM", "tomorrow HH:MM", "Fri HH:MM" or "YYYY-MM-DD HH:MM".'
const BAD_REPEAT =
  'repeat was not understood. Use daily, weekdays, weekends, weekly, monthly or yearly with atTime, an interval such as "90m", or a cron pattern of five fields.'

/** The days that `text` may mean, earliest first, and what is left of it. */
function daysIn(text: string, today: number): { days: number[]; rest: string } {
  const [written, year, month, day] = DATE.exec(text) ?? []
  if (written) {
    const now = new Date(today).getUTCFullYear()
    const dates = (year ? [Number(year)] : [0, 1, 2, 3, 4].map((ahead) => now + ahead))
      .map((each) => new Date(Date.UTC(each, Number(month) - 1, Number(day))))
      .filter((date) => date.getUTCMonth() === Number(month) - 1 && date.getUTCFullYear() >= 1970)
    if (dates.length === 0) throw new Error('There is no such date.')
    return { days: dates.map(Number), rest: text.slice(written.length) }
  }
  for (const [ahead, word] of DAYS.entries())
    if (word.test(text)) return { days: [today + ahead * DAY], rest: text.replace(word, '') }
  for (const [weekday, word] of WEEKDAYS.entries()) {
    const first = today + ((weekday - new Date(today).getUTCDay() + 7) % 7) * DAY
    if (word.test(text)) return { days: [first, first + 7 * DAY], rest: text.replace(word, '') }
  }
  return { days: [today, today + DAY], rest: text }
}

/** The wall time that `atTime` names: the next such, or else the one that has passed. */
function wallOf(atTime: string, timeZone: string, now: number): number {
  const text = atTime.normalize('NFKC').toLowerCase().trim()
  const { days, rest } = daysIn(text, startOfDay(wallTime(now, timeZone)))
  const time = parseTimeOfDay(rest.replace(FILLER, '').replace(/(?<=\d:\d\d):\d\d$/, ''))
  if (!time) throw new Error(BAD_TIME)
  // The small hours of a named day's night are on the next date.
  const night = time.hour < 5 && /[晚夜밤]|midnight/.test(rest) && rest.length < text.length ? DAY : 0
  const walls = days.map((day) => day + night + time.hour * HOUR + time.minute * MINUTE)
  return walls.find((wall) => instantOf(wall, timeZone) > now) ?? Math.max(...walls)
}

function cronFor(repeat: string, wall: number | undefined): string {
  if (repeat.split(' ').length === 5) return repeat
  if (wall === undefined) throw new Error(BAD_REPEAT)
  const first = new Date(wall)
  const days = new Map([
    ['daily', '* * *'],
    ['weekdays', '* * 1-5'],
    ['weekends', '* * 0,6'],
    ['weekly', `* * ${first.getUTCDay()}`],
    ['monthly', `${first.getUTCDate() === 31 ? 'L' : first.getUTCDate()} * *`],
    ['yearly', `${first.getUTCDate()} ${first.getUTCMonth() + 1} *`],
  ]).get(repeat)
  if (!days) throw new Error(BAD_REPEAT)
  return `${first.getUTCMinutes()} ${first.getUTCHours()} ${days}`
}

/** The shortest step between the pattern's times of day, whichever days it has. */
function shortestStep(cron: string): number {
  const daily = `${cron.split(' ', 2).join(' ')} * * *`
  let shortest = DAY
  for (let at = nextRun(daily, 'UTC', DAY - 1) ?? 2 * DAY; at < 2 * DAY && shortest > MINUTE;) {
    const next = nextRun(daily, 'UTC', at) ?? 3 * DAY
    shortest = Math.min(shortest, next - at)
    at = next
  }
  return shortest
}

function firstRun(cron: string, timeZone: string, after: number): number {
  let first: number | undefined
  try {
    first = nextRun(cron, timeZone, after)
  } catch {
    throw new Error(BAD_REPEAT)
  }
  if (first === undefined) throw new Error('That repeat never comes round.')
  return first
}

/** What it throws tells the model how to ask again. */
export function timingOf(
  { inMinutes, atTime, repeat: written }: Asked,
  { timeZone, now, minMinutes }: { timeZone: string; now: number; minMinutes: number },
): Timing {
  if (Math.max(atTime?.length ?? 0, written?.length ?? 0) > MAX_LENGTH) throw new Error('atTime or repeat is too long.')
  // Models fill the arguments that they do not need with zeros and empty strings.
  const repeat = (written ?? '').normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ')
  const wall = atTime?.trim() ? wallOf(atTime, timeZone, now) : undefined
  if (inMinutes && wall !== undefined) throw new Error('Give inMinutes or atTime, not both.')
  const delayed = inMinutes ? now + Math.round(inMinutes * MINUTE) : undefined
  const start = wall === undefined ? delayed : instantOf(wall, timeZone)
  if (start !== undefined && start > now + FURTHEST_MS) throw new Error('That is more than ten years away.')
  const once = { cron: null, every_ms: null, time_zone: timeZone }
  if (/^(?:|no|none|once|never)$/.test(repeat)) {
    if (start === undefined) throw new Error('Say when, with inMinutes, atTime or repeat.')
    if (start <= now) throw new Error(`That time has passed. It is now ${zonedTime(now, timeZone)}.`)
    return { ...once, due_at: start }
  }
  const tooOften = new Error(`That is too often. The shortest repeat is ${minMinutes} minutes.`)
  const [, amount = 1, unit = ''] = INTERVAL.exec(repeat) ?? []
  const every_ms = Math.round(Number(amount) * (UNITS[unit.charAt(0)] ?? 0))
  // "Every day at nine" is by the calendar, or it would be at eight for half of the year.
  const named = start !== undefined && { [DAY]: 'daily', [7 * DAY]: 'weekly' }[every_ms]
  if (unit && !named) {
    if (every_ms < minMinutes * MINUTE) throw tooOften
    if (every_ms > FURTHEST_MS) throw new Error(BAD_REPEAT)
    const timing = { ...once, every_ms, due_at: start ?? now }
    return timing.due_at > now ? timing : { ...timing, due_at: following(timing, now) ?? now }
  }
  const cron = cronFor(named || repeat, wall ?? (delayed && wallTime(delayed, timeZone)))
  const due_at = firstRun(cron, timeZone, Math.max(now, (start ?? now) - MINUTE))
  if (shortestStep(cron) < minMinutes * MINUTE) throw tooOften
  return { ...once, cron, due_at }
}

/** The first run after `now`, however many were missed. */
export function following({ due_at, cron, every_ms, time_zone }: Timing, now: number): number | undefined {
  if (!every_ms) return cron ? nextRun(cron, time_zone, now) : undefined
  const steps = Math.floor((now - due_at) / every_ms)
  if (every_ms % DAY !== 0) return due_at + (steps + 1) * every_ms
  // Whole days are the calendar's, which may be an hour longer or shorter.
  const wall = wallTime(due_at, time_zone)
  return [0, 1, 2]
    .map((more) => instantOf(wall + (steps + more) * every_ms, time_zone))
    .find((at) => at > Math.max(now, due_at))
}
