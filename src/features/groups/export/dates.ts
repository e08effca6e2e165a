import { Problem } from '../../../core/i18n.ts'
import { problems } from './problems.ts'

export type DateOrder = 'day-first' | 'month-first'

export interface DateLine {
  readonly line: number
  readonly text: string
  readonly numbers: readonly [number, number, number]
  /** 0 for Sunday. */
  readonly weekday: number | undefined
}

const DATE = /^(\D{0,16})(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})(\D{0,18})$/
const BUDDHIST_OFFSET = 543

const bare = (word: string): string => word.replace(/[\s.,()]|^วัน/g, '').toLowerCase()

const weekdays = new Map(
  ['en', 'zh-TW', 'zh-CN', 'ja', 'ko', 'th'].flatMap((locale) =>
    (['long', 'short', 'narrow'] as const)
      .filter((weekday) => locale !== 'en' || weekday !== 'narrow')
      .flatMap((weekday) => {
        const format = new Intl.DateTimeFormat(locale, { weekday, timeZone: 'UTC' })
        // 1 January 2023 was a Sunday.
        return Array.from({ length: 7 }, (_, day) => [bare(format.format(Date.UTC(2023, 0, 1 + day))), day] as const)
      }),
  ),
)

export function dateLineOf(text: string, line: number): DateLine | undefined {
  const match = text.length <= 48 && DATE.exec(text.normalize('NFKC').trim())
  if (!match) return undefined
  const [, before = '', first = '', second, third = '', after = ''] = match
  const word = bare(before + after)
  if ((word && !weekdays.has(word)) || (first.length !== 4 && third.length !== 4)) return undefined
  return {
    line,
    text: text.trim(),
    numbers: [Number(first), Number(second), Number(third)],
    weekday: weekdays.get(word),
  }
}

function read({ numbers: [first, second, third], weekday }: DateLine, order: DateOrder): string | undefined {
  const yearFirst = first > 31
  const [written, month, day] = yearFirst
    ? [first, second, third]
    : order === 'day-first'
      ? [third, second, first]
      : [third, first, second]
  const date = new Date(Date.UTC(written > 2400 ? written - BUDDHIST_OFFSET : written, month - 1, day))
  const fits = yearFirst || weekday === undefined || weekday === date.getUTCDay()
  return fits && date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined
}

/** Each line's day, as `2026-03-05`. One order of day and month must fit the whole file. */
export function settleDates(lines: readonly DateLine[], given: DateOrder | undefined): string[] {
  const isThai = lines.some(({ text }) => /\p{sc=Thai}/u.test(text))
  const orders: DateOrder[] = given ? [given] : isThai ? ['day-first'] : ['day-first', 'month-first']
  const readings = orders.map((order) => lines.map((line) => read(line, order)))
  const [one, other] = readings.filter((days): days is string[] => !days.includes(undefined))
  const fault = one
    ? other && lines.find((_, index) => one[index] !== other[index])
    : lines[Math.max(...readings.map((days) => days.indexOf(undefined)))]
  if (fault) throw new Problem((one ? problems.ambiguous : problems.badDate)(fault.line, fault.text))
  return one ?? []
}

const PERIOD = '(?:[ap]\\.?m\\.?|上午|下午|午前|午後|오전|오후)'
const TIME = new RegExp(`^(?:(${PERIOD}) ?)?(\\d{1,2}):([0-5]\\d)(?::[0-5]\\d)?(?: ?(${PERIOD}))?([\\t ])`, 'i')

/** A line that begins with a time: that time on the 24-hour clock, and what follows its separator. */
export function timeOf(line: string): { time: string; tabbed: boolean; rest: string } | undefined {
  const [head, before, hours, minutes, after, separator] = TIME.exec(line) ?? []
  if (!head || Number(hours) > 23) return undefined
  const period = before ?? after
  const hour = period ? (Number(hours) % 12) + (/^p|下午|午後|오후/i.test(period) ? 12 : 0) : Number(hours)
  return {
    time: `${String(hour).padStart(2, '0')}:${minutes}`,
    tabbed: separator === '\t',
    rest: line.slice(head.length),
  }
}
