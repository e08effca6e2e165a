import type { Platform } from '../../core/channel.ts'
import { digest } from '../../core/paths.ts'
import { loginOf, saveCursor } from './cursor.ts'
import { type Settings, settings } from './settings.ts'

export const wechat: Platform<Settings> = {
  id: 'wechat',
  settings,
  /** A bot is one person's private chat, and scanning again can change both its id and its token. */
  identify({ botId, token, userId, owners, members }) {
    const [listed, ...others] = new Set([...owners, ...members])
    const user = userId ?? (others.length === 0 ? listed : undefined)
    return [botId && `bot:${botId}`, `token:${digest(JSON.stringify(token))}`, user && `user:${user}`].filter(
      (id): id is string => Boolean(id),
    )
  },
  resumeAt({ apiUrl, token }, state, cursor) {
    if (typeof token === 'string') saveCursor(state, loginOf(apiUrl, token), cursor)
  },
  open: async (account, env) => (await import('./channel.ts')).openWeChat(account, env),
  async *login(env) {
    return yield* (await import('./login.ts')).login(env)
  },
}
