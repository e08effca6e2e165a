import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { describe, Problem } from '../../core/i18n.ts'
import { within } from '../../core/tasks.ts'
import { jokeSettings } from './settings.ts'
import { strings } from './strings.ts'

const MAX_BYTES = 2 * 1024 * 1024
const meme = z.object({ barrage: z.string() })

async function download(url: string, signal: AbortSignal): Promise<unknown> {
  const response = await fetch(url, { signal })
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    if (size > MAX_BYTES) throw new Error('the file is too large')
    chunks.push(chunk)
  }
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))
}

export async function fetchWanjiqi({ config, clock, tasks }: Bot): Promise<string[]> {
  const { wanjiqiUrl } = config.section(jokeSettings)
  try {
    const memes = await within(clock, 20 * SECOND, tasks.signal, (signal) => download(wanjiqiUrl, signal))
    if (!Array.isArray(memes)) throw new Error('the file is not a list')
    return memes.flatMap((entry) => meme.safeParse(entry).data?.barrage ?? [])
  } catch (error) {
    throw new Problem(strings.notFetched(describe(error)))
  }
}
