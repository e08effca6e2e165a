import * as z from 'zod'
import { path, type Section, secret, url, word } from '../../core/config/schema.ts'

const schema = z
  .strictObject({
    mode: z
      .enum(['off', 'quick', 'named'])
      .default('off')
      .describe('A Cloudflare tunnel to the webhook port. None runs while `webhook.publicUrl` is set.'),
    hostname: word.optional().describe("A named tunnel's address, in a zone of your Cloudflare account."),
    apiToken: secret.optional().describe('For a named tunnel: a token with Tunnel Edit, DNS Edit and Zone Read.'),
    protocol: z.enum(['auto', 'http2']).default('auto').describe('`http2` is for networks that block UDP.'),
    cloudflared: path.optional().describe('The path of the program. Otherwise it is found on PATH, or downloaded.'),
    setWebhook: z
      .boolean()
      .default(true)
      .describe("Set and test the platforms' webhook URL whenever the public address is ready or changes."),
    apiUrl: url.default('https://api.cloudflare.com/client/v4').describe("Cloudflare's API."),
    releaseUrl: url
      .default('https://api.github.com/repos/cloudflare/cloudflared/releases/latest')
      .describe('The release to download.'),
  })
  .prefault({})

export type Settings = z.output<typeof schema>
export const settings: Section<Settings> = { key: 'tunnel', schema }
