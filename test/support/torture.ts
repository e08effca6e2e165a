// People talk on every platform while things break. Afterwards their phones are compared with what they said.
import { createHash, randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { calls, fails, says } from '../simulators/model.ts'
import { fillDisk, limitFiles, withOwnDisk } from './disk.ts'
import { eventually } from './dsh.ts'
import { conversationsIn } from './torture-chats.ts'
import { judge, namesIn } from './torture-judge.ts'
import { channels, World } from './world.ts'

interface Plan {
  seed: number
  messages: number
  chatsEach: number
  groupsEach: number
  kills: number
  fullDisks: number
}

const PATIENCE_MS = 120_000
const TICK_MS = 100
/** What the bot's clock gains at each tick, so that its retries and time limits come round within a run. */
const HURRY_MS = 300
const STUCK_TICKS = 1200
const FAULTS = ['500', 'drop', 'lose', 'hang', 'rate limit', 'disconnect']
/** With the first, the database goes on for a while in the room that its journal already has. The second stops all at once. */
const DISK_FAULTS = [
  ['no space left', ({ home }, luck) => fillDisk(join(home, '..'), Math.floor(luck * 4) * 16_384)],
  ['no write allowed', ({ dsh }) => limitFiles(dsh)],
]

/** Each begins a fault that platforms have their own ways of. It may return the way to end it. */
const OWN_FAULTS = {
  'rate limit': {
    wechat: (wechat) => during(wechat, 'refusesSends', true),
    line: (line) => during(line, 'rateLimited', 5),
    telegram: (telegram) => during(telegram, 'floodedUntil', telegram.clock.now() + 3000),
    slack: (slack) => during(slack, 'limits', { 'chat.postMessage': 1 }),
    discord: (discord) => during(discord, 'retryAfter', 1),
  },
  disconnect: {
    wechat: ({ server }) => server.closeAllConnections(),
    line: ({ server }) => server.closeAllConnections(),
    telegram: ({ server }) => server.closeAllConnections(),
    slack: ({ sockets }) => sockets.close(),
    discord: ({ gateway }) => gateway.close(),
  },
}

function during(platform, key, value) {
  const before = platform[key]
  platform[key] = value
  return () => Object.assign(platform, { [key]: before })
}

class Torture {
  counts = {}
  /** By the number that an answer carries, what the request that it came from held. */
  answers = []
  /** The messages for which the model has called the tool. */
  ordered = new Set()
  #said = 0
  #talking = true
  #booting
  #onEffect
  /** Ends everybody's wait for an answer. */
  #nudge = Promise.withResolvers()
  /** The faults that have not yet ended, by platform or `disk`. */
  #open = new Map()
  #stumbled = new Set()
  #plan

  constructor(world, plan: Plan) {
    this.world = world
    this.#plan = plan
  }

  /** A choice depends on the seed and on what it is about, never on the order in which things happen. */
  #random(...about) {
    return createHash('sha256').update(`${this.#plan.seed} ${about}`).digest().readUInt32BE() / 2 ** 32
  }

  #pick(options, ...about) {
    return options[Math.floor(this.#random(...about) * options.length)]
  }

  count(what, by = 1) {
    this.counts[what] = (this.counts[what] ?? 0) + by
  }

  configure(config) {
    const { world } = this
    this.chats = conversationsIn(world, this.#plan)
    world.line.quota = undefined
    config.limits = { memberPerMinute: 10_000, waitingPerChat: 10_000 }
    config.caps = { memberTokens: 1e9, groupTokens: 1e9, totalTokens: 1e9 }
    for (const [name, account] of Object.entries(config.accounts)) {
      const groups = this.chats.filter(({ channel, role }) => channel === name && role === 'group')
      account.workingFolder = world.path('user')
      account.groups = groups.map(({ id }) => id)
    }
  }

  /** Returns the problems. */
  async run() {
    const { world, chats } = this
    world.model.when('msg', (request) => this.#reply(request))
    // Slack and Discord can be asked for what was missed only in chats that the bot knows.
    await Promise.all(chats.map(async (chat) => chat.follow(await this.#say(chat))))
    await eventually(() => chats.every(({ texts }) => texts.length > 0), 'the first answers', PATIENCE_MS)
    const share = ({ index }) => Math.ceil((this.#plan.messages - index) / chats.length)
    const talk = Promise.all(chats.map((chat) => this.#talk(chat, share(chat))))
    const stop = () => {
      this.#talking = false
    }
    await Promise.all([talk.finally(stop), this.#breakThings().finally(stop)])
    await this.#drain()
    return [...judge(this)]
  }

  /** The model keeps no record of its tools: asked twice, it acts twice. */
  #reply(request) {
    const { prompt, body, raw, toolResult } = request
    // A long run could not keep every request.
    Object.assign(request, { body: undefined, raw: '' })
    const names = namesIn(prompt)
    const name = names.at(-1)
    const luck = this.#random('model', name)
    const acted = body.messages.at(-1).role === 'tool'
    const after = this.#random('delay', name) * 300
    if (acted) this.#onEffect?.()
    const jobs = names.filter((job) => prompt.includes(`do ${job}.`))
    if (jobs.length > 0 && !acted) {
      for (const job of jobs) this.ordered.add(job)
      const command = `echo ${jobs.join('. ')}. >> effects.txt && echo noted`
      return calls('bash', { command, description: 'Note it' }, { after })
    }
    if (luck < 0.03 || (luck < 0.09 && !this.#stumbled.has(name))) {
      this.#stumbled.add(name)
      this.count('model errors')
      if (luck < 0.03) return fails(402, 'Insufficient Balance')
      return this.#pick([fails(500), fails(429), says('Half an', { breaks: true })], 'error', name)
    }
    const done = acted && toolResult.startsWith('noted') ? jobs : []
    const number = this.answers.push({ heard: namesIn(raw).slice(-100), jobs: done }) - 1
    return says(`answer ${number} to ${name}`, { after })
  }

  #say(chat) {
    const { index, role, said } = chat
    const addressed = role !== 'group' || said.length === 0 || this.#random('addressed', index, said.length) < 0.7
    const name = `${addressed ? 'msg' : 'talk'}${index}x${said.length}`
    said.push(name)
    this.#said++
    if (this.#open.has('disk')) this.count('messages sent while the disk was full')
    return chat.say(`${role === 'owner' && this.#random('tool', name) < 0.3 ? 'do' : 'say'} ${name}.`, addressed)
  }

  async #talk(chat, count) {
    const { phone, said } = chat
    const events = []
    while (said.length < count && this.#talking) {
      const shown = phone.bubbles.length
      events.push(await this.#say(chat))
      // Or a slow start would bring on the next kill by itself.
      await this.#booting
      const name = said.at(-1)
      if (this.#random('redeliver', name) < 0.1) {
        this.count('redeliveries')
        await Promise.resolve(phone.deliver(this.#pick(events, 'which', name))).catch(() => {})
      }
      // Most people wait for an answer, though not for ever.
      if (name.startsWith('talk') || this.#random('patience', name) < 0.2)
        await sleep(this.#random('pause', name) * 300)
      else
        await Promise.race([
          this.#nudge.promise,
          phone.platform.until(() => phone.bubbles.length > shown, 'an answer', 10_000).catch(() => {}),
        ])
    }
  }

  async #tick() {
    await sleep(TICK_MS)
    if (!this.world.dsh.alive) throw new Error(`dsh ended by itself:\n${this.world.dsh.output}`)
    await this.world.advance(HURRY_MS)
  }

  /** Returns a test of whether the next of `count` events, spread over the run, has come. */
  #spread(what, count) {
    const due = Array.from({ length: count }, (_, index) => (index + this.#random(what, index)) / (count + 1))
    const hasCome = () => !this.#talking || this.#said >= this.chats.length + due[0] * this.#plan.messages
    return { due, take: () => due.length > 0 && hasCome() && due.shift() >= 0 }
  }

  async #breakThings() {
    const { world } = this
    const kills = this.#spread('kill', this.#plan.kills)
    const disks = this.#spread('disk', this.#plan.fullDisks)
    const open = this.#open
    /** The newest message at each kill. */
    const cut = []
    let lastKill = 0
    // A turn may be killed twice. On a slow machine it would otherwise be killed until the bot rightly gave up on it.
    const hasRecovered = () =>
      this.query(`SELECT 1 FROM messages WHERE ended_at IS NULL AND id <= ${cut.at(-2) ?? 0}`).length === 0
    const close = (key) => {
      open.get(key)?.end?.()
      open.delete(key)
    }
    for (let tick = 0; this.#talking || kills.due.length + disks.due.length > 0 || open.has('disk'); tick++) {
      await this.#tick()
      for (const [key, { until }] of open) if (until <= tick) close(key)
      for (const channel of channels) {
        if (open.has(channel) || this.#random('fault', channel, tick) > 0.04) continue
        const kind = this.#pick(FAULTS, 'kind', channel, tick)
        const begin = OWN_FAULTS[kind]?.[channel] ?? ((platform) => during(platform, 'outage', kind))
        open.set(channel, { end: begin(world[channel]), until: tick + this.#random('length', channel, tick) * 15 })
        this.count(`faults: ${kind}`)
      }
      if (!open.has('disk') && disks.take()) {
        const left = disks.due.length
        const [kind, begin] = DISK_FAULTS[left % DISK_FAULTS.length]
        const end = begin(world, this.#random('spare', left))[Symbol.dispose]
        open.set('disk', { end, until: tick + 10 + this.#random('length', 'disk', left) * 40 })
        this.count(`full disks: ${kind}`)
        // Otherwise they would all sit it out.
        this.#nudge.resolve()
        this.#nudge = Promise.withResolvers()
      }
      // A kill would set them going again, and hide it.
      if (tick - lastKill > STUCK_TICKS && !hasRecovered()) throw new Error('Turns are stuck')
      // Most full disks are left to end by themselves.
      const luck = this.#random('aim', kills.due.length)
      if ((luck < 0.25 || !open.has('disk')) && hasRecovered() && kills.take()) {
        // By chance, few would fall between a tool's effect and the answer.
        if (luck > 0.5)
          await Promise.race([
            new Promise((resolve) => {
              this.#onEffect = resolve
            }),
            sleep(5000),
          ])
        const [{ newest, running }] = this.query(
          `SELECT max(id) AS newest, total(state = 'running') AS running FROM messages`,
        )
        cut.push(newest)
        lastKill = tick
        this.count('kill -9')
        if (running) this.count('kill -9 with turns running')
        await world.dsh.end('SIGKILL')
        if (open.has('disk')) this.count('kill -9 on a full disk')
        // dsh writes its own files as it starts.
        close('disk')
        this.#booting = world.boot(PATIENCE_MS)
        await this.#booting
      }
    }
    for (const key of open.keys()) close(key)
  }

  query(sql) {
    using file = new DatabaseSync(this.world.path('parley', 'parley.db'), { readOnly: true, timeout: 5000 })
    return file.prepare(sql).all()
  }

  /** What is still unfinished after this is reported by the judging. */
  async #drain() {
    const progress = `SELECT (SELECT count(*) FROM messages) AS taken,
      (SELECT count(*) FROM messages WHERE ended_at IS NULL) +
      (SELECT count(*) FROM outbox WHERE state IN ('waiting', 'held')) +
      (SELECT count(*) FROM jobs WHERE kind = 'doubted-answer') AS open`
    for (let tick = 0; tick < 500; tick++) {
      await this.#tick()
      const [{ taken, open }] = this.query(progress)
      if (taken >= this.#said && open === 0) break
      if (tick > 20) await this.world.advance(1000)
    }
    await this.world.dsh.end('SIGTERM')
  }
}

/** Returns the run's `counts`, and its `problems`, of which there must be none. */
export async function torture({ folder, template }, plan: Plan) {
  const disk = join(folder, `disk-${randomUUID()}`)
  return JSON.parse(await withOwnDisk(disk, import.meta.filename, JSON.stringify([{ folder: disk, template }, plan])))
}

if (import.meta.main) {
  const [packed, plan] = JSON.parse(process.argv[2])
  await using world = new World()
  const run = new Torture(world, plan)
  await world.open(packed, { on: channels, configure: (config) => run.configure(config), boot: false })
  await world.boot(PATIENCE_MS)
  const problems = await run.run()
  console.log(JSON.stringify({ counts: run.counts, problems }))
}
