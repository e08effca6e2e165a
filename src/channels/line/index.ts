import type { Platform } from '../../core/channel.ts'
import { digest } from '../../core/paths.ts'
import { type Settings, settings } from './settings.ts'

export const line: Platform<Settings> = {
  id: 'line',
  settings,
  identify: ({ channelId, channelSecret }) => [
    ...(channelId ? [`channel:${channelId}`] : []),
    `secret:${digest(JSON.stringify(channelSecret))}`,
  ],
  open: async (account, env) => (await import('./channel.ts')).openLine(account, env),
  async *login(env) {
    return yield* (await import('./login.ts')).login(env)
  },
}
