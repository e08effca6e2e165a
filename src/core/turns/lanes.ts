import type { Bot } from '../bot.ts'
import { SECOND, sleep } from '../clock.ts'
import { Queues } from '../queues.ts'
import type { Session } from '../store/tables.ts'
import { Turn } from './turn.ts'

/** So that one member, with many sessions, cannot take every place. */
const LANES_PER_CHAT = 2

/** A session with work to do. The queue itself is in the database. */
interface Lane {
  readonly session: Session
  turn?: Turn
}

/** Runs each session's turns one after another, and different sessions side by side. */
export class Lanes {
  readonly #bot: Bot
  readonly #running = new Map<number, Lane>()
  /** Confined sessions waiting for one of the `maxRunning` places. */
  readonly #waiting = new Map<number, Session>()
  /** By dsh session. Chats that share one take turns. */
  readonly #holds = new Queues<string>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /** Those that have a place. */
  get sessionIds(): number[] {
    return [...this.#running.keys()]
  }

  turnOf(sessionId: number | null | undefined): Turn | undefined {
    return this.#running.get(sessionId ?? 0)?.turn
  }

  turnIn(dshId: string): Turn | undefined {
    return [...this.#running.values()].find(({ turn }) => turn?.dshId === dshId)?.turn
  }

  isBusy({ id, dsh_id }: Session): boolean {
    return Boolean(this.#holds.pending(dsh_id)) || this.#running.has(id) || this.#waiting.has(id)
  }

  /** Runs `work` while no turn, of any chat, runs in the session. */
  hold<T>({ dsh_id }: Session, work: () => Promise<T>): Promise<T> {
    return this.#holds.run(dsh_id, work)
  }

  /** Has the session's open messages answered, as soon as it has a place. */
  start(session: Session): void {
    const { tasks } = this.#bot
    if (this.#running.has(session.id) || tasks.signal.aborted) return
    if (session.reach !== 'host' && (this.#isFull || this.#countIn(session.chat_id) >= LANES_PER_CHAT)) {
      this.#waiting.set(session.id, session)
      return
    }
    const lane: Lane = { session }
    this.#waiting.delete(session.id)
    this.#running.set(session.id, lane)
    tasks.run(`session ${session.id}`, () => this.#work(lane))
  }

  get #isFull(): boolean {
    return this.#running.size >= this.#bot.config.settings.agents.maxRunning
  }

  #countIn(chatId: number): number {
    return [...this.#running.values()].filter(({ session }) => session.chat_id === chatId).length
  }

  async #work(lane: Lane): Promise<void> {
    const { chats, messages, accounts, tasks } = this.#bot
    const { session } = lane
    try {
      // Messages that arrived together are all stored by the time this resumes.
      await Promise.resolve()
      const { account_id } = chats.get(session.chat_id)
      while (!tasks.signal.aborted && accounts.get(account_id) && messages.openIn(session).length > 0)
        await this.#takeTurn(lane)
    } finally {
      // With no wait since the last look for work: a message stored in between would find a lane, and get no turn.
      this.#running.delete(session.id)
      for (const next of this.#waiting.values()) {
        this.start(next)
        if (this.#isFull) break
      }
    }
  }

  async #takeTurn(lane: Lane): Promise<void> {
    const { chats, tasks, log, clock } = this.#bot
    const { id, chat_id } = lane.session
    try {
      await this.hold(chats.session(id), async () => {
        if (tasks.signal.aborted) return
        lane.turn = new Turn(this.#bot, chats.session(id))
        await lane.turn.run().finally(() => delete lane.turn)
      })
    } catch (error) {
      // A full disk, for one. The turn's record is intact, so the next pass recovers it as after a crash.
      if (!tasks.signal.aborted) log.error(`a turn in chat ${chat_id} broke off`, error)
      await sleep(clock, 5 * SECOND, tasks.signal)
    }
  }
}
