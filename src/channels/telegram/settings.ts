import type * as z from 'zod'
import { accountSchema, token, url } from '../../core/config/schema.ts'

export const settings = accountSchema.extend({
  token: token.describe('The bot token from @BotFather.'),
  apiUrl: url.default('https://api.telegram.org').describe('The Bot API, or a Bot API server of your own.'),
})
export type Settings = z.output<typeof settings>
