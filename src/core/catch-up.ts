import type { ChannelEnv, ChatRef, InboundEvent } from './channel.ts'
import { backoff, DAY, MINUTE, SECOND, sleep } from './clock.ts'

/** Older messages are let go: an answer to them would be a surprise. */
const MAX_AGE_MS = DAY
/** Covers the time that it takes to notice a dead connection, and clocks that disagree. Repeats are dropped anyway. */
const OVERLAP_MS = 3 * MINUTE
/** How long a chat's live events wait for a history that cannot be read. */
const PATIENCE_MS = 20 * SECOND

/** Reads what was said in `chat` since a time, as the events that would have arrived live. A chat that is gone has none. */
export type History = (chat: ChatRef, since: number) => Promise<readonly InboundEvent[]>

/** A chat in which something may have been said that is not stored. */
interface Gap {
  readonly chat: ChatRef
  readonly since: number
  filling?: Promise<boolean> | undefined
  patientUntil?: number
}

const keyOf = ({ id, thread }: ChatRef): string => `${id} ${thread}`
/** What begins a thread is said outside it. */
const placesOf = (chat: ChatRef): ChatRef[] => (chat.thread ? [{ kind: chat.kind, id: chat.id }, chat] : [chat])

/**
 * For platforms that do not keep events for a bot that is away, or that fails to store them. It remembers until when
 * everything was heard, and lets no live event overtake what its chat has missed.
 */
export class CatchUp {
  readonly #env: ChannelEnv
  readonly #history: History
  readonly #gaps = new Map<string, Gap>()
  /** The first connection ever. What was said before it was not said to this bot. */
  #firstHeard: number | undefined
  #connection: AbortController | undefined
  #rest = new AbortController()

  constructor(env: ChannelEnv, history: History) {
    this.#env = env
    this.#history = history
    this.#firstHeard = env.state.get('first-heard')
    env.signal.addEventListener('abort', () => this.disconnected())
  }

  /** Call when live events have begun to arrive, or have resumed with a gap. */
  connected(): void {
    this.disconnected()
    if (this.#env.signal.aborted) return
    this.#noteAbsence(() => this.#env.knownChats())
    this.#firstHeard ??= this.#env.clock.now()
    const connection = new AbortController()
    this.#connection = connection
    this.#env.spawn('catching up', () => this.#follow(connection.signal))
  }

  disconnected(): void {
    this.#connection?.abort()
    this.#connection = undefined
    this.#rest.abort()
  }

  /**
   * Stores live events of one chat, with `alongside`, after whatever that chat has missed. If that fails they count as
   * missed too. The chat's next call must wait for this one.
   */
  async receive(events: readonly InboundEvent[], alongside?: () => void): Promise<void> {
    const [first] = events
    if (!first) return
    const places = placesOf(first.chat)
    // The first events of a connection can be here before the news of it.
    if (!this.#connection) this.#noteAbsence(() => places)
    try {
      for (const place of places) await this.#waitFor(place)
      await this.#env.receive(events, alongside)
    } catch (error) {
      for (const place of places) this.#note(place, first.sentAt ?? this.#env.clock.now())
      throw error
    }
  }

  #noteAbsence(chats: () => readonly ChatRef[]): void {
    const heard = this.#env.state.get<number>('heard-until')
    if (heard !== undefined) for (const chat of chats()) this.#note(chat, heard)
  }

  #note(chat: ChatRef, from: number): void {
    const since = Math.min(from - OVERLAP_MS, this.#gaps.get(keyOf(chat))?.since ?? from)
    this.#gaps.set(keyOf(chat), { chat, since })
    this.#rest.abort()
  }

  async #waitFor(chat: ChatRef): Promise<void> {
    const { clock, signal } = this.#env
    for (let failures = 1; ; failures++) {
      const gap = this.#gaps.get(keyOf(chat))
      if (!gap) return
      gap.patientUntil ??= clock.now() + PATIENCE_MS
      if (clock.now() > gap.patientUntil || (await this.#fill(gap))) return
      await sleep(clock, backoff(failures), signal)
      signal.throwIfAborted()
    }
  }

  /** Whether the history could be read. Rejects if it could not be stored. */
  #fill(gap: Gap): Promise<boolean> {
    const { clock, log, name } = this.#env
    const fill = async (): Promise<boolean> => {
      const since = Math.max(gap.since, this.#firstHeard ?? 0, clock.now() - MAX_AGE_MS)
      const events = await this.#history(gap.chat, since).catch((error: unknown) =>
        log.warn(`${name}: could not catch up on a chat`, error),
      )
      if (!events) return false
      await this.#env.receive(events.toSorted((a, b) => (a.sentAt ?? 0) - (b.sentAt ?? 0)))
      if (this.#gaps.get(keyOf(gap.chat)) === gap) this.#gaps.delete(keyOf(gap.chat))
      return true
    }
    gap.filling ??= fill().finally(() => {
      gap.filling = undefined
    })
    return gap.filling
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const { clock, log, name } = this.#env
    for (let failures = 0; !signal.aborted;) {
      const succeeded = await this.#step().catch((error: unknown) => log.warn(`${name}: could not catch up`, error))
      failures = succeeded ? 0 : failures + 1
      if (!succeeded) await sleep(clock, backoff(failures), signal)
    }
  }

  async #step(): Promise<boolean> {
    const { state, clock } = this.#env
    const [gap] = this.#gaps.values()
    if (gap) {
      // To the back, so that one chat's trouble does not keep the others waiting.
      this.#gaps.delete(keyOf(gap.chat))
      this.#gaps.set(keyOf(gap.chat), gap)
      return this.#fill(gap)
    }
    if (state.get('first-heard') === undefined) state.set('first-heard', this.#firstHeard)
    state.set('heard-until', clock.now())
    this.#rest = new AbortController()
    await sleep(clock, MINUTE, this.#rest.signal)
    return true
  }
}
