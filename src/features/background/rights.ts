import type { Bot } from '../../core/bot.ts'
import { listenerOf } from '../../core/targets.ts'

/** Ends what goes on after a turn, when whoever asked for it loses the right to it. */
export function guardBackgroundWork(bot: Bot): void {
  const { harness, events, chats, accounts, conversations, tasks } = bot

  harness.background.track((dshId) => {
    const [session, asked] = [chats.byDshId(dshId), conversations.messagesIn(dshId)]
    if (!session || asked.length === 0) return undefined
    const chat = chats.get(session.chat_id)
    // An account that was switched off has not lost its rights.
    return () =>
      !accounts.get(chat.account_id) || asked.every((message) => conversations.isEntitled(chat, session, message))
  })
  events.on('rights', () =>
    tasks.run('ending background work', () => {
      for (const dshId of harness.background.endRevoked()) harness.interrupt(dshId)
    }),
  )

  // dsh also wakes a session with no job behind it, as for the next round of a goal.
  harness.meter({
    spent() {},
    allows({ session: dshId, attended }) {
      const session = attended ? undefined : chats.byDshId(dshId)
      if (!session || session.bound || !accounts.get(chats.get(session.chat_id).account_id)) return true
      return listenerOf(bot, dshId) !== undefined
    },
  })
}
