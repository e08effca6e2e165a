import type { ChannelEnv, ChatRef, InboundEvent } from './channel.ts'
import { backoff, DAY, MINUTE, sleep } from './clock.ts'

/** Older messages are let go: an answer to them would be a surprise. */
const MAX_AGE_MS = DAY
/** Covers the time that it takes to notice a dead connection, and clocks that disagree. Repeats are dropped anyway. */
const OVERLAP_MS = 3 * MINUTE

/** Reads what was said in `chat` since a time, as the events that would have arrived live. A chat that is gone has none. */
export type History = (chat: ChatRef, since: number) => Promise<readonly InboundEvent[]>

/** For platforms that do not keep events for a bot that is away. It remembers until when everything was heard. */
export class CatchUp {
  readonly #env: ChannelEnv
  readonly #history: History
  #connection = new AbortController()

  constructor(env: ChannelEnv, history: History) {
    this.#env = env
    this.#history = history
    env.signal.addEventListener('abort', () => this.disconnected())
  }

  /** Call when live events have begun to arrive, or have resumed with a gap. */
  connected(): void {
    this.disconnected()
    this.#connection = new AbortController()
    const { signal } = this.#connection
    if (!this.#env.signal.aborted) this.#env.spawn('catching up', () => this.#follow(signal))
  }

  disconnected(): void {
    this.#connection.abort()
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const { state, clock, log, name } = this.#env
    const first = state.get<number>('first-heard') ?? clock.now()
    const heard = state.get<number>('heard-until')
    state.set('first-heard', first)
    const since = Math.max((heard ?? 0) - OVERLAP_MS, first, clock.now() - MAX_AGE_MS)
    const chats = heard === undefined ? [] : this.#env.knownChats()
    for (let failures = 0; chats.length > 0 && !signal.aborted; ) {
      const chat = chats.shift() as ChatRef
      try {
        const events = await this.#history(chat, since)
        await this.#env.receive(events.toSorted((a, b) => (a.sentAt ?? 0) - (b.sentAt ?? 0)))
      } catch (error) {
        log.warn(`${name}: could not catch up on a chat`, error)
        // To the back, so that one chat's trouble does not keep the others waiting.
        chats.push(chat)
        await sleep(clock, backoff(++failures), signal)
      }
    }
    while (!signal.aborted) {
      state.set('heard-until', clock.now())
      await sleep(clock, MINUTE, signal)
    }
  }
}
