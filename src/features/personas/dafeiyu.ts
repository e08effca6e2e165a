import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { State } from '../../core/store/state.ts'

const listed = z.object({
  id: z.string(),
  name: z.string(),
  source: z.string().optional(),
  enabled: z.boolean().optional(),
  description: z.string().nullish(),
})
const status = z.object({ mode: z.string().optional(), personas: z.array(listed) })

export type Listed = z.output<typeof listed>

export interface DafeiyuStatus {
  readonly state: 'absent' | 'failing' | 'ready'
  /** `global`, `workspace` or `session`. */
  readonly mode: string | null
  /** In any other mode it may add its own persona to owners' chats. */
  readonly needsSessionMode: boolean
}

/** dsh-persona-dafeiyu, where it is installed. */
export class Dafeiyu {
  readonly #bot: Bot
  readonly #state: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#state = new State(bot.store, 'dafeiyu')
  }

  get isInstalled(): boolean {
    return this.#bot.harness.personas.hasDafeiyu()
  }

  /** As last seen, so that a passing failure takes nobody's persona away. */
  get personas(): Listed[] {
    return this.isInstalled ? (this.#state.get<Listed[]>('personas') ?? []) : []
  }

  /** Never rejects. */
  async refresh(): Promise<DafeiyuStatus> {
    const { harness, log, tasks } = this.#bot
    if (!this.isInstalled) return { state: 'absent', mode: null, needsSessionMode: false }
    try {
      const { mode = null, personas } = status.parse(await harness.personas.callDafeiyu('/status'))
      const enabled = personas.filter((persona) => persona.enabled !== false)
      if (JSON.stringify(enabled) !== JSON.stringify(this.personas)) this.#state.set('personas', enabled)
      return { state: 'ready', mode, needsSessionMode: mode !== 'session' }
    } catch (error) {
      if (!tasks.signal.aborted) log.warn('dsh-persona-dafeiyu did not list its personas', error)
      return { state: 'failing', mode: null, needsSessionMode: false }
    }
  }

  /** Nothing if this version of it gives none. */
  async textOf(id: string): Promise<string | undefined> {
    const answer = await this.#bot.harness.personas.callDafeiyu(`/persona?id=${encodeURIComponent(id)}`)
    return z.object({ text: z.string() }).safeParse(answer).data?.text
  }

  /** With no persona, it steps aside in that session. */
  async setSession(sessionId: string, personaId: string | null): Promise<void> {
    await this.#mutate({ action: 'set-session-persona', sessionId, personaId, ...(!personaId && { none: true }) })
  }

  async useSessionMode(): Promise<void> {
    await this.#mutate({ action: 'set-mode', mode: 'session' })
  }

  #mutate(body: object): Promise<unknown> {
    return this.#bot.harness.personas.callDafeiyu('/mutate', body)
  }
}
