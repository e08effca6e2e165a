import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { word } from '../../core/config/schema.ts'
import type { ModelChoice, ModelOffer } from '../../core/desk.ts'
import { Problem } from '../../core/i18n.ts'
import { choose } from './choose.ts'
import { strings } from './strings.ts'

/** `session` is dsh's id. A null `choice` is the default. */
const setting = z.object({
  session: word,
  choice: z.object({ provider: word, model: word, reasoningEffort: word.exactOptional() }).nullable(),
})

export interface ModelMethods {
  'models.list': { input: undefined; output: { models: ModelOffer[]; default: ModelChoice | null } }
  'models.set': { input: z.input<typeof setting>; output: ModelChoice }
}

export function addMethods(bot: Bot): void {
  const { methods, harness, chats } = bot
  methods.add('models.list', z.unknown(), async () => ({
    models: await harness.desk.models(),
    default: harness.desk.defaultModel() ?? null,
  }))
  methods.add('models.set', setting, ({ session: id, choice }) => {
    const session = chats.byDshId(id)
    if (!session) throw new Problem(strings.noSession)
    return choose(bot, session, choice ?? undefined)
  })
}
