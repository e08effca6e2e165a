import type { Platform } from '../../core/channel.ts'
import { digest } from '../../core/paths.ts'
import { type Settings, settings } from './settings.ts'

export const telegram: Platform<Settings> = {
  id: 'telegram',
  settings,
  /** A token begins with its bot's id, which stays the same when the token is revoked. */
  identify({ token }) {
    const botId = typeof token === 'string' && /^\d+(?=:)/.exec(token)?.[0]
    return [botId ? `bot:${botId}` : `token:${digest(JSON.stringify(token))}`]
  },
  open: async (account, env) => (await import('./channel.ts')).openTelegram(account, env),
  async *login(env) {
    return yield* (await import('./login.ts')).login(env)
  },
}
