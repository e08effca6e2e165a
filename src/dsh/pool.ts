import { type Cancel, MINUTE } from '../core/clock.ts'
import type { Config } from '../core/config/config.ts'
import { collectGarbage } from '../core/garbage.ts'
import type { SessionSpec } from '../core/harness.ts'
import { isOutOfRoom } from '../core/room.ts'
import type { Tasks } from '../core/tasks.ts'
import { hasBackgroundWork } from './background.ts'
import type { Opener } from './opener.ts'
import { saveSession } from './saving.ts'
import type { Agent, AgentHandle, Context } from './types.ts'

const TRIM_AFTER_MS = 250
/** Each released agent leaves about half a megabyte behind. */
const SWEEP_EVERY_RELEASES = 100

/** Keeps recently used agents alive and releases the rest. */
export class Pool {
  readonly #ctx: Context
  readonly #opener: Opener
  readonly #tasks: Tasks
  readonly #config: Config
  /** Agents that we opened, and so may dispose. One that the web UI opened is only borrowed. */
  readonly #handles = new Map<string, AgentHandle>()
  /** Those not in use, longest idle first. */
  readonly #idle = new Map<string, { readonly spec: SessionSpec; readonly cancel: Cancel }>()
  readonly #closing = new Map<string, Promise<void>>()
  readonly #opening = new Map<string, Promise<Agent>>()
  #trimming = false
  #releases = 0

  constructor(ctx: Context, opener: Opener, tasks: Tasks, config: Config) {
    this.#ctx = ctx
    this.#opener = opener
    this.#tasks = tasks
    this.#config = config
  }

  get size(): number {
    return this.#handles.size
  }

  async use<T>(spec: SessionSpec, work: (agent: Agent) => Promise<T>): Promise<T> {
    const { id } = spec
    this.#unpark(id)
    try {
      await this.#closing.get(id)
      return await work(await (this.#opening.get(id) ?? this.#ctx.agents.get(id) ?? this.#open(spec)))
    } finally {
      if (this.#handles.has(id)) this.#park(spec)
      this.#trimSoon()
    }
  }

  #open(spec: SessionSpec): Promise<Agent> {
    const opening = this.#opener
      .open(spec)
      .then((handle) => {
        this.#handles.set(spec.id, handle)
        return handle.agent
      })
      .finally(() => this.#opening.delete(spec.id))
    this.#opening.set(spec.id, opening)
    return opening
  }

  /** Not at once: the answer that has just been written should leave first. */
  #trimSoon(): void {
    const { maxIdle } = this.#config.settings.agents
    if (this.#trimming || this.#idle.size <= maxIdle) return
    this.#trimming = true
    this.#tasks.clock.after(TRIM_AFTER_MS, () => {
      this.#trimming = false
      const unwanted = [...this.#idle.values()].filter(({ spec }) => !spec.hasWork?.())
      for (const { spec } of unwanted.slice(0, -maxIdle)) this.#release(spec)
    })
  }

  #unpark(id: string): void {
    this.#idle.get(id)?.cancel()
    this.#idle.delete(id)
  }

  #park(spec: SessionSpec): void {
    const { idleMinutes } = this.#config.settings.agents
    this.#unpark(spec.id)
    this.#idle.set(spec.id, { spec, cancel: this.#tasks.clock.after(idleMinutes * MINUTE, () => this.#release(spec)) })
  }

  #release(spec: SessionSpec): void {
    const { id } = spec
    this.#tasks.run(`releasing ${id}`, async () => {
      const handle = this.#handles.get(id)
      if (!handle) return
      const { agent } = handle
      // dsh cannot open a session again that was disposed with part of its log unwritten.
      const isUnsaved = await saveSession(this.#ctx, agent.session).then(() => false, isOutOfRoom)
      if (!this.#idle.has(id) || this.#tasks.signal.aborted) return
      // Disposing would abort a turn typed at the desk, or end the background work that a chat is waiting for.
      if (
        isUnsaved ||
        agent.status !== 'idle' ||
        agent.inbox.nextTurn.length > 0 ||
        hasBackgroundWork(this.#ctx, agent)
      )
        return this.#park(spec)
      this.#dispose(id, handle)
    })
  }

  /** Releases an agent now, whatever it is doing. */
  async evict(id: string): Promise<void> {
    const handle = this.#handles.get(id)
    if (handle) this.#dispose(id, handle)
    await this.#closing.get(id)
  }

  #dispose(id: string, handle: AgentHandle): void {
    this.#unpark(id)
    this.#handles.delete(id)
    const closing = handle.dispose().finally(() => this.#closing.delete(id))
    this.#closing.set(
      id,
      closing.catch(() => {}),
    )
    this.#tasks.run(`releasing ${id}`, async () => {
      await closing
      if (++this.#releases % SWEEP_EVERY_RELEASES === 0) collectGarbage('major')
    })
  }

  /** Ends the running turns, so that dsh's log shows them as cut off. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#handles.values()].map((handle) => handle.dispose()))
    this.#handles.clear()
  }
}
