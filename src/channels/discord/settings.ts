import type * as z from 'zod'
import { accountSchema, token, url } from '../../core/config/schema.ts'

export const API_URL = 'https://discord.com/api'

export const settings = accountSchema.extend({
  token: token.describe("The bot's token, from the Bot page of the Discord Developer Portal."),
  apiUrl: url.default(API_URL).describe("Discord's API, without the version."),
})
export type Settings = z.output<typeof settings>
