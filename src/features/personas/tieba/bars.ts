import * as z from 'zod'
import type { Bot } from '../../../core/bot.ts'
import { openForEdit, readRecord, recordPath } from './files.ts'

const MEME_BARS = ['弱智吧', '抽象吧', '搞笑吧', '梗吧']
const MIN_LIKES = 30

const names = z.array(z.string()).optional()
const quote = z.object({ text: z.string(), likes: z.coerce.number() })
const library = z.record(z.string(), z.object({ samples: z.array(z.unknown()) }).catch({ samples: [] }))

const stem = (bar: string): string => bar.trim().replace(/吧$/, '')

/** Adds the meme bars to the lists that dsh-tieba-dive browses. */
export function addMemeBars(bot: Bot): { added: string[]; backup: string | null } {
  const file = openForEdit(bot, recordPath(bot, 'config.json'), z.object({ bars: names, barPool: names }))
  file.value.bars ??= []
  const added = new Set<string>()
  for (const list of [file.value.bars, file.value.barPool]) {
    for (const bar of MEME_BARS) {
      if (!list || list.some((listed) => stem(listed) === stem(bar))) continue
      list.push(bar)
      added.add(bar)
    }
  }
  return { added: [...added], backup: added.size > 0 ? file.save('tieba-config.json') : null }
}

/** Well-liked replies that are not a picture or a link, the best first. They are strangers' text. */
export async function readQuotes(bot: Bot): Promise<string[]> {
  return Object.values((await readRecord(bot, 'style-lib.json', library)) ?? {})
    .flatMap(({ samples }) => samples.flatMap((sample) => quote.safeParse(sample).data ?? []))
    .filter(({ text, likes }) => likes >= MIN_LIKES && !/^\s*(\[|https?:|image_emoticon)/i.test(text))
    .sort((a, b) => b.likes - a.likes)
    .map(({ text }) => text)
}
