import * as z from 'zod'
import { accountSchema, id, token, url } from '../../core/config/schema.ts'

export const API_URL = 'https://ilinkai.weixin.qq.com'
export const CLIENT_VERSION = '2.4.9'

export const settings = accountSchema.extend({
  token: token.describe('The bot token. `dsh-parley login wechat` writes it.'),
  botId: id.optional().describe("The bot's id. The login writes it."),
  userId: id.optional().describe('Who scanned the code. The login writes it, and history follows it to a new bot.'),
  apiUrl: url.default(API_URL).describe('The iLink API.'),
  cdnUrl: url.default('https://novac2c.cdn.weixin.qq.com/c2c').describe("iLink's media host."),
  markdown: z
    .enum(['native', 'flat'])
    .default('native')
    .describe('`flat` is for older apps: 【headings】, indented code, plain tables and no emphasis.'),
  clientVersion: z
    .string()
    .regex(/^\d+\.\d+\.\d+$/)
    .default(CLIENT_VERSION)
    .describe("The version of Tencent's client to speak as. Raise it if Tencent retires this one."),
})
export type Settings = z.output<typeof settings>
