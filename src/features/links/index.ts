import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { linkSettings } from '../../core/network/settings.ts'
import { startOf } from '../../core/text/words.ts'
import type { LinksStatus } from './methods.ts'
import { browserOf, Visitor } from './visit.ts'

/** Pages are long, and mostly their start is enough. */
const PART = 12_000
const MAX_KEPT = 8

/** Reads web pages as clean text. */
export const links: Feature = {
  settings: [linkSettings],
  start(bot) {
    const visitor = new Visitor(bot)
    /** Long pages by session and address, so that reading on continues the same text. */
    const kept = new Map<string, string>()

    bot.harness.addTool({
      name: 'parley_link',
      description: 'Read a web page as text, or save a file from the web. Set scripts if content seems missing.',
      parameters: z.object({ url: z.string(), offset: z.number().optional(), scripts: z.boolean().optional() }),
      reaches: ['chat', 'sandbox', 'host'],
      repeatable: true,
      async run({ url: written, offset = 0, scripts = false }, call) {
        const url = written.trim().replace(/^(?![a-z][\w+-]*:(?!\d))/i, 'https://')
        const key = `${call.session} ${url}`
        const from = Math.max(0, Math.floor(offset))
        const text = (from > 0 && kept.get(key)) || (await visitor.read({ url, scripts, ...call }))
        const part = startOf(text.slice(from), PART).toWellFormed()
        if (text.length <= from + PART) return part || '[The page ends before that offset.]'
        if (!kept.has(key)) bot.clock.after(10 * MINUTE, () => kept.delete(key))
        kept.set(key, text)
        for (const old of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(old)
        return `${part}\n[More follows at offset ${from + part.length}.]`
      },
    })

    bot.methods.add('links.status', z.unknown(), (): LinksStatus => ({ browser: browserOf(bot) ?? null }))
  },
}
