import { randomUUID } from 'node:crypto'
import { chmod, rm, writeFile } from 'node:fs/promises'
import { createServer, type IncomingMessage } from 'node:http'
import * as z from 'zod'
import { close, listen, readBody } from '../core/http.ts'
import { explain, localize } from '../core/i18n.ts'
import type { Log } from '../core/log.ts'
import { digest, type Paths, socketOf } from '../core/paths.ts'
import type { Api, Reply } from './api.ts'

const MAX_BODY = 1024 * 1024

const envelope = z.object({ name: z.string(), input: z.unknown().default({}) })

/** Runs the call that `read` gives. It never rejects. */
export async function answer(api: Api, log: Log, read: () => unknown): Promise<Reply<unknown>> {
  try {
    const { name, input } = envelope.parse(await read())
    if (!Object.hasOwn(api, name)) throw new Error(`cannot call ${name}`)
    const method = api[name as keyof Api] as (input: unknown) => unknown
    return { value: (await method(input)) ?? null }
  } catch (error) {
    const text = explain(error instanceof z.ZodError ? z.prettifyError(error) : error)
    return { problem: localize((language) => log.redact(text[language])) }
  }
}

async function readCall(request: IncomingMessage): Promise<unknown> {
  const body = await readBody(request, MAX_BODY)
  if (!body) throw new Error('the request is too large')
  return { name: (request.url ?? '').slice(1), input: JSON.parse(body.toString() || '{}') }
}

/**
 * Serves the API on a socket that only this user can open. The caller holds the home's lock. It also asks for a
 * token from a file, because Landlock and Seatbelt keep an agent from reading files but not from opening sockets.
 */
export async function serveAdmin(paths: Paths, api: Api, log: Log): Promise<() => Promise<void>> {
  const path = socketOf(paths)
  const isFile = process.platform !== 'win32'
  const token = randomUUID()
  await writeFile(paths.token, token, { mode: 0o600 })
  const server = createServer((request, response) => {
    if (digest(request.headers.authorization ?? '') !== digest(`Bearer ${token}`))
      return void response.writeHead(401).end()
    answer(api, log, () => readCall(request))
      .then((reply) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply)))
      .catch(() => response.destroy())
  })
  if (isFile) await rm(path, { force: true })
  await listen(server, { path })
  if (isFile) await chmod(path, 0o600)
  return () => close(server)
}
