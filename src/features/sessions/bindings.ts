import { isDeepStrictEqual } from 'node:util'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { path, rule, type Section, word } from '../../core/config/schema.ts'
import { explain } from '../../core/i18n.ts'
import { Turnstile } from '../../core/queues.ts'
import { State } from '../../core/store/state.ts'
import { chatsFor } from '../../core/targets.ts'
import { literal } from '../../core/text/parse.ts'
import type { Binder } from './binder.ts'
import { strings } from './strings.ts'

const binding = z
  .strictObject({ session: word.optional(), workspace: path.optional(), name: word.optional() })
  .refine(
    ({ session, workspace, name }) => (session ? !workspace && !name : workspace),
    rule(strings.sessionOrWorkspace),
  )
type Binding = z.output<typeof binding>

export const bindings: Section<Record<string, Binding>> = {
  key: 'bindings',
  schema: z
    .record(z.string(), binding)
    .default({})
    .describe(
      "By an owner's id, the `session` or the `workspace` that their chat is put in. See [Sessions](sessions.md).",
    ),
}

/** What became of an entry, as it was written then. */
interface Outcome {
  readonly wanted: Binding
  readonly isApplied: boolean
}

/** Applies each entry once, so that a chat which has gone elsewhere since stays there through a restart. */
export function applyBindings(bot: Bot, binder: Binder): void {
  const { store, config, events, tasks, log, people, accounts } = bot
  const state = new State(store, 'bindings')
  const turnstile = new Turnstile()

  /** One that fails is tried at every reading of the settings, and an owner is told the first time. */
  async function apply(to: string, wanted: Binding, earlier: Outcome | undefined): Promise<Outcome> {
    const same = isDeepStrictEqual(earlier?.wanted, wanted) ? earlier : undefined
    if (same?.isApplied) return same
    try {
      for (const chat of chatsFor(bot, to)) await binder.bind(chat, wanted)
      return { wanted, isApplied: true }
    } catch (error) {
      log.error(`bindings.${to} was not applied`, error)
      if (!same) people.tellOwner(0, strings.notBound(literal(to), explain(error)))
      return { wanted, isApplied: false }
    }
  }

  async function applyAll(): Promise<void> {
    const earlier = new Map(state.get<[string, Outcome][]>('outcomes'))
    const written = Object.entries(config.section(bindings))
    if (earlier.size + written.length === 0) return
    const mistyped = [...earlier].filter(([to]) => config.isInDoubt(bindings.key, to))
    const outcomes = written.map(async ([to, wanted]) => [to, await apply(to, wanted, earlier.get(to))])
    state.set('outcomes', [...mistyped, ...(await Promise.all(outcomes))])
  }

  events.on('config', () => {
    const applied = turnstile.pass(tasks.signal, applyAll)
    // What was said while the bot was away arrives at once, and would begin a session of its own.
    accounts.openAfter(applied)
    tasks.run('binding chats', () => applied)
  })
}
