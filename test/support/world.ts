import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { platforms } from '../../src/channels/index.ts'
import { ModelSimulator } from '../simulators/model.ts'
import { TestClock } from '../simulators/server.ts'
import { callAdmin, dshBin, dshNode, environment, eventually, freePort, Process } from './dsh.ts'

/** Every platform. Each has a simulator under its id, which is also its account's name in a world. */
export const channels = platforms.filter(({ login }) => login).map(({ id }) => id)
const simulators = await Promise.all(channels.map(async (id) => [id, (await import(`../simulators/${id}.ts`)).default]))

/** The packed plugin in a real dsh, in a home of its own, among simulators. */
export class World {
  clock = new TestClock()
  model = new ModelSimulator()
  env = {}
  #processes = []
  #names = 0

  constructor() {
    for (const [id, Simulator] of simulators) this[id] = new Simulator(this.clock)
  }

  /** `configure` may change the config. Each channel that is `on` has owners `owner1`... and members `member1`... */
  async open(
    { folder, template },
    { profile = 'web', on = ['wechat', 'line'], configure = (_config, _world) => {}, boot = true } = {},
  ) {
    this.profile = profile
    this.home = mkdtempSync(join(folder, 'home-'))
    cpSync(join(template, 'profiles', profile), join(this.home, 'profiles', profile), {
      recursive: true,
      verbatimSymlinks: true,
    })
    for (const path of ['parley', 'user']) mkdirSync(join(this.home, path))
    await Promise.all(this.simulators.map((simulator) => simulator.start()))
    const port = await freePort()
    this.line.webhookUrl = `http://127.0.0.1:${port}/webhook/line`
    const listed = (platform, role) => Array.from({ length: 100 }, (_, index) => platform.idOf(`${role}${index + 1}`))
    const accounts = on.map((name) => [
      name,
      this[name].account({
        owners: listed(this[name], 'owner'),
        members: listed(this[name], 'member'),
        replyChance: 0,
        answerQuotes: false,
      }),
    ])
    this.config = {
      language: 'en',
      timeZone: 'Asia/Taipei',
      webhook: { port, publicUrl: 'https://bot.example.com' },
      accounts: Object.fromEntries(accounts),
    }
    await configure(this.config, this)
    this.saveConfig()
    if (boot) await this.boot()
    return this
  }

  get simulators() {
    return [this.model, ...channels.map((name) => this[name])]
  }

  path(...parts) {
    return join(this.home, ...parts)
  }

  saveConfig(text = JSON.stringify(this.config, null, 2)) {
    writeFileSync(this.path('parley', 'config.json'), text)
  }

  /** Somebody who has not written before. */
  owner(channel) {
    return this[channel].user(`owner${++this.#names}`)
  }

  member(channel) {
    return this[channel].user(`member${++this.#names}`)
  }

  stranger(channel) {
    return this[channel].user(`stranger${++this.#names}`)
  }

  spawn(args, options = {}) {
    const env = {
      ...environment(this.home, this.model.url),
      TEST_CLOCK_OFFSET: String(this.clock.offset),
      ...this.env,
      ...options.env,
    }
    const started = new Process(args, { cwd: this.path('user'), ...options, env })
    this.#processes.push(started)
    return started
  }

  async spawnDsh(port) {
    const probe = pathToFileURL(join(import.meta.dirname, 'probe', 'index.js')).href
    writeFileSync(this.path('probe.yml'), JSON.stringify([{ insert: [{ id: 'probe', name: probe }] }]))
    const web = this.profile === 'web' ? ['--no-open', '--port', String(port)] : []
    const dsh = this.spawn([dshBin, '--profile', this.profile, '--patch', this.path('probe.yml'), ...web], {
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      node: dshNode,
    })
    return Object.assign(dsh, { url: `http://127.0.0.1:${port}` })
  }

  async boot(timeoutMs?) {
    this.port ??= await freePort()
    this.dsh = await this.spawnDsh(this.port)
    const settled = async () =>
      (await this.admin('status')).accounts.every(
        ({ platform, state }) => state !== 'connecting' || platform === 'wechat',
      )
    await eventually(settled, 'the bot to start', timeoutMs).catch((error) =>
      Promise.reject(new Error(`${error.message}\n${this.dsh.output}`)),
    )
  }

  async restart(signal = 'SIGKILL') {
    await this.dsh.end(signal)
    await this.boot()
  }

  probe(action, value?) {
    const id = randomUUID()
    const { child } = this.dsh
    return new Promise((resolve) => {
      const listener = (message) => message.id === id && child.off('message', listener) && resolve(message.value)
      child.on('message', listener).send({ id, action, value })
    })
  }

  /** Moves the bot's clock and the platforms' together. */
  async advance(ms) {
    this.clock.offset += ms
    if (this.dsh?.alive) await this.probe('offset', this.clock.offset)
  }

  admin(name, input?) {
    return callAdmin(this.home, name, input)
  }

  /** Calls a feature's admin method. */
  call(name, input?) {
    return this.admin('call', { name, input })
  }

  /** Calls dsh's own API, as its web UI does. */
  async desk(method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload })
    const response = await fetch(`${this.dsh.url}/api/${method}`, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    })
    const { result } = await response.json()
    if (!result.ok) throw new Error(JSON.stringify(result))
    return result.value
  }

  /** Starts the installed command. */
  command(...args) {
    return this.spawn([this.path('profiles', this.profile, 'node_modules', 'dsh-parley', 'lib', 'cli.js'), ...args])
  }

  async cli(...args) {
    const command = this.command(...args)
    command.child.stdin.end()
    return { code: await command.exited, output: command.output }
  }

  /** The traces of a chat's messages, oldest first. */
  async traces(chat) {
    return (await this.admin('messages', { count: 1000 })).filter((trace) => trace.chat === chat.id).reverse()
  }

  /** Waits until the chat's newest message is in `state`. */
  reaches(chat, state) {
    return eventually(async () => {
      const last = (await this.traces(chat)).at(-1)
      if (last?.state !== state) throw new Error(JSON.stringify(last))
      return last
    }, `the state ${state}`)
  }

  /** Waits until nothing is on its way, so that a test can say what did not arrive. */
  settled() {
    return eventually(async () => {
      const [{ accounts }, messages] = await Promise.all([
        this.admin('status'),
        this.admin('messages', { count: 1000 }),
      ])
      const polled = this.simulators.every(({ drained }) => drained)
      return (
        polled &&
        accounts.every(({ sending }) => sending === 0) &&
        messages.every(({ state }) => !['queued', 'running', 'sending'].includes(state))
      )
    }, 'the bot to settle')
  }

  account(name, state) {
    return eventually(async () => {
      const account = (await this.admin('status')).accounts.find((entry) => entry.name === name)
      if (account?.state !== state) throw new Error(JSON.stringify(account))
      return account
    }, `${name} to be ${state}`)
  }

  logs() {
    return readdirSync(this.path('parley', 'logs'))
      .map((name) => readFileSync(this.path('parley', 'logs', name), 'utf8'))
      .join('')
  }

  /** No test may leave a broken protocol or an unexpected error behind. */
  check() {
    assert.deepEqual(
      this.simulators.flatMap((simulator) => simulator.violations.splice(0)),
      [],
    )
    assert.doesNotMatch(this.dsh?.output ?? '', /unhandled|fatal/i)
  }

  async [Symbol.asyncDispose]() {
    await Promise.all(this.#processes.map((started) => started.end()))
    await Promise.all(this.simulators.map((simulator) => simulator.stop()))
    this.check()
  }
}
