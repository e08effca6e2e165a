// People talk on every platform while things break. Afterwards their phones are compared with what they said.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { strings as outboxStrings } from '../../src/core/outbox/strings.ts'
import { strings as turnStrings } from '../../src/core/turns/strings.ts'
import { calls, fails, says } from '../simulators/model.ts'
import { eventually } from './dsh.ts'
import { channels, World } from './world.ts'

const TICK_MS = 100
/** What the bot's clock gains at each tick, so that its retries and time limits come round within a run. */
const HURRY_MS = 300
const FAULTS = ['500', 'drop', 'lose', 'hang', 'rate limit', 'disconnect']
const NOTICES = [...Object.values(turnStrings.failures), turnStrings.cutOff, turnStrings.empty].map(({ en }) => en)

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

const namesIn = (text) => [...new Set(text.match(/\bmsg\d+x\d+\b/g))]

class Torture {
  counts = {}
  /** Every broken promise, in words. */
  problems = []
  #said = 0
  #talking = true
  /** By the number that an answer carries, what the request that it came from held. */
  #answers = []
  #stumbled = new Set()
  #world
  #plan

  constructor(world, plan) {
    this.#world = world
    this.#plan = plan
  }

  /** A choice depends on the seed and on what it is about, never on the order in which things happen. */
  #random(...about) {
    return createHash('sha256').update(`${this.#plan.seed} ${about}`).digest().readUInt32BE() / 2 ** 32
  }

  #pick(options, ...about) {
    return options[Math.floor(this.#random(...about) * options.length)]
  }

  #count(what, by = 1) {
    this.counts[what] = (this.counts[what] ?? 0) + by
  }

  async run() {
    const world = this.#world
    const { messages, chatsEach } = this.#plan
    world.model.when('msg', (request) => this.#reply(request))
    const people = channels
      .flatMap((channel) => Array.from({ length: chatsEach }, (_, index) => [channel, index % 2 ? 'member' : 'owner']))
      .map(([channel, role], index) => ({ channel, role, index, phone: world[role](channel), said: [] }))
    // Slack and Discord can be asked for what was missed only in chats that the bot knows.
    await Promise.all(people.map((person) => this.#say(person)))
    await eventually(() => people.every(({ phone }) => phone.bubbles.length > 0), 'the first answers', 60_000)
    const talk = Promise.all(people.map((person) => this.#talk(person, Math.ceil(messages / people.length))))
    const stop = () => {
      this.#talking = false
    }
    await Promise.all([talk.finally(stop), this.#breakThings().finally(stop)])
    await this.#drain()
    this.#judge(people)
  }

  /** The model keeps no record of its tools: asked twice, it acts twice. */
  #reply(request) {
    const { prompt, body, raw } = request
    // A long run could not keep every request.
    Object.assign(request, { body: undefined, raw: '' })
    const names = namesIn(prompt)
    const name = names.at(-1)
    const luck = this.#random('model', name)
    const after = this.#random('delay', name) * 300
    const acted = body.messages.at(-1).role === 'tool'
    const jobs = names.filter((job) => prompt.includes(`do ${job}.`))
    if (jobs.length > 0 && !acted) {
      const command = `echo ${jobs.join(' ')} >> effects.txt`
      return calls('bash', { command, description: 'Note it' }, { after })
    }
    if (luck < 0.03 || (luck < 0.09 && !this.#stumbled.has(name))) {
      this.#stumbled.add(name)
      this.#count('model errors')
      if (luck < 0.03) return fails(402, 'Insufficient Balance')
      return this.#pick([fails(500), fails(429), says('Half an', { breaks: true })], 'error', name)
    }
    const number = this.#answers.push({ heard: namesIn(raw).slice(-100), jobs }) - 1
    return says(`answer ${number} to ${name}`, { after })
  }

  async #say({ index, role, phone, said }) {
    const name = `msg${index}x${said.length}`
    const text = `${role === 'owner' && this.#random('tool', name) < 0.3 ? 'do' : 'say'} ${name}.`
    said.push(name)
    this.#said++
    if (!phone.platform.webhookUrl) return phone.say(text)
    // A webhook that fails is sent again, as the same event.
    const event = phone.event({ type: 'message', message: { type: 'text', id: phone.platform.nextId(), text } })
    return eventually(() => phone.deliver(event).then(() => event), 'the webhook', 60_000)
  }

  async #talk(person, count) {
    const { phone, said } = person
    const events = []
    while (said.length < count && this.#talking) {
      const shown = phone.bubbles.length
      events.push(await this.#say(person))
      const name = said.at(-1)
      if (this.#random('redeliver', name) < 0.1) {
        this.#count('redeliveries')
        await Promise.resolve(phone.deliver(this.#pick(events, 'which', name))).catch(() => {})
      }
      // Most people wait for an answer, though not for ever.
      if (this.#random('patience', name) < 0.2) await sleep(this.#random('pause', name) * 300)
      else await phone.platform.until(() => phone.bubbles.length > shown, 'an answer', 5000).catch(() => {})
    }
  }

  async #tick() {
    await sleep(TICK_MS)
    if (!this.#world.dsh.alive) throw new Error(`dsh ended by itself:\n${this.#world.dsh.output}`)
    await this.#world.advance(HURRY_MS)
  }

  async #breakThings() {
    const world = this.#world
    const { messages, kills } = this.#plan
    const killsAt = Array.from(
      { length: kills },
      (_, kill) => ((kill + this.#random('kill', kill)) * messages) / (kills + 1),
    )
    const open = new Map()
    for (let tick = 0; this.#talking || killsAt.length > 0; tick++) {
      await this.#tick()
      for (const channel of channels) {
        const fault = open.get(channel)
        if (fault?.until <= tick) {
          fault.end?.()
          open.delete(channel)
        }
        if (fault || this.#random('fault', channel, tick) > 0.04) continue
        const kind = this.#pick(FAULTS, 'kind', channel, tick)
        const begin = OWN_FAULTS[kind]?.[channel] ?? ((platform) => during(platform, 'outage', kind))
        open.set(channel, { end: begin(world[channel]), until: tick + this.#random('length', channel, tick) * 15 })
        this.#count(`faults: ${kind}`)
      }
      if (killsAt.length > 0 && (this.#said >= killsAt[0] + channels.length * this.#plan.chatsEach || !this.#talking)) {
        killsAt.shift()
        this.#count('kill -9')
        await world.restart('SIGKILL')
      }
    }
    for (const { end } of open.values()) end?.()
  }

  #query(sql) {
    using file = new DatabaseSync(this.#world.path('parley', 'parley.db'), { readOnly: true, timeout: 5000 })
    return file.prepare(sql).all()
  }

  /** What is still unfinished after this is reported by the judging. */
  async #drain() {
    const progress = `SELECT (SELECT count(*) FROM messages) AS taken,
      (SELECT count(*) FROM messages WHERE ended_at IS NULL) +
      (SELECT count(*) FROM outbox WHERE state IN ('waiting', 'held')) AS open`
    for (let tick = 0; tick < 500; tick++) {
      await this.#tick()
      const [{ taken, open }] = this.#query(progress)
      if (taken >= this.#said && open === 0) break
      if (tick > 20) await this.#world.advance(1000)
    }
    await this.#world.dsh.end('SIGTERM')
  }

  #judge(people) {
    const world = this.#world
    const effects = world.path('user', 'effects.txt')
    const done = existsSync(effects) ? readFileSync(effects, 'utf8').trim().split(/\s+/) : []
    this.#count('tool effects', done.length)
    for (const [index, name] of done.entries())
      if (done.indexOf(name) < index) this.problems.push(`the tool ran twice for ${name}`)
    const rows = this.#query(`SELECT messages.*, chats.remote_id AS chat, platform,
        EXISTS (SELECT 1 FROM outbox WHERE message_id = messages.id AND outbox.state = 'uncertain') AS uncertain
      FROM messages JOIN chats ON chats.id = chat_id JOIN accounts ON accounts.id = account_id ORDER BY messages.id`)
    for (const person of people) {
      const own = rows.filter(({ chat, platform }) => platform === person.channel && chat === person.phone.id)
      for (const problem of this.#judgeChat(person, own, new Set(done)))
        this.problems.push(`${person.channel} chat ${person.index}: ${problem}`)
    }
    // A process cannot know of a Retry-After that was given to the one before it, or to a call still on its way.
    const violations = world.simulators.flatMap((simulator) => simulator.violations.splice(0))
    this.problems.push(...violations.filter((violation) => !violation.endsWith('waits for Retry-After')))
    this.problems.push(...(world.logs().match(/^.*Z error .*$/gm) ?? []))
  }

  /** The database says only which messages shared a turn and which sends are in doubt. The phone is the evidence. */
  *#judgeChat({ channel, phone, said }, rows, done) {
    const taken = rows.flatMap(({ text }) => namesIn(text))
    this.#count('messages sent', said.length)
    this.#count('messages accepted', taken.length)
    for (const name of said) {
      const times = taken.filter((other) => other === name).length
      if (times !== 1) yield `${name} was accepted ${times} times`
    }
    const late = taken.filter((name, index) => said.indexOf(name) < said.indexOf(taken[index - 1]))
    this.#count(`overtaken by a later message: ${channel}`, late.length)

    const shown = []
    for (const text of phone.texts) {
      const [, number, name] = /^answer (\d+) to (\w+)$/m.exec(text) ?? []
      if (name) shown.push({ name, ...this.#answers[number] })
      else if (NOTICES.some((notice) => text.includes(notice))) shown.push({ name: 'notice' })
      else if (text.includes(outboxStrings.mayBeLost.en)) this.#count('told that an answer may be lost')
      else if (!text.includes('Still working')) yield `it was sent "${text}"`
    }

    const turns = [...Map.groupBy(rows, ({ id, answered_with }) => answered_with ?? id).values()].map((turn) => {
      const names = turn.flatMap(({ text }) => namesIn(text))
      const { state, reason, uncertain } = turn.at(-1)
      return { names, state, reason, uncertain, ending: state === 'answered' ? names.at(-1) : 'notice' }
    })
    for (const { names, state, reason, uncertain, ending } of turns) {
      this.#count(state === 'answered' ? 'answers' : `notices: ${reason}`)
      this.#count('messages that shared a later one’s ending', names.length - 1)
      if (!['answered', 'failed'].includes(state)) yield `${names} ended as ${state}`
      if (uncertain) this.#count(`unknowable sends: ${channel}`)
      if (uncertain && phone.platform.unknowable.length === 0) yield `the fate of ${names} could have been known`
      const answer = state === 'answered' && shown.find(({ name }) => name === ending)
      if (!answer) continue
      if (!names.every((name) => answer.heard.includes(name))) yield `the model did not see all of ${names}`
      if (!answer.jobs.every((name) => done.has(name))) yield `the tool did not run for ${answer.jobs}`
    }
    const expected = turns.map(({ ending, uncertain }) => (uncertain ? `(${ending} )?` : `${ending} `)).join('')
    const actual = shown.map(({ name }) => `${name} `).join('')
    if (!new RegExp(`^${expected}$`).test(actual)) yield `it should show ${expected}\nand shows ${actual}`
    this.#count('unknowable sends that never arrived', Math.max(0, turns.length - shown.length))
  }
}

function configure(config, world) {
  world.line.quota = undefined
  config.limits = { memberPerMinute: 10_000, waitingPerChat: 10_000 }
  config.caps = { memberTokens: 1e9, totalTokens: 1e9 }
  for (const account of Object.values(config.accounts)) account.workingFolder = world.path('user')
}

/** Returns the run's `counts`, and its `problems`, of which there must be none. */
export async function torture(packed, plan: { seed: number; messages: number; chatsEach: number; kills: number }) {
  await using world = new World()
  await world.open(packed, { on: channels, configure })
  const run = new Torture(world, plan)
  await run.run()
  return run
}
