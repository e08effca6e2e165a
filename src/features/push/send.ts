import type { Bot } from '../../core/bot.ts'
import { Problem } from '../../core/i18n.ts'
import { deliveriesOf, postTracked } from '../../core/outbox/deliveries.ts'
import { chatsFor } from '../../core/targets.ts'
import type { DeliveryState, PushResult } from './api.d.ts'
import { strings } from './strings.ts'

/** Stores the text for each chat, then waits a while to be able to say what became of it. */
export async function send(bot: Bot, to: string, text: string): Promise<PushResult> {
  const { store, config } = bot
  const { textLength } = config.settings.limits
  if (!to.trim() || !text.trim()) throw new Problem(strings.incomplete)
  if (text.length > textLength) throw new Problem(strings.tooLong(textLength))
  const posted = store.transaction(() => chatsFor(bot, to).map((chat) => postTracked(bot, chat, text.toWellFormed())))
  const looks = await deliveriesOf(bot, posted)
  const count = (wanted: DeliveryState): number => looks.filter(({ state }) => state === wanted).length
  return {
    sent: count('sent'),
    held: count('held'),
    uncertain: count('uncertain'),
    failed: count('failed'),
    targets: posted.map(({ chat }) => chat.remote_id),
    deliveries: looks,
  }
}
