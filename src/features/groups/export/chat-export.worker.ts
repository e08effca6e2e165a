import { readFile } from 'node:fs/promises'
import { type Localized, Problem } from '../../../core/i18n.ts'
import { snippet } from '../../../core/text/words.ts'
import { serveWorker } from '../../../core/worker.ts'
import type { DateOrder } from './dates.ts'
import { parseExport } from './parse.ts'
import { sample } from './sample.ts'

export interface Order {
  /** A path, or the bytes. */
  readonly file: string | Uint8Array
  readonly dateOrder: DateOrder | undefined
  readonly stretches: number
  readonly stretchBytes: number
}

export interface Outline {
  readonly title: string | null
  readonly messageCount: number
  readonly noticeCount: number
  /** Those who said the most, and how many messages each. */
  readonly speakers: Record<string, number>
}

export type Reading = { readonly outline: Outline; readonly stretches: string[][] } | { readonly problem: Localized }

const MAX_SPEAKERS = 500

serveWorker<Order, Reading>(async ({ file, dateOrder, stretches, stretchBytes }) => {
  try {
    const { title, messages, noticeCount } = parseExport(
      typeof file === 'string' ? await readFile(file) : file,
      dateOrder,
    )
    const counts = [...Map.groupBy(messages, ({ speaker }) => speaker)].map(
      ([name, own]) => [snippet(name, 40), own.length] as const,
    )
    const speakers = Object.fromEntries(counts.sort((a, b) => b[1] - a[1]).slice(0, MAX_SPEAKERS))
    return {
      outline: { title, messageCount: messages.length, noticeCount, speakers },
      stretches: sample(messages, stretches, stretchBytes),
    }
  } catch (error) {
    if (error instanceof Problem) return { problem: error.text }
    throw error
  }
})
