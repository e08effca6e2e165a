import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http'
import { SendError } from './channel.ts'
import { type Clock, MINUTE } from './clock.ts'
import type { Config } from './config/config.ts'
import { close, listen, readBody } from './http.ts'
import { describe, type Localized, Problem } from './i18n.ts'
import type { Log } from './log.ts'
import { PublicFiles } from './media/shelf.ts'
import type { Paths } from './paths.ts'

/** Returns the HTTP status. */
export type WebhookHandler = (body: Buffer, headers: IncomingHttpHeaders) => Promise<number>

/** How long files wait for a tunnel that is starting, or being started again. */
const TUNNEL_PATIENCE_MS = 5 * MINUTE

const cannotListen = (port: number, detail: string): Localized => ({
  en: `Cannot listen for webhooks on port ${port} (${detail}). Stop the program that uses it, or change webhook.port.`,
  'zh-TW': `無法在連接埠 ${port} 接收 webhook（${detail}）。請關閉佔用它的程式，或修改 webhook.port。`,
  'zh-CN': `无法在端口 ${port} 接收 webhook（${detail}）。请关闭占用它的程序，或修改 webhook.port。`,
  ja: `ポート ${port} で Webhook を受信できません（${detail}）。使用中のプログラムを止めるか、webhook.port を変更してください。`,
  ko: `${port} 포트에서 웹훅을 받을 수 없습니다(${detail}). 그 포트를 쓰는 프로그램을 끄거나 webhook.port를 바꾸세요.`,
})

/** The one listener that may be made public. It has a port of its own, so that a tunnel never exposes dsh. */
export class Webhooks {
  /** While a tunnel is wanted: its address once that answers, or else why nothing arrives. */
  tunnel: { readonly url?: string; readonly problem?: Localized; readonly downSince?: number } | undefined
  readonly #clock: Clock
  readonly #config: Config
  readonly #log: Log
  readonly #files: PublicFiles
  readonly #handlers = new Map<string, WebhookHandler>()
  #listener: { port: number; server: Server; ready: Promise<void> } | undefined

  constructor({ config, log, paths, clock }: { config: Config; log: Log; paths: Paths; clock: Clock }) {
    this.#files = new PublicFiles({ paths, clock })
    this.#clock = clock
    this.#config = config
    this.#log = log
  }

  addressOf(account: string): { url: string | undefined; local: string } {
    const { port, publicUrl = this.tunnel?.url } = this.#config.settings.webhook
    const path = `/webhook/${encodeURIComponent(account)}`
    return { url: publicUrl && publicUrl + path, local: `http://127.0.0.1:${port}${path}` }
  }

  /** The way to give a staged file a public address, if the bot has one. */
  get publisher(): ((path: string) => Promise<string>) | undefined {
    const base = this.#config.settings.webhook.publicUrl ?? this.tunnel?.url
    if (base) return async (path) => `${base}/media/${await this.#files.put(path)}`
    const isAwaited = this.#clock.now() - (this.tunnel?.downSince ?? 0) < TUNNEL_PATIENCE_MS
    return isAwaited ? () => Promise.reject(new SendError('retry', 'the tunnel is down')) : undefined
  }

  async serve(account: string, handler: WebhookHandler, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    const path = `/webhook/${encodeURIComponent(account)}`
    this.#handlers.set(path, handler)
    signal.addEventListener('abort', () => {
      if (this.#handlers.get(path) === handler) this.#handlers.delete(path)
    })
    const { port } = this.#config.settings.webhook
    if (this.#listener?.port !== port) {
      void this.close()
      const server = this.#createServer()
      this.#listener = { port, server, ready: listen(server, { port, host: '127.0.0.1' }) }
    }
    try {
      await this.#listener.ready
    } catch (error) {
      this.#listener = undefined
      throw new Problem(cannotListen(port, describe(error)))
    }
  }

  #createServer(): Server {
    // Longer than a tunnel keeps an idle connection, or a request could meet one as it closes.
    return createServer({ requestTimeout: 30_000, keepAliveTimeout: 120_000 }, (request, response) => {
      this.#answer(request, response)
        .catch((error: unknown) => {
          this.#log.warn('a webhook was not stored', error)
          return 500
        })
        .then((status) => {
          request.resume()
          if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' }).end('{}')
        })
        .catch(() => response.destroy())
    })
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<number> {
    const token = /^\/media\/([\da-f]{32})(?:\?.*)?$/.exec(request.url ?? '')?.[1]
    if (token && (request.method === 'GET' || request.method === 'HEAD'))
      return (await this.#files.serve(token, request, response)) ? 200 : 404
    const handler = this.#handlers.get((request.url ?? '').replace(/\/?(\?.*)?$/, ''))
    if (!handler || request.method !== 'POST') return 404
    const body = await readBody(request, this.#config.settings.limits.webhookBytes)
    return body ? handler(body, request.headers) : 413
  }

  async close(): Promise<void> {
    const server = this.#listener?.server
    this.#listener = undefined
    if (server) await close(server)
  }
}
