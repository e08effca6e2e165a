import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { url } from '../../core/config/schema.ts'
import { type Localized, Problem } from '../../core/i18n.ts'
import { getLocal } from '../../core/network/local.ts'
import { within } from '../../core/tasks.ts'
import { fold } from '../../core/text/words.ts'
import { command, strings } from './strings.ts'

const section = {
  key: 'light',
  schema: z.strictObject({ url: url.optional().describe('The address of an ESP32 light.') }).prefault({}),
}

/** By level. Each is also the device's path. */
const LEVELS = ['off', 'low', 'mid', 'high'] as const
const MODES = [...LEVELS, 'query'] as const
type Mode = (typeof MODES)[number]

const WORDS = new Map<string, Mode>([
  ...MODES.map((mode) => [mode, mode] as const),
  ...LEVELS.map((mode, level) => [String(level), mode] as const),
  ['on', 'high'],
  ['status', 'query'],
  ['', 'query'],
])

/** Some of the command's names say what to do. */
function modeOf(text: string, args: string): Mode | undefined {
  const [, on, level, off] = /\/(?:(开灯|開燈)(\d?)|(关灯|關燈))/.exec(fold(text)) ?? []
  return off ? 'off' : WORDS.get(level || fold(args) || (on ? 'on' : ''))
}

export const light: Feature = {
  settings: [section],
  start({ config, clock, tasks, commands, harness, chats, conversations, people, log }) {
    async function drive(mode: Mode, signal: AbortSignal): Promise<Localized> {
      const base = config.section(section).url
      if (!base) throw new Problem(strings.unset)
      const path = mode === 'query' ? 'gear' : mode
      const answer = await within(clock, 5 * SECOND, signal, (own) => getLocal(`${base}/${path}`, own)).catch(
        (error: unknown) => {
          log.warn('the light did not answer', error)
          throw new Problem(strings.failed)
        },
      )
      const level = mode === 'query' ? Number(/^\D*([0-3])\D*$/.exec(answer)?.[1]) : LEVELS.indexOf(mode)
      if (Number.isNaN(level)) throw new Problem(strings.failed)
      return level === 0 ? strings.off : strings.on(level)
    }

    commands.add(command, ({ message, args }) => {
      const mode = modeOf(message.text, args)
      return mode ? drive(mode, tasks.signal) : strings.usage
    })

    harness.addTool({
      name: 'parley_light',
      description: "Set or query the owner's light.",
      parameters: z.object({ mode: z.enum(MODES) }),
      reaches: ['host'],
      offered: () => Boolean(config.section(section).url),
      repeatable: true,
      async run({ mode }, { session, signal }) {
        const chat = chats.ofSession(session)
        const askers = chat?.kind === 'direct' ? [chat.contact_id] : conversations.askersIn(session)
        if (!chat || askers.length === 0 || askers.some((id) => people.roleOf(chat, id) !== 'owner'))
          throw new Error('Only an owner may use the light.')
        return (await drive(mode, signal)).en
      },
    })
  },
}
