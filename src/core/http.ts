import { once } from 'node:events'
import type { IncomingMessage, Server } from 'node:http'
import type { ListenOptions } from 'node:net'
import { SendError } from './channel.ts'
import { describe, errorCode } from './i18n.ts'

/** The whole body, or nothing as soon as it is known to be over `maxBytes`. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  if (Number(request.headers['content-length']) > maxBytes) return undefined
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size > maxBytes) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

export async function listen(server: Server, options: ListenOptions): Promise<void> {
  await once(server.listen(options), 'listening')
  // Later errors are failures to accept one connection. Unheard, they would end the process.
  server.on('error', () => {})
}

export function close(server: Server): Promise<void> {
  return new Promise((resolve) => {
    server.close(() => resolve())
    server.closeAllConnections()
  })
}

const NEVER_CONNECTED = new Set<unknown>([
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'ENETUNREACH',
  'EHOSTUNREACH',
  'UND_ERR_CONNECT_TIMEOUT',
])

function neverConnected(error: unknown): boolean {
  return NEVER_CONNECTED.has(errorCode(error)) || (error instanceof Error && neverConnected(error.cause))
}

/** A send that got no answer. Only if it never connected is it certain that it was not taken. */
export function transportFailure(error: unknown): SendError {
  return new SendError(neverConnected(error) ? 'retry' : 'unknown', describe(error))
}
