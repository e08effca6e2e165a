import { randomUUID } from 'node:crypto'
import { chmod, rm, writeFile } from 'node:fs/promises'
import { createServer, type IncomingMessage } from 'node:http'
import { close, listen, readBody } from '../core/http.ts'
import { explain, localize } from '../core/i18n.ts'
import type { Log } from '../core/log.ts'
import { digest, type Paths, socketOf } from '../core/paths.ts'
import type { Api, Reply } from './api.ts'

const MAX_BODY = 1024 * 1024

async function answer(api: Api, request: IncomingMessage, log: Log): Promise<Reply<unknown>> {
  try {
    const name = (request.url ?? '').slice(1)
    const body = await readBody(request, MAX_BODY)
    if (!Object.hasOwn(api, name) || !body) throw new Error(`cannot call ${name}`)
    const method = api[name as keyof Api] as (input: unknown) => unknown
    return { value: (await method(JSON.parse(body.toString() || '{}'))) ?? null }
  } catch (error) {
    return { problem: localize((language) => log.redact(explain(error)[language])) }
  }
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
    answer(api, request, log)
      .then((reply) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply)))
      .catch(() => response.destroy())
  })
  if (isFile) await rm(path, { force: true })
  await listen(server, { path })
  if (isFile) await chmod(path, 0o600)
  return () => close(server)
}
