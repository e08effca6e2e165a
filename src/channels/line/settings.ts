import * as z from 'zod'
import { accountSchema, id, token, url, whole } from '../../core/config/schema.ts'

import { strings } from './strings.ts'

export const API_URL = 'https://api.line.me'
export const DATA_API_URL = 'https://api-data.line.me'

export const settings = accountSchema
  .extend({
    channelId: id.optional().describe('With the secret, it gets access tokens. Required unless `accessToken` is set.'),
    channelSecret: token.describe('Checks that each webhook came from LINE.'),
    accessToken: token.optional().describe('A token pasted from the console, used in place of issued ones.'),
    apiUrl: url.default(API_URL).describe('The Messaging API.'),
    dataApiUrl: url.default(DATA_API_URL).describe("LINE's content host."),
    pushReservePercent: whole(0, 100).default(10).describe('The share of the monthly push quota that is never spent.'),
    loadingAnimation: z.boolean().default(true).describe('Whether a direct chat shows that an answer is coming.'),
    replyChance: accountSchema.shape.replyChance
      .unwrap()
      .default(15)
      .describe('As on every account, with another default.'),
    answerQuotes: accountSchema.shape.answerQuotes
      .unwrap()
      .default(true)
      .describe('As on every account, with another default.'),
  })
  .refine(({ channelId, accessToken }) => channelId || accessToken, {
    path: ['channelId'],
    params: { text: strings.needsChannelId },
  })
export type Settings = z.output<typeof settings>
