import type * as z from 'zod'
import { accountSchema, token, url } from '../../core/config/schema.ts'

export const API_URL = 'https://slack.com/api'

export const settings = accountSchema.extend({
  botToken: token.describe('The Bot User OAuth Token, `xoxb-...`.'),
  appToken: token.describe('An app-level token with `connections:write`, `xapp-...`. It opens the socket.'),
  apiUrl: url.default(API_URL).describe('The Web API.'),
})
export type Settings = z.output<typeof settings>

/** The app's id is part of its app-level tokens. */
export const appIdIn = (appToken: string): string | undefined => /^xapp-\d+-(A[A-Z\d]+)-/.exec(appToken)?.[1]
