import { randomUUID } from 'node:crypto'
import type { Bot } from '../bot.ts'
import type { TurnEnd } from '../harness.ts'
import type { Again } from './prompt.ts'
import type { Seat } from './seat.ts'

/** A request that keeps being cut off may be what brings the process down. */
const MAX_RECOVERIES = 3
/** One that dsh had not yet taken up is far less likely to be the cause: it may only have been waiting for its session. */
const MAX_LOOK_UPS = 12

interface Stored {
  promptId: string
  shown: string
  recoveries: number
  lookUps?: number
}

/** With no `end`, the request is to be made again. */
interface Recovery {
  readonly end?: TurnEnd
  readonly again?: Again
}

/** What is stored about a turn in flight, and how it is taken up after being cut off. */
export class Progress {
  readonly #bot: Bot
  readonly #seat: Seat
  readonly #stored: Stored

  constructor(bot: Bot, seat: Seat) {
    const { turn } = seat.session
    this.#bot = bot
    this.#seat = seat
    this.#stored = turn ? (JSON.parse(turn) as Stored) : { promptId: '', shown: '', recoveries: 0 }
  }

  get promptId(): string {
    return this.#stored.promptId
  }

  /** The start of the answer, already sent ahead. */
  get shown(): string {
    return this.#stored.shown
  }

  newPrompt(): void {
    this.#stored.promptId = `parley-${randomUUID()}`
    this.#save()
  }

  /** Records that `post` has brought the chat as far as `shown`. If either fails, that part comes with the rest. */
  show(shown: string, post: () => void): void {
    this.#bot.store.transaction(() => {
      this.#save({ ...this.#stored, shown })
      post()
    })
    this.#stored.shown = shown
  }

  /** dsh's log says how far the turn got. It goes on by itself only if no tool with effects may have run. */
  async recover(): Promise<Recovery> {
    const [stored, seat] = [this.#stored, this.#seat]
    const { promptId, shown } = stored
    stored.lookUps = (stored.lookUps ?? 0) + 1
    this.#save()
    const before = seat.session.dsh_id
    const past = await seat.use(async (spec) =>
      spec.age === 'new' ? undefined : this.#bot.harness.lookUp(spec, promptId),
    )
    if (past && past.kind !== 'cut-off' && past.kind !== 'cancelled') return { end: past }
    if (past) stored.recoveries++
    // With the log gone, there is no telling what an agent with a shell had done.
    const isUnknown = seat.session.dsh_id !== before && seat.session.reach === 'host'
    const isSuspect = stored.recoveries > MAX_RECOVERIES || stored.lookUps > MAX_LOOK_UPS
    if (isUnknown || (past && 'hadEffects' in past && past.hadEffects) || isSuspect) return { end: { kind: 'cut-off' } }
    return past || shown ? { again: { why: 'cut-off', shown } } : {}
  }

  #save(stored = this.#stored): void {
    const { shelf, clock } = this.#bot
    shelf.record(this.#seat.session, { turn: JSON.stringify(stored), used_at: clock.now() })
  }
}
