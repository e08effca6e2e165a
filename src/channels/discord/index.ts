import type { Platform } from '../../core/channel.ts'
import { digest } from '../../core/paths.ts'
import { type Settings, settings } from './settings.ts'

export const discord: Platform<Settings> = {
  id: 'discord',
  settings,
  identify({ token }) {
    // A token begins with the bot's id in base64, which a reset leaves as it is.
    const bot = typeof token === 'string' ? Buffer.from(token.split('.')[0] ?? '', 'base64').toString() : ''
    return [...(/^\d{17,20}$/.test(bot) ? [`bot:${bot}`] : []), `token:${digest(JSON.stringify(token))}`]
  },
  open: async (account, env) => (await import('./channel.ts')).openDiscord(account, env),
  async *login(env) {
    return yield* (await import('./login.ts')).login(env)
  },
}
