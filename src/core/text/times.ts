import { normalized } from './words.ts'

export interface TimeOfDay {
  hour: number
  minute: number
}

type Period = 'morning' | 'noon' | 'afternoon' | 'night'

const PERIODS: [Period, RegExp][] = [
  ['morning', /上午|早上|早晨|清晨|凌晨|午前|朝|早|오전|아침|새벽|a\.?m\.?/],
  ['noon', /中午|正午|昼|낮/],
  ['afternoon', /下午|傍晚|午後|午后|夕方|오후|저녁|p\.?m\.?/],
  ['night', /晚上|晚間|晚间|夜里|夜裡|半夜|深夜|夜|晚|밤/],
]

const CLOCK = /^(\d{1,2})(?:[:.](\d{2})|[點点時时시](?:(\d{1,2})[分분]?|([半반])|[整鐘钟])?)?$/
const DIGITS = '零一二三四五六七八九'

function arabic(text: string): string {
  return text
    .replace(/[兩两]/g, '二')
    .replace(/〇/g, '零')
    .replace(/[零一二三四五六七八九]/g, (digit) => String(DIGITS.indexOf(digit)))
    .replace(/(\d?)十(\d?)/g, (_all, tens: string, ones: string) => `${tens || 1}${ones || 0}`)
}

function hourIn(period: Period | undefined, hour: number): number | undefined {
  if (period === undefined) return hour
  if (hour > 12) return period === 'morning' ? undefined : hour
  if (period === 'morning') return hour % 12
  if (period === 'afternoon') return (hour % 12) + 12
  if (period === 'noon') return hour < 6 ? hour + 12 : hour
  // "Twelve at night" and "two at night" are past midnight.
  return hour % 12 < 5 ? hour % 12 : hour + 12
}

/** Reads a time of day as people type it: `7:05`, `０７：０５`, `下午3點`, `七点半`, `3pm`, `오후 3시`. A bare number is not one. */
export function parseTimeOfDay(text: string): TimeOfDay | undefined {
  const typed = arabic(normalized(text).toLowerCase().trim())
  if (/\d\s+\d/.test(typed)) return undefined
  const compact = typed.replace(/\s+/g, '')
  if (compact === 'noon' || compact === '中午' || compact === '正午') return { hour: 12, minute: 0 }
  if (compact === 'midnight') return { hour: 0, minute: 0 }
  const [period, word] = PERIODS.find(([, pattern]) => pattern.test(compact)) ?? []
  const clock = word ? compact.replace(word, '') : compact
  const match = CLOCK.exec(clock)
  if (!match || (!period && /^\d+$/.test(clock))) return undefined
  const hour = hourIn(period, Number(match[1]))
  const minute = match[4] ? 30 : Number(match[2] ?? match[3] ?? 0)
  return hour !== undefined && hour < 24 && minute < 60 ? { hour, minute } : undefined
}
