import { randomInt, randomUUID } from 'node:crypto'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { about, type Check, check } from '../../core/checkup.ts'
import { MINUTE, SECOND, sleep } from '../../core/clock.ts'
import type { SessionSpec, TurnEnd, Usage } from '../../core/harness.ts'
import { describe } from '../../core/i18n.ts'
import { privateFolder } from '../../core/paths.ts'
import { within } from '../../core/tasks.ts'
import { clean } from '../../core/text/clean.ts'
import { steps, strings, type Verdict } from './strings.ts'

/** Four are needed. The rest is for a model that calls the tool again. */
export const MAX_REQUESTS = 8
const TURN_MS = 2 * MINUTE
/** A provider takes a moment to store what it has just read. */
const CACHE_MS = 2 * SECOND
const TOOL = 'parley_live_code'

type Finding = [keyof typeof steps, Verdict]

interface Trial {
  readonly spec: SessionSpec
  /** Only the tool knows it, so an answer that holds it has been there and back. */
  readonly code: string
  /** One for each request that was finished. */
  readonly usage: Usage[]
  requests: number
  opened: boolean
}

function verdictOn(end: TurnEnd, expected: string): Verdict {
  if (end.kind === 'failed') return ['fail', strings.turnFailed(`${end.failure}: ${end.detail}`)]
  if (end.kind === 'blocked') return ['fail', strings.tooManyRequests(MAX_REQUESTS)]
  if (!('text' in end)) return ['fail', strings.turnFailed(end.kind)]
  return clean(end.text).includes(expected) ? ['ok', strings.correct] : ['fail', strings.incorrect(expected)]
}

function cacheVerdict([, second, ...later]: readonly Usage[]): Verdict {
  if (second?.cached) return ['ok', strings.cached(second.cached, second.cached + second.input)]
  return later.some(({ cached }) => cached > 0) ? ['warn', strings.cachedLate] : ['fail', strings.neverCached]
}

/** Runs the scenarios in a confined session that belongs to no chat, and removes it afterwards. */
export class ModelTrial {
  readonly #bot: Bot
  /** By session. */
  readonly #trials = new Map<string, Trial>()

  constructor(bot: Bot) {
    this.#bot = bot
    bot.harness.meter({
      spent: ({ session }, usage) => this.#trials.get(session)?.usage.push(usage),
      allows: ({ session }) => {
        const trial = this.#trials.get(session)
        return !trial || ++trial.requests <= MAX_REQUESTS
      },
    })
    bot.harness.addTool({
      name: TOOL,
      description: 'Returns the code of this check.',
      parameters: z.object({}),
      reaches: ['chat'],
      offered: (session) => this.#trials.has(session),
      repeatable: true,
      run: async (_args, { session }) => this.#trials.get(session)?.code ?? '',
    })
  }

  async run(): Promise<Check[]> {
    const { harness, paths } = this.#bot
    const id = harness.newSessionId('chat')
    const spec: SessionSpec = { id, reach: 'chat', cwd: privateFolder(paths.confined), title: 'Live check', age: 'new' }
    const trial: Trial = { spec, code: randomUUID().slice(0, 8), usage: [], requests: 0, opened: false }
    this.#trials.set(id, trial)
    try {
      return (await this.#scenarios(trial)).map(([step, [result, text]]) =>
        check(`live.model.${step}`, result, about(harness.model(), about(steps[step], text))),
      )
    } finally {
      await harness.forgetting.remove(spec)
      this.#trials.delete(id)
    }
  }

  async #scenarios(trial: Trial): Promise<Finding[]> {
    const { clock, tasks } = this.#bot
    const [a, b] = [randomInt(10, 50), randomInt(10, 50)]
    const answer = verdictOn(await this.#turn(trial, `What is ${a} + ${b}? Answer in digits.`), String(a + b))
    if (answer[0] === 'fail') return [['answer', answer]]
    await sleep(clock, CACHE_MS, tasks.signal)
    const called = await this.#turn(trial, `Call ${TOOL} once, and repeat the code that it gives.`)
    const first: Finding[] = [
      ['answer', answer],
      ['tool', verdictOn(called, trial.code)],
    ]
    // The usage of a request that was cut short is only estimated, and proves nothing about the cache.
    if (!('text' in called || called.kind === 'blocked')) return first
    const cache = cacheVerdict(trial.usage)
    return [...first, ['stop', await this.#stopping(trial)], ['cache', cache]]
  }

  async #stopping(trial: Trial): Promise<Verdict> {
    const end = await this.#turn(trial, 'Count from 1 to 500, one number to a line.', true)
    if (end.kind === 'cancelled') return ['ok', strings.stopped]
    return 'text' in end ? ['warn', strings.notStopped] : verdictOn(end, '')
  }

  #turn(trial: Trial, text: string, stopsAtOnce = false): Promise<TurnEnd> {
    const { harness, clock, tasks } = this.#bot
    const spec: SessionSpec = { ...trial.spec, age: trial.opened ? 'unused' : 'new' }
    const stop = new AbortController()
    trial.opened = true
    return within(clock, TURN_MS, tasks.signal, (signal) =>
      harness.run(
        spec,
        { id: `parley-${randomUUID()}`, text, pictures: [] },
        // Not from inside dsh's own event.
        ({ type }) => stopsAtOnce && type === 'delta' && queueMicrotask(() => stop.abort()),
        AbortSignal.any([signal, stop.signal]),
      ),
    ).catch((error: unknown) => ({ kind: 'failed', failure: 'other', detail: describe(error) }))
  }
}
