import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { openSync, readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { createConnection, type Socket } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Api, Reply } from '../admin/api.ts'
import type { Status } from '../admin/status.ts'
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
/** Only for `status`: other calls take as long as their work. */
const STATUS_PATIENCE_MS = 15_000

class Absent extends Problem {}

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
    const giveUp = (): unknown => socket.destroy(new Problem(strings.notAnswering(home)))
    const timer = name === 'status' ? setTimeout(giveUp, STATUS_PATIENCE_MS) : undefined
    try {
      const reply = (await exchange(socket, paths.token, name, input ?? {})) as Reply<never>
      if ('problem' in reply) throw new Problem(reply.problem)
      return reply.value
    } catch (error) {
      if (!ABSENT.has(errorCode(error))) throw error
      throw new Absent(socket.bytesWritten > 0 ? strings.wentAway : strings.notRunning(home))
    } finally {
      clearTimeout(timer)
      socket.destroy()
    }
  }
}

/** Nothing if the bot is not running. */
export function statusIn(home: string): Promise<Status | undefined> {
  return clientFor(home)('status').catch((error: unknown) =>
    error instanceof Absent ? undefined : Promise.reject(error),
  )
}

/** Waits for a bot that is starting, for as long as `mayStart` holds and at most a minute. */
export async function started(home: string, mayStart: () => boolean = () => true): Promise<Status | undefined> {
  for (let tries = 0; tries < 600 && mayStart(); tries++) {
    const status = await statusIn(home)
    if (status) return status
    await sleep(100)
  }
  return statusIn(home)
}

export async function runningHome(): Promise<string | undefined> {
  for (const home of candidateHomes()) if (await statusIn(home)) return home
  return undefined
}

/** A client of the running bot, which is started in the background if need be. */
export async function connect(): Promise<Client> {
  const running = await runningHome()
  if (running) return clientFor(running)
  const home = likelyHome()
  if (home !== homeToStart()) throw new Problem(strings.startYourDsh(home))
  const copies = copiesIn(home)
  const [copy] = copies
  if (!isCheckout && !copy) throw new Problem(installing.notInstalled(home))
  if (copy && !copies.some(({ enabled }) => enabled))
    throw new Problem(strings.disabledCopy(copy.version, copy.profile))
  console.error(say(installing.starting))
  const output = join(privateFolder(pathsOf(home).logs), 'start.txt')
  const file = openSync(output, 'w', 0o600)
  const child = spawn(process.execPath, [process.argv[1] ?? '', 'start', '--no-open'], {
    detached: true,
    stdio: ['ignore', file, file],
  })
  child.unref()
  const isAlive = (): boolean => child.exitCode === null && child.signalCode === null
  const status = await started(home, isAlive)
  if (!status) throw new Problem(strings.didNotStart(readFileSync(output, 'utf8').trim().slice(-1000)))
  // Not the child's own id: another command may have been first to start one.
  if (isAlive()) console.error(say(strings.startedInBackground(status.pid)))
  return clientFor(home)
}
