import type { Bot } from '../../core/bot.ts'
import { viewOf } from '../../core/session-view.ts'
import { db } from '../../core/store/store.ts'
import { addressOf, isAdmitted } from '../../core/targets.ts'
import type { SessionEntry, SessionMap } from './api.d.ts'

export function sessionMap(bot: Bot): SessionMap {
  const { store, chats, people, reaches } = bot
  const kept = db.selectFrom('sessions').selectAll().where('removed', '=', 0).orderBy('id')
  const byChat = Map.groupBy(store.all(kept), ({ chat_id }) => chat_id)
  const listed = [...byChat]
    .map(([id, sessions]) => ({ chat: chats.get(id), sessions }))
    .filter(({ chat }) => !chat.thread && isAdmitted(bot, chat))
  const byId = Map.groupBy(listed, ({ chat }) => chat.remote_id)
  return Object.fromEntries(
    listed.map(({ chat, sessions }) => {
      const reach = reaches.of(people.get(chat.contact_id))
      const entries = sessions.map(viewOf).map(
        ({ id, name, provider, model, createdAt, lastActiveAt }): SessionEntry => ({
          id,
          name,
          provider,
          model,
          createdAt,
          lastActiveAt,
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
