import type { Bot } from '../bot.ts'
import type { TurnEnd } from '../harness.ts'
import { onceThereIsRoom } from '../room.ts'
import { listenerOf } from '../targets.ts'
import { outcomeOf } from './outcome.ts'

function deliver(bot: Bot, dshId: string, end: TurnEnd): void {
  const { chats, config, conversations } = bot
  const session = chats.byDshId(dshId)
  const chat = session && !session.removed && listenerOf(bot, dshId)
  if (!chat || end.kind === 'cancelled' || end.kind === 'cut-off' || end.kind === 'blocked') return
  const { reason, texts } = outcomeOf(end, '', config.settings.texts, chats.languageOf(chat))
  if (reason !== 'empty') for (const text of texts) conversations.say(chat, text, {}, session)
}

/** Passes on what an agent says when its background work wakes it, which answers no message. */
export function deliverFollowUps(bot: Bot): void {
  const { harness, tasks, store } = bot
  harness.onFollowUp((dshId, end) =>
    tasks.run('follow-up', () => onceThereIsRoom(tasks, () => store.transaction(() => deliver(bot, dshId, end)))),
  )
}
