import { createServer, type IncomingMessage, type Server } from 'node:http'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { secret, whole } from '../../core/config/schema.ts'
import { close, listen, readBody } from '../../core/http.ts'
import { describe, type Localized, Problem } from '../../core/i18n.ts'
import { digest } from '../../core/paths.ts'
import { Queues } from '../../core/queues.ts'
import { sendInput } from './methods.ts'
import { send } from './send.ts'
import { strings } from './strings.ts'

const MAX_BODY = 1024 * 1024
const PATH = /^\/(?:parley|weixin)\/send\/?(?:\?|$)/
const STATUS_PATH = /^\/(?:parley|wechat)\/status\/?(?:\?|$)/

export const section = {
  key: 'push',
  schema: z
    .strictObject({
      token: secret.optional().describe('The bearer token for `POST /parley/send`. Without one, nothing listens.'),
      port: whole(1, 65_535).default(8792).describe('The loopback port of `POST /parley/send`.'),
    })
    .prefault({}),
}

/** A listener of its own: dsh's may face the network or be absent, and the webhooks' is made public. */
export class Route {
  readonly #bot: Bot
  #token = ''
  #listener: { port: number; server: Server } | undefined
  readonly #changes = new Queues<void>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /** Brings the listener in line with the settings, or closes it if the bot is stopping. */
  apply(): Promise<void> {
    const { log, config } = this.#bot
    return this.#changes.run(undefined, () =>
      this.#reconcile().catch(async (error: unknown) => {
        const problem = strings.routeOff(describe(error))
        log.warn(problem.en)
        console.error(`dsh-parley: ${problem[config.settings.language]}`)
        await this.#close()
      }),
    )
  }

  async #reconcile(): Promise<void> {
    const { config, accounts, tasks } = this.#bot
    const { token, port } = config.section(section)
    if (!token || tasks.signal.aborted) return this.#close()
    if (port === config.settings.webhook.port) throw new Error('push.port = webhook.port')
    this.#token = await accounts.reveal('push', 'token', token).catch(() => Promise.reject(new Error('push.token')))
    if (this.#listener?.port === port) return
    await this.#close()
    const server = createServer({ requestTimeout: 30_000 }, (request, response) =>
      tasks.run('POST /parley/send', async () => {
        try {
          const [status, body] = await this.#answer(request)
          request.resume()
          response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
        } catch (error) {
          response.destroy()
          if (request.complete) throw error
        }
      }),
    )
    await listen(server, { port, host: '127.0.0.1' })
    this.#listener = { port, server }
  }

  async #close(): Promise<void> {
    const server = this.#listener?.server
    this.#listener = undefined
    if (server) await close(server)
  }

  #status(): object {
    const { config, accounts } = this.#bot
    const states = config.accounts.map((entry) => ({ name: entry.name, state: accounts.healthOf(entry).state }))
    return { connected: states.some(({ state }) => state === 'receiving'), accounts: states }
  }

  async #answer(request: IncomingMessage): Promise<[number, object]> {
    const { language } = this.#bot.config.settings
    const refuse = (status: number, text: Localized): [number, object] => [status, { error: text[language] }]
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? ''
    if (digest(given) !== digest(this.#token)) return refuse(401, strings.badToken)
    if (request.method === 'GET' && STATUS_PATH.test(request.url ?? '')) return [200, this.#status()]
    if (request.method !== 'POST' || !PATH.test(request.url ?? '')) return refuse(404, strings.badRequest)
    const body = await readBody(request, MAX_BODY)
    if (!body) return refuse(413, strings.badRequest)
    try {
      const { to, text } = sendInput.parse(JSON.parse(body.toString()))
      return [200, await send(this.#bot, to, text)]
    } catch (error) {
      if (error instanceof Problem) return refuse(400, error.text)
      if (error instanceof SyntaxError || error instanceof z.ZodError) return refuse(400, strings.badRequest)
      throw error
    }
  }
}
