import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, realpathSync } from 'node:fs'
import { request } from 'node:http'
import { createServer } from 'node:net'
import { delimiter, dirname, join } from 'node:path'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

export const root = join(import.meta.dirname, '..', '..')
export const dshBin = realpathSync(join(root, 'host', 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js'))
/** What runs dsh. Its desktop app has an older Node than the command needs. */
export const dshNode = process.env.DSH_NODE ?? process.execPath

/** Below the range that the system hands out by itself, so that nothing takes it between now and its use. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000)
    const server = createServer().listen(port, '127.0.0.1')
    if (await once(server, 'listening').catch(() => false))
      return new Promise((resolve) => server.close(() => resolve(port)))
  }
}

/** Everything that dsh could contact is on loopback, and none of the user's own files is in reach. */
export function environment(home, modelUrl = 'http://127.0.0.1:9') {
  return {
    PATH: process.env.PATH,
    HOME: join(home, 'user'),
    LANG: 'en_US.UTF-8',
    DSH_HOME: home,
    DSH_AGENTS_HOME: join(home, 'agents'),
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'sk-dummy-key-for-tests',
    DEEPSEEK_BASE_URL: modelUrl,
    DEEPSEEK_SEARCH_BASE_URL: modelUrl,
  }
}

/** Installs a package as a user would. Returns what dsh printed. */
export function install(home, profile, spec) {
  mkdirSync(home, { recursive: true })
  const env = { ...process.env, DSH_HOME: home, PATH: [dirname(dshNode), process.env.PATH].join(delimiter) }
  return execFileSync(dshNode, [dshBin, 'plugin', '--profile', profile, 'add', spec], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  })
}

/** Packs what has been built. */
export function pack(folder, source = root) {
  const output = execFileSync('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], {
    cwd: source,
    encoding: 'utf8',
    stdio: 'pipe',
  })
  return join(folder, output.trim().split('\n').at(-1))
}

export function callAdmin(home, name, input = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      socketPath: join(home, 'parley', 'control.sock'),
      headers: { authorization: `Bearer ${readFileSync(join(home, 'parley', 'control.token'), 'utf8')}` },
      method: 'POST',
      path: `/${name}`,
      agent: false,
    }
    const answer = (response) =>
      json(response).then(({ value, problem }) => (problem ? reject(new Error(problem.en)) : resolve(value)), reject)
    request(options, answer).on('error', reject).end(JSON.stringify(input))
  })
}

/** Polls for something that gives no event. */
export async function eventually(check, what = String(check), timeoutMs = 20_000) {
  const overdue = new Error()
  let last
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    last = await Promise.resolve()
      .then(check)
      .catch((error) => error)
    if (last && !(last instanceof Error)) return last
  }
  throw Object.assign(overdue, { message: `Gave up waiting for ${what}${last ? `: ${last.message}` : ''}` })
}

/** A process whose output is kept. */
export class Process {
  output = ''

  constructor(args, { node = process.execPath, ...options } = {}) {
    this.child = spawn(node, args, { stdio: ['pipe', 'pipe', 'pipe'], ...options })
    this.exited = once(this.child, 'close').then(([code]) => code)
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output += text
      })
    }
  }

  get alive() {
    return this.child.exitCode === null && this.child.signalCode === null
  }

  printed(pattern) {
    return eventually(
      () => this.output.match(pattern) ?? Promise.reject(new Error(this.output)),
      `output matching ${pattern}`,
    )
  }

  end(signal = 'SIGKILL') {
    this.child.kill(signal)
    return this.exited
  }
}
