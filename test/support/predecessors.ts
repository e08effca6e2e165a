import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect } from 'vitest'
import { localTime } from '../../src/core/clock.ts'
import { root } from './dsh.ts'
import { filesIn, oldSession, reportOf, savedConfig } from './importing.ts'

export const SAMPLES = join(root, 'test', 'fixtures', 'predecessors')
export const EXPECTED = JSON.parse(readFileSync(join(SAMPLES, 'expected.json'), 'utf8'))

const iso = (at) => new Date(at).toISOString().replace('.000', '')

/** In any order, and with at least the fields that are wanted. */
export function expectItems(held, wanted) {
  expect(held).toEqual(expect.arrayContaining(wanted.map((item) => expect.objectContaining(item))))
  expect(held).toHaveLength(wanted.length)
}

/** One plugin's made-up home, and what a bot holds of it, in the terms of `expected.json`. */
export class Sample {
  /** Those that WeChat was polled with. */
  cursors = []

  constructor(world, plugin) {
    Object.assign(this, { world, plugin })
  }

  /** Makes a copy whose placeholders are a simulator and real folders, and gives dsh the sessions and model it names. */
  async lay() {
    const { world, plugin } = this
    this.folder = world.path('user', plugin)
    const real = (text) =>
      text
        .replaceAll('https://ilink.example', world.wechat.url)
        .replaceAll('example-cursor', 'cursor-1')
        .replaceAll('/example/dsh-home', world.home)
        .replace(/D:\\+example(?:\\+(\w+))?/g, (_, name = '') => world.path('user', 'work', name))
    cpSync(join(SAMPLES, plugin), this.folder, { recursive: true })
    for (const path of filesIn(this.folder)) writeFileSync(path, real(readFileSync(path, 'utf8')))
    this.expected = JSON.parse(real(JSON.stringify(EXPECTED[plugin])))
    for (const binding of this.expected.bindings) {
      const { chat, sessionId, sessionTitle: title } = binding
      const cwd = resolve(this.folder, 'dsh-home', binding.cwd ?? '.')
      const made = { title, sessionId: sessionId ?? undefined }
      binding.sessionId = await oldSession(world, cwd, `${chat} said before, in ${sessionId}`, made)
      if (binding.cwd) binding.cwd = cwd
    }
    const models = [{ id: 'example-model', reasoningEfforts: { high: 'high' } }]
    const route = { apiKeyEnv: 'DEEPSEEK_API_KEY', api: 'openai-completions', baseURL: world.model.url, models }
    await world.probe('settings', ['llm-pi-ai', { providers: { 'example-provider': route } }])
    this.#acceptLogins()
  }

  #acceptLogins() {
    const { line, slack, wechat } = this.world
    const [{ platform, id, secret, token, appToken }] = this.expected.accounts
    Object.assign(line, { channelId: id, channelSecret: secret, idOf: (name) => name })
    Object.assign(slack, { botToken: token, appToken, idOf: (name, prefix = 'U') => prefix + name.slice(1) })
    wechat.bots.set(token, Object.assign(wechat.bot, { id, token }))
    const handle = wechat.handle.bind(wechat)
    wechat.handle = (call) => {
      if (call.url.pathname.endsWith('getupdates')) this.cursors.push(call.body.get_updates_buf)
      return handle(call)
    }
    this.phones = this.expected.people.map((person) => this.world[platform].user(person.id))
  }

  /** Runs the command. */
  async import(options = [], folder = this.folder) {
    const places = ['--from', join(folder, 'dsh-home'), '--agent-home', join(folder, 'agent-home')]
    const { code, output } = await this.world.cli('import', '--json', ...places, ...options)
    return { code, output, ...reportOf(JSON.parse(output)) }
  }

  rows(sql) {
    using db = new DatabaseSync(this.world.path('parley', 'parley.db'), { readOnly: true })
    return db.prepare(sql).all()
  }

  accounts() {
    return Object.values(savedConfig(this.world).accounts).map((account) => ({
      platform: account.platform,
      id: account.channelId ?? account.botId,
      secret: account.channelSecret,
      token: account.token ?? account.botToken ?? account.accessToken,
      appToken: account.appToken,
      baseUrl: account.apiUrl,
      scannedBy: account.userId,
      cursor: this.cursors[0],
      active: account.enabled !== false,
    }))
  }

  async people() {
    const people = (await this.world.admin('people')).filter(({ kind }) => kind === 'person')
    return people.map(({ id, name, standing }) => ({ id, name, access: standing === 'member' ? 'allowed' : standing }))
  }

  async personas() {
    const { personas, default: chosen } = await this.world.call('personas.list')
    const all = await Promise.all(personas.map(({ id }) => this.world.call('personas.get', { id })))
    return all.map(({ id, name, text }) => ({ id, name, text, default: id === chosen }))
  }

  async personaOf(id) {
    const contacts = [{ account: this.expected.accounts[0].platform, id }]
    return (await this.world.call('personas.assigned', { contacts }))[0].persona.name
  }

  async facts() {
    const ids = new Map(this.rows('SELECT id, remote_id FROM contacts').map(({ id, remote_id }) => [id, remote_id]))
    return (await this.world.call('memory.list', {})).facts.map((fact) => ({
      chat: ids.get(fact.contact),
      person: ids.get(fact.member ?? fact.contact),
      personName: fact.memberName,
      text: fact.text,
      date: localTime(fact.updatedAt, this.world.config.timeZone).slice(0, 10),
      expiresAt: fact.expiresAt && iso(fact.expiresAt),
    }))
  }

  async bindings() {
    const active = (await this.world.call('sessions.list', {})).map((chat) => chat.active)
    const bound = 'SELECT s.*, remote_id, kind, thread FROM sessions s JOIN chats c ON c.id = chat_id WHERE bound'
    return this.rows(bound).map(({ remote_id, kind, thread, dsh_id, name, title, cwd, model }) => ({
      ...{ chat: remote_id, kind, thread, name, cwd, ...JSON.parse(model) },
      ...{ sessionId: dsh_id, sessionTitle: title, active: active.includes(dsh_id) },
    }))
  }

  schedules() {
    return this.rows('SELECT s.*, remote_id FROM schedules s JOIN chats c ON c.id = chat_id').map((row) => ({
      ...{ number: row.id, chat: row.remote_id, enabled: !row.paused },
      ...(row.kind === 'reminder'
        ? { kind: 'once', at: iso(row.due_at), text: row.text, overdue: row.due_at < this.world.clock.now() }
        : {
            kind: 'watch',
            command: row.target,
            intervalSeconds: row.every_ms / 1e3,
            rateLimitMinutes: row.rest_ms / 6e4,
          }),
    }))
  }
}
