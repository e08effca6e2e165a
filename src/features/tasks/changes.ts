import { digest } from '../../core/paths.ts'
import { snippet } from '../../core/text/words.ts'

const MAX_KEPT = 100_000
const MAX_LINES = 12

/** What is stored of a reading. Past a size, only enough to notice a change. */
export function keep(text: string): string {
  const kept = text.length > MAX_KEPT ? `${text.slice(0, MAX_KEPT)}\n… ${digest(text)}` : text
  return kept.toWellFormed().replaceAll('\0', '')
}

function only(lines: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>()
  for (const line of others) left.set(line, (left.get(line) ?? 0) + 1)
  return lines.filter((line) => {
    const count = left.get(line) ?? 0
    left.set(line, count - 1)
    return count <= 0
  })
}

function excerpt(sign: string, lines: readonly string[]): string[] {
  const shown = lines.slice(0, MAX_LINES).map((line) => `${sign} ${snippet(line, 200)}`)
  return lines.length > MAX_LINES ? [...shown, `${sign} … (${lines.length - MAX_LINES})`] : shown
}

/** The lines that went and came. If they only changed places, the first lines as they are now. */
export function changesBetween(before: string, after: string): string {
  const [old, now] = [before.split('\n'), after.split('\n')]
  const lines = [...excerpt('-', only(old, now)), ...excerpt('+', only(now, old))]
  return (lines.length > 0 ? lines : excerpt('=', now)).join('\n')
}
