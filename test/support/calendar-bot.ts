import { randomUUID } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as tick } from 'node:timers/promises'
import { inject } from 'vitest'
import { createBot } from '../../src/core/bot.ts'
import { Config } from '../../src/core/config/config.ts'
import { accountSchema } from '../../src/core/config/schema.ts'
import { pathsOf, privateFolder } from '../../src/core/paths.ts'
import { Store } from '../../src/core/store/store.ts'
import { Tasks } from '../../src/core/tasks.ts'
import { plainText } from '../../src/core/text/markup.ts'
import { proactive } from '../../src/features/proactive/index.ts'
import { reminders } from '../../src/features/reminders/index.ts'
import { tasks } from '../../src/features/tasks/index.ts'

const features = [reminders, tasks, proactive]

/**
 * The real core and the features that speak first, in this process, on a clock that runs every timer at its own
 * moment. Moving a real dsh's clock skips what lies between, and could not show that nothing happens there.
 */
export class CalendarBot {
  /** `{ at, to, text }` */
  sent = []
  /** `{ at, text }` */
  prompts = []
  errors = []
  timersRun = 0
  /** The agent. It may call `use(tool, args)`. */
  answer = async (_prompt, _use) => 'ok'
  #timers = new Set()
  #paths = pathsOf(mkdtempSync(join(inject('packed').folder, 'calendar-')))

  constructor(now, settings) {
    this.now = now
    this.settings = { ...settings, accounts: { test: { platform: 'test', members: ['ann', 'bo'] } } }
    privateFolder(this.#paths.data)
  }

  async start() {
    const after = (ms, run) => {
      const timer = { due: this.now + ms, run }
      this.#timers.add(timer)
      return () => this.#timers.delete(timer)
    }
    const log = { info() {}, warn() {}, error: (...what) => this.errors.push(what) }
    const sections = features.flatMap(({ settings = [] }) => settings)
    this.bot = createBot({
      paths: this.#paths,
      config: new Config(this.#paths.config, this.settings, new Map([['test', accountSchema]]), sections),
      log,
      tasks: new Tasks({ now: () => this.now, after }, log),
      store: Store.open(this.#paths.database),
      harness: this.#harness(),
      platforms: [{ id: 'test', identify: () => ['bot'], open: async (_, env) => this.#channel(env) }],
    })
    for (const feature of features) feature.start(this.bot)
    this.bot.accounts.reconcile()
    this.bot.events.emit('config')
    await tick()
    return this
  }

  #harness() {
    const tools = new Map()
    const run = async ({ id: session }, { text }) => {
      this.prompts.push({ at: this.now, text })
      const use = (name, args) => tools.get(name).run(args, { session, signal: new AbortController().signal })
      return { kind: 'completed', text: await this.answer(text, use) }
    }
    const used = { run, newSessionId: () => randomUUID(), addTool: (tool) => tools.set(tool.name, tool) }
    return new Proxy(used, { get: (own, name) => own[name] ?? (() => {}) })
  }

  #channel(env) {
    this.env = env
    return {
      text: { markup: plainText, maxLength: 5000, bubbleSize: 5000, partsPerSend: 1 },
      repeatableMs: 0,
      pace: { burst: 100, gapMs: 0 },
      run() {
        env.report({ state: 'receiving' })
        return new Promise((resolve) => env.signal.addEventListener('abort', resolve))
      },
      send: async ({ id }, { parts }) => {
        this.sent.push({ at: this.now, to: id, text: parts[0].text })
        return { ids: [] }
      },
    }
  }

  async say(sender, text) {
    const chat = { kind: 'direct', id: sender }
    await this.env.receive([{ type: 'message', keys: [randomUUID()], chat, sender, text }])
    await this.runUntil(this.now)
  }

  async runUntil(end) {
    for (;;) {
      await tick()
      const [timer] = [...this.#timers].sort((a, b) => a.due - b.due)
      if (!timer || timer.due > end) break
      this.#timers.delete(timer)
      this.now = Math.max(this.now, timer.due)
      this.timersRun++
      timer.run()
    }
    this.now = end
  }

  async [Symbol.asyncDispose]() {
    await this.bot.tasks.stop(1000)
    this.bot.store.close()
  }

  async restartAt(time) {
    await this[Symbol.asyncDispose]()
    this.now = time
    await this.start()
  }
}
