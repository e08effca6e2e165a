import { Problem } from '../../../core/i18n.ts'
import { decodeFile } from '../../../core/text/decode.ts'
import { normalized } from '../../../core/text/words.ts'
import { type DateLine, type DateOrder, dateLineOf, settleDates, timeOf } from './dates.ts'
import { namesOf } from './names.ts'
import { problems } from './problems.ts'

export interface Said {
  /** Wall-clock time, as `2026-03-05T09:46`. */
  readonly at: string
  readonly speaker: string
  readonly text: string
}

export interface ChatExport {
  readonly title: string | null
  readonly messages: Said[]
  readonly noticeCount: number
}

interface Entry {
  readonly day: number
  readonly time: string
  /** None for a notice, and none as yet where only a space follows it. */
  readonly speaker: string
  text: string
}

const TITLES = [
  /^Chat history (?:with|in) (.+)$/i,
  /^[與与]?(.+)的(?:聊天記錄|聊天紀錄|聊天记录)$/,
  /^(.+?)と?のトーク履歴$/,
  /^ประวัติการแชท(?:กับ|ในกลุ่ม|ของ) ?(.+)$/,
  /^(.+?)(?:님과의|의) 대화$/,
]
const HEADER_LINES = 20

function linesOf(bytes: Uint8Array): string[] {
  let text: string
  try {
    text = decodeFile(bytes)
  } catch {
    throw new Problem(problems.notText)
  }
  const lines = normalized(text, 'NFC')
    .replace(/[\u2066-\u2069\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .split(/\r{0,2}\n|\r/)
  const isDoubleSpaced = lines.length > 4 && lines.every((line, index) => index % 2 === 0 || line === '')
  return isDoubleSpaced ? lines.filter((_, index) => index % 2 === 0) : lines
}

function titleOf(header: readonly string[]): string | null {
  const lines = header.map((line) =>
    line
      .trim()
      .replace(/^\[LINE\] ?/, '')
      .slice(0, 200),
  )
  const [title] = lines.flatMap((line) => TITLES.flatMap((pattern) => pattern.exec(line)?.[1] ?? []))
  return title?.trim().replace(/^[「"](.*)[」"]$/, '$1') ?? null
}

/** A text of several lines inside quotes, in which every quote of its own is doubled. */
function unwrap(lines: readonly string[], start: number, first: string): { text: string; end: number } | undefined {
  const parts: string[] = []
  for (let end = start; end < lines.length; end++) {
    const part = end === start ? first.slice(1) : (lines[end] ?? '')
    parts.push(part)
    const single = part.replaceAll('""', '').trimEnd()
    if (!single.includes('"')) continue
    if (end === start || single.indexOf('"') !== single.length - 1) return undefined
    // All that this line's own message has is an opening quote, so the first one was a stray.
    if (/^[^\t]*\t"+$/.test(timeOf(part.trimEnd())?.rest ?? '')) return undefined
    return { text: parts.join('\n').trimEnd().slice(0, -1).replaceAll('""', '"'), end }
  }
  return undefined
}

/** A date with no weekday may be somebody's words, unless it stands where a date line would. */
function dayAt(lines: readonly string[], index: number): DateLine | undefined {
  const date = dateLineOf(lines[index] ?? '', index + 1)
  if (!date || date.weekday !== undefined) return date
  return !lines[index - 1]?.trim() && timeOf(lines[index + 1] ?? '') ? date : undefined
}

/** `lean` is how far the shapes speak for the layout that wraps long texts in quotes. */
function scan(lines: readonly string[], from: number, tabbed: boolean, wraps: boolean) {
  const dates: DateLine[] = []
  const entries: Entry[] = []
  let open: Entry | undefined
  let lean = 0
  for (let index = from; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const timed = timeOf(line)
    const date = timed ? undefined : dayAt(lines, index)
    if (date) {
      dates.push(date)
      open = undefined
    } else if (timed?.tabbed === tabbed) {
      const tab = tabbed ? timed.rest.indexOf('\t') : -1
      const text = timed.rest.slice(tab + 1)
      const wrapped = wraps && text.startsWith('"') ? unwrap(lines, index, text) : undefined
      open = {
        day: dates.length - 1,
        time: timed.time,
        speaker: timed.rest.slice(0, Math.max(tab, 0)).trim(),
        text: wrapped?.text ?? text,
      }
      entries.push(open)
      // Two stray quotes, messages apart, look just like one wrapped text, so such a text proves nothing.
      const isSure = wrapped && !lines.slice(index + 1, wrapped.end + 1).some((inner) => timeOf(inner)?.tabbed)
      lean += isSure || tab === 0 ? 1 : tab < 0 ? -1 : 0
      index = wrapped?.end ?? index
    } else if (open) {
      open.text += `\n${line}`
      if (line.trim()) lean--
    }
  }
  return { dates, entries, lean }
}

/** Reads the text file that LINE exports. The layout is told by its shape, as nothing in the file names it. */
export function parseExport(bytes: Uint8Array, order?: DateOrder): ChatExport {
  const lines = linesOf(bytes)
  const from = lines.findIndex((_, index) => dayAt(lines, index))
  const header = lines.slice(0, Math.max(from, 0)).filter((line) => line.trim())
  const first = from < 0 ? undefined : lines.find((line, index) => index > from && line.trim() && !dayAt(lines, index))
  const tabbed = timeOf(first ?? '')?.tabbed
  if (tabbed === undefined || header.length > HEADER_LINES || header.some((line) => timeOf(line)))
    throw new Problem(problems.foreign)
  const attempt = scan(lines, from, tabbed, tabbed)
  const { dates, entries } = tabbed && attempt.lean <= 0 ? scan(lines, from, tabbed, false) : attempt
  const days = settleDates(dates, order)
  const names = tabbed ? [] : namesOf(entries.map(({ text }) => text.split('\n', 1)[0] ?? ''))
  const messages = entries.flatMap(({ day, time, speaker, text }, index) => {
    const name = names[index]
    const words = (name ? text.slice(name.length + 1) : text)
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n')
      .trimEnd()
    const who = name && words ? name : speaker
    return who ? { at: `${days[day]}T${time}`, speaker: who, text: words } : []
  })
  if (messages.length === 0) throw new Problem(problems.foreign)
  return { title: titleOf(header), messages, noticeCount: entries.length - messages.length }
}
