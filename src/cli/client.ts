import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { openSync, readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { createConnection, type Socket } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import type { Api, Reply } from '../admin/api.ts'
import { errorCode, Problem } from '../core/i18n.ts'
import { pathsOf, privateFolder, socketOf } from '../core/paths.ts'
import { copiesIn } from '../dsh/profiles.ts'
import { candidateHomes, likelyHome } from './home.ts'
import { homeToStart, isCheckout } from './install/places.ts'
import { strings as installing } from './install/strings.ts'
import { say } from './output.ts'
import { strings } from './strings.ts'

// Importing it would read all of its exports, which loads Node's WebSocket client and costs `status` 50 ms.
const { request } = process.getBuiltinModule('node:http')

/** No bot listens, or the one that did is stopping. */
const ABSENT = new Set<unknown>(['ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'EPIPE'])

export type Client = <Name extends keyof Api>(
  name: Name,
  ...input: Parameters<Api[Name]>
) => Promise<Awaited<ReturnType<Api[Name]>>>

async function exchange(socket: Socket, tokenFile: string, name: string, input: unknown): Promise<unknown> {
  await once(socket, 'connect')
  // Read only now: a bot that is starting writes its token just before it listens.
  const headers = { authorization: `Bearer ${readFileSync(tokenFile, 'utf8')}` }
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ createConnection: () => socket, method: 'POST', path: `/${name}`, headers }, resolve)
      .on('error', reject)
      .end(JSON.stringify(input))
  })
  return json(response)
}

export function clientFor(home: string): Client {
  const paths = pathsOf(home)
  const path = socketOf(paths)
  return async (name, ...[input]) => {
    const socket = createConnection(path)
    const reply = (await exchange(socket, paths.token, name, input ?? {}).finally(() =>
      socket.destroy(),
    )) as Reply<never>
    if ('problem' in reply) throw new Problem(reply.problem)
    return reply.value
  }
}

export async function isRunning(home: string): Promise<boolean> {
  try {
    return Boolean(await clientFor(home)('status'))
  } catch (error) {
    if (ABSENT.has(errorCode(error))) return false
    throw error
  }
}

/** Waits for a bot that is starting, for as long as `mayStart` holds and at most a minute. */
export async function hasStarted(home: string, mayStart: () => boolean = () => true): Promise<boolean> {
  for (let tries = 0; tries < 600 && mayStart(); tries++) {
    if (await isRunning(home)) return true
    await setTimeout(100)
  }
  return false
}

export async function runningHome(): Promise<string | undefined> {
  for (const home of candidateHomes()) if (await isRunning(home)) return home
  return undefined
}

/** A client of the running bot, which is started in the background if need be. */
export async function connect(): Promise<Client> {
  const running = await runningHome()
  if (running) return clientFor(running)
  const home = likelyHome()
  if (home !== homeToStart()) throw new Problem(strings.startYourDsh(home))
  if (!isCheckout && copiesIn(home).length === 0) throw new Problem(installing.notInstalled(home))
  console.error(say(installing.starting))
  const output = join(privateFolder(pathsOf(home).logs), 'start.txt')
  const file = openSync(output, 'w', 0o600)
  const child = spawn(process.execPath, [process.argv[1] ?? '', 'start', '--no-open'], {
    detached: true,
    stdio: ['ignore', file, file],
  })
  child.unref()
  if (!(await hasStarted(home, () => child.exitCode === null && child.signalCode === null)))
    throw new Problem(strings.didNotStart(readFileSync(output, 'utf8').trim().slice(-1000)))
  console.error(say(strings.startedInBackground(child.pid ?? 0)))
  return clientFor(home)
}
