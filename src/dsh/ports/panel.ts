import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import * as z from 'zod'
import { readBody } from '../../core/http.ts'
import type { PanelPort } from '../../core/ports/panel.ts'
import type { Context } from '../types.ts'

declare module '../types.ts' {
  interface Services {
    connection: {
      readonly fetch?: {
        register?(route: {
          path: string
          methods: ['POST']
          requestBody: 'buffered'
          fetch(request: Request): Promise<Response>
        }): () => void
      }
    }
  }
}

type Answer = Parameters<PanelPort['serve']>[0]

const PATH = '/api/dsh-parley/rpc'
const MAX_BODY = 1024 * 1024
const HEADERS = { 'content-type': 'application/json', 'cache-control': 'no-store' }

const envelope = z.object({ type: z.literal('client-request'), rpcId: z.string(), payload: z.unknown() })

/** dsh's client throws at an error code that it does not know, so our failures travel inside `value`. */
async function exchange(body: string, answer: Answer): Promise<{ status: number; body: string }> {
  let request: z.output<typeof envelope>
  try {
    request = envelope.parse(JSON.parse(body))
  } catch {
    return { status: 400, body: '{}' }
  }
  const result = { ok: true, value: await answer(request.payload) }
  return { status: 200, body: JSON.stringify({ type: 'server-response', rpcId: request.rpcId, result }) }
}

const isLoopback = (name: string): boolean => /^(localhost|\[?::1\]?|(::ffff:)?127(\.\d+){3})$/.test(name)

/** Another site's page can neither name our host, nor hide its origin, nor post JSON without asking first. */
function isFromOwnPage({ host, origin, ...headers }: IncomingHttpHeaders): boolean {
  const own = URL.parse(`http://${host}`)
  return (
    own !== null &&
    isLoopback(own.hostname) &&
    (origin === undefined || URL.parse(origin)?.host === own.host) &&
    headers['sec-fetch-site'] !== 'cross-site' &&
    /^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '')
  )
}

/** dsh 0.1 guards no route of a plugin's. */
async function guarded(request: IncomingMessage, answer: Answer): ReturnType<typeof exchange> {
  if (request.method !== 'POST') return { status: 405, body: '{}' }
  if (!isLoopback(request.socket.remoteAddress ?? '') || !isFromOwnPage(request.headers))
    return { status: 403, body: '{}' }
  const body = await readBody(request, MAX_BODY)
  return body ? exchange(body.toString(), answer) : { status: 413, body: '{}' }
}

function serveRaw(ctx: Context, answer: Answer): void {
  const handler = (request: IncomingMessage, response: ServerResponse): void => {
    guarded(request, answer)
      .then(({ status, body }) => {
        request.resume()
        response.writeHead(status, HEADERS).end(body)
      })
      .catch(() => response.destroy())
  }
  ctx.inject(['webServer'], (web) => {
    const server = web.get('webServer')
    if (server) web.effect(() => server.register({ kind: 'exact', path: PATH, handler }))
  })
}

export function panelPort(ctx: Context): PanelPort {
  return {
    serve(answer) {
      const fetch = async (request: Request): Promise<Response> => {
        const { status, body } = await exchange(await request.text(), answer)
        return new Response(body, { status, headers: HEADERS })
      }
      ctx.inject(['connection'], (connected) => {
        const routes = connected.get('connection')?.fetch
        const register = routes?.register?.bind(routes)
        if (!register) return serveRaw(connected, answer)
        connected.effect(() => register({ path: PATH, methods: ['POST'], requestBody: 'buffered', fetch }))
      })
    },
  }
}
