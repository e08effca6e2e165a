import type { BotFullInfo, Update } from 'grammy/types'
import type { ChannelEnv, InboundEvent } from '../../core/channel.ts'
import { backoff, DAY, SECOND, sleep } from '../../core/clock.ts'
import type { Addresses } from './addresses.ts'
import { Refusal, type TelegramApi } from './api.ts'
import { toEvents, UPDATE_TYPES } from './inbound.ts'
import { diagnose } from './problems.ts'
import { strings } from './strings.ts'

const LONG_POLL_SECONDS = 25
/** A healthy server answers a long poll before our own patience ends. */
const SLACK_MS = 10 * SECOND
const RECHECK_MS = 30 * SECOND
/** Keeps a server that does not hold polls from being asked in a tight loop. */
const MIN_EMPTY_POLL_MS = 50

interface Cursor {
  readonly offset: number
  readonly at: number
}

/** The receiving loop. grammY's own keeps its offset in memory, and deletes any webhook. */
export class Poller {
  readonly #api: TelegramApi
  readonly #env: ChannelEnv
  readonly #addresses: Addresses
  me: BotFullInfo | undefined

  constructor(api: TelegramApi, env: ChannelEnv, addresses: Addresses) {
    this.#api = api
    this.#env = env
    this.#addresses = addresses
  }

  /** Receives until the signal aborts. `onLogin` is called once Telegram has accepted the token. */
  async run(onLogin: () => void): Promise<void> {
    const { signal, clock } = this.#env
    let failures = 0
    // A poll that is not held shows at once whether receiving works.
    let seconds = 0
    while (!signal.aborted) {
      try {
        if (!this.me) {
          this.me = await this.#api.get('getMe')
          onLogin()
        }
        await this.#poll(this.me, seconds)
        this.#env.report({ state: 'receiving' })
        failures = 0
        seconds = LONG_POLL_SECONDS
      } catch (error) {
        if (signal.aborted) return
        const health = diagnose(error)
        this.#env.report(health)
        // The newest poll always wins, so only one that is left standing shows that the other poller has gone.
        seconds = health.problem === strings.secondPoller ? LONG_POLL_SECONDS : 0
        const asked = error instanceof Refusal ? error.retryAfterMs : undefined
        await sleep(clock, asked ?? (health.state === 'failed' ? RECHECK_MS : backoff(++failures)), signal)
      }
    }
  }

  async #poll(me: BotFullInfo, timeout: number): Promise<void> {
    const { signal, clock, state } = this.#env
    const started = clock.now()
    const key = `cursor:${me.id}`
    const cursor = state.get<Cursor>(key)
    // Updates are kept for a day. After a quiet week their ids restart at random, perhaps below an old offset.
    const offset = cursor && started - cursor.at < DAY ? cursor.offset : undefined
    const request = { offset, timeout, allowed_updates: UPDATE_TYPES }
    const updates = await this.#api.call('getUpdates', request, signal, timeout * SECOND + SLACK_MS)
    const last = updates.at(-1)
    if (!last)
      return timeout > 0 ? sleep(clock, Math.max(0, started + MIN_EMPTY_POLL_MS - clock.now()), signal) : undefined
    // The next poll is what confirms these, so it waits until they are stored.
    await this.#env.receive(this.#read(me, updates), () =>
      state.set(key, { offset: last.update_id + 1, at: clock.now() } satisfies Cursor),
    )
    for (const { callback_query: tap } of updates) {
      // This ends the button's spinner. It is refused for a tap that waited while the bot was down.
      if (tap) this.#api.call('answerCallbackQuery', { callback_query_id: tap.id }).catch(() => {})
    }
  }

  #read(me: BotFullInfo, updates: readonly Update[]): InboundEvent[] {
    const { log, name } = this.#env
    const addresses = this.#addresses
    // First, because the bot's arrival in a supergroup may be told before where that came from.
    for (const { message } of updates) {
      if (message?.migrate_to_chat_id) addresses.moved(message.chat.id, message.migrate_to_chat_id)
      if (message?.migrate_from_chat_id) addresses.moved(message.migrate_from_chat_id, message.chat.id)
    }
    return updates.flatMap((update) => {
      try {
        return toEvents({ me, addresses, knownChats: () => this.#env.knownChats() }, update)
      } catch (error) {
        // Left unconfirmed, it would block every later update.
        log.warn(`${name}: skipped an update that could not be read`, error)
        return []
      }
    })
  }
}
