import type { Bot } from '../../../core/bot.ts'
import { explain, type Localized } from '../../../core/i18n.ts'
import { State } from '../../../core/store/state.ts'
import type { Catalog, Persona } from '../catalog.ts'
import { tiebaSettings } from '../settings.ts'
import { reasons, strings } from './strings.ts'
import { type Target, targetOf } from './target.ts'
import { readTone } from './tone.ts'

type Reason = keyof typeof reasons

export interface Skipped {
  readonly outcome: 'skipped'
  readonly reason: Reason | 'failed'
  readonly message: Localized
}

export interface Synced {
  readonly outcome: 'synced'
  readonly persona: string
  readonly version: number
  readonly backup: string
  readonly reloaded: boolean
  readonly warning: Localized | null
}

export interface Preview {
  readonly outcome: 'ready'
  readonly persona: string
  readonly version: number
  /** False if this version was synced already, so that only `force` writes it. */
  readonly isNew: boolean
  readonly target: Target['kind']
  readonly before: string
  readonly after: string
  readonly diff: { readonly change: 'removed' | 'kept' | 'added'; readonly line: string }[]
}

export type Check = (Skipped | Synced) & { readonly at: number }

const skipped = (reason: Reason): Skipped => ({ outcome: 'skipped', reason, message: reasons[reason] })
const failed = (error: unknown): Skipped => ({ outcome: 'skipped', reason: 'failed', message: explain(error) })

/** Old samples leave at the top and new ones join below, so there is no need to align the lines. */
function diffOf(before: string, after: string): Preview['diff'] {
  const [old, fresh] = [before.split(/\r?\n/).filter(Boolean), after.split('\n')]
  return [
    ...old.filter((line) => !fresh.includes(line)).map((line) => ({ change: 'removed' as const, line })),
    ...fresh.map((line) => ({ change: old.includes(line) ? ('kept' as const) : ('added' as const), line })),
  ]
}

/** Copies the tone that dsh-tieba-dive has learned into the chosen persona. */
export class Sync {
  readonly #bot: Bot
  readonly #catalog: Catalog
  readonly #state: State

  constructor(bot: Bot, catalog: Catalog) {
    this.#bot = bot
    this.#catalog = catalog
    this.#state = new State(bot.store, 'tieba')
  }

  get lastCheck(): Check | null {
    return this.#state.get<Check>('last-check') ?? null
  }

  get lastSync(): Check | null {
    return this.#state.get<Check>('last-sync') ?? null
  }

  preview(): Promise<Preview | Skipped> {
    return this.#withPlan((preview) => preview)
  }

  async run(force: boolean): Promise<Check> {
    const result = await this.#withPlan(async ({ persona, version, isNew, after }, target) => {
      if (!isNew && !force) return skipped('same-version')
      const backup = target.write(after)
      this.#state.set(`version ${persona}`, version)
      return { outcome: 'synced', persona, version, backup, ...(await this.#reload(target)) } as const
    })
    const check = { ...result, at: this.#bot.clock.now() }
    this.#state.set('last-check', check)
    if (check.outcome === 'synced') this.#state.set('last-sync', check)
    return check
  }

  /** Nothing is awaited between reading the target and `use`, so two syncs cannot both take a version as new. */
  async #withPlan<T>(use: (preview: Preview, target: Target) => T | Promise<T>): Promise<T | Skipped> {
    const tone = await readTone(this.#bot)
    if (typeof tone === 'string') return skipped(tone)
    await this.#catalog.dafeiyu.refresh()
    const persona = this.#catalog.resolve(this.#bot.config.section(tiebaSettings).persona)
    if (!persona) return skipped('no-target')
    try {
      const target = targetOf(this.#bot, this.#catalog, persona)
      return await use(this.#previewOf(persona, target, tone.version, tone.body), target)
    } catch (error) {
      this.#bot.log.warn('the Tieba tone could not be synced')
      return failed(error)
    }
  }

  #previewOf({ id }: Persona, { kind, learned }: Target, version: number, after: string): Preview {
    const isNew = this.#state.get(`version ${id}`) !== version
    const diff = diffOf(learned, after)
    return { outcome: 'ready', persona: id, version, isNew, target: kind, before: learned, after, diff }
  }

  async #reload({ kind }: Target): Promise<Pick<Synced, 'reloaded' | 'warning'>> {
    const { config, harness, log } = this.#bot
    if (kind !== 'dafeiyu' || !config.section(tiebaSettings).reload) return { reloaded: false, warning: null }
    try {
      await harness.personas.reloadDafeiyu()
      return { reloaded: true, warning: null }
    } catch (error) {
      log.warn('dsh-persona-dafeiyu could not be reloaded', error)
      return { reloaded: false, warning: strings.notReloaded }
    }
  }
}
