import type { Bot } from '../../core/bot.ts'
import { db } from '../../core/store/store.ts'
import { addressOf, isAdmitted } from '../../core/targets.ts'
import type { SessionEntry, SessionMap } from './api.d.ts'

export function sessionMap(bot: Bot): SessionMap {
  const { store, chats, people, reaches } = bot
  const used = store.all(
    db
      .selectFrom('messages')
      .select((row) => ['session_id', row.fn.max('received_at').as('at')])
      .groupBy('session_id'),
  )
  const lastUse = new Map(used.map(({ session_id, at }) => [session_id, at]))
  const byChat = Map.groupBy(store.all(db.selectFrom('sessions').selectAll().orderBy('id')), ({ chat_id }) => chat_id)
  const listed = [...byChat]
    .map(([id, sessions]) => ({ chat: chats.get(id), sessions }))
    .filter(({ chat }) => !chat.thread && isAdmitted(bot, chat))
  const byId = Map.groupBy(listed, ({ chat }) => chat.remote_id)
  return Object.fromEntries(
    listed.map(({ chat, sessions }) => {
      const reach = reaches.of(people.get(chat.contact_id))
      const entries = sessions.map(
        ({ id, dsh_id, created_at }, index): SessionEntry => ({
          id: dsh_id,
          name: `#${index + 1}`,
          provider: null,
          model: null,
          createdAt: new Date(created_at).toISOString(),
          lastActiveAt: new Date(lastUse.get(id) ?? created_at).toISOString(),
        }),
      )
      const active = sessions.find((session) => session.active && session.reach === reach)?.dsh_id ?? ''
      return [
        byId.get(chat.remote_id)?.length === 1 ? chat.remote_id : addressOf(bot, chat),
        { active, sessions: entries },
      ]
    }),
  )
}
