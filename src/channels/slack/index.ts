import type { Platform } from '../../core/channel.ts'
import { digest } from '../../core/paths.ts'
import { appIdIn, type Settings, settings } from './settings.ts'

export const slack: Platform<Settings> = {
  id: 'slack',
  settings,
  identify({ appToken, botToken }) {
    const app = typeof appToken === 'string' && appIdIn(appToken)
    const tokens = [appToken, botToken].map((token) => `token:${digest(JSON.stringify(token))}`)
    return app ? [`app:${app}`, ...tokens] : tokens
  },
  open: async (account, env) => (await import('./channel.ts')).openSlack(account, env),
  async *login(env) {
    return yield* (await import('./login.ts')).login(env)
  },
}
