import type { Bot } from '../../core/bot.ts'
import { HOUR, MINUTE } from '../../core/clock.ts'
import { UNSENT } from '../../core/outbox/bubbles.ts'
import { State } from '../../core/store/state.ts'
import { db } from '../../core/store/store.ts'
import type { Chat } from '../../core/store/tables.ts'
import { addressOf, isAdmitted } from '../../core/targets.ts'
import { fetchForecast } from './meteo.ts'
import type { ListOutput, Morning } from './methods.ts'
import { reportOf } from './report.ts'
import { strings } from './strings.ts'

const RETRY_MS = 10 * MINUTE
const TRIES = 3
/** After this it is no longer the morning's weather. */
const TOO_LATE_MS = 3 * HOUR

interface Run {
  readonly chatId: number
  readonly tries: number
}

/** Each chat's choice, and the daily job that follows from it. */
export class Mornings {
  readonly #bot: Bot
  readonly #state: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#state = new State(bot.store, 'weather')
    bot.scheduler.handle('weather', (run, dueAt) => this.#fire(run as Run, dueAt))
    bot.events.on('forget', (chat) => {
      this.#cancel(chat)
      this.#state.delete(String(chat.id))
    })
  }

  of(chatId: number): Morning | undefined {
    return this.#state.get(String(chatId))
  }

  list(): ListOutput {
    const { chats, people } = this.#bot
    return this.#state.entries<Morning>().map(([key, morning]) => ({
      ...morning,
      chatId: Number(key),
      to: addressOf(this.#bot, chats.get(Number(key))),
      timeZone: people.timeZoneOf(morning.contactId),
    }))
  }

  change(chat: Chat, changes: Partial<Morning> & Pick<Morning, 'on' | 'contactId'>): void {
    this.#bot.store.transaction(() => {
      this.#state.set(String(chat.id), { hour: 8, minute: 0, ...this.of(chat.id), ...changes })
      if (changes.on) return this.schedule(chat.id)
      this.#cancel(chat)
    })
  }

  #cancel({ id }: Chat): void {
    for (const key of ['weather', 'weather-retry']) this.#bot.scheduler.cancel(`${key}:${id}`)
  }

  /** Also follows a change of the person's zone. */
  schedule(chatId: number): void {
    const { scheduler, people } = this.#bot
    const morning = this.of(chatId)
    if (!morning?.on || !morning.place) return
    const when = { cron: `${morning.minute} ${morning.hour} * * *`, timeZone: people.timeZoneOf(morning.contactId) }
    scheduler.set(`weather:${chatId}`, 'weather', when, { chatId, tries: 0 })
  }

  /** A chat that has not taken yesterday's post would get a pile of old forecasts when it next writes. */
  #isReachable(chat: Chat): boolean {
    const { store, clock } = this.#bot
    const unsent = db.selectFrom('outbox').select('id').where('chat_id', '=', chat.id).where(UNSENT)
    return (
      !chat.gone && isAdmitted(this.#bot, chat) && !store.get(unsent.where('created_at', '<', clock.now() - 12 * HOUR))
    )
  }

  #fire({ chatId, tries }: Run, dueAt: number): void {
    const { chats, clock, scheduler, store, tasks, outbox } = this.#bot
    const chat = chats.get(chatId)
    const place = this.of(chatId)?.place
    this.schedule(chatId)
    if (!place || clock.now() - dueAt > TOO_LATE_MS || !this.#isReachable(chat)) return
    if (tries >= TRIES) return void outbox.post(chat, strings.missed, { purpose: 'unasked' })
    // Set first, so that a restart during the request loses nothing.
    const retry = `weather-retry:${chatId}`
    scheduler.set(retry, 'weather', { at: clock.now() + RETRY_MS }, { chatId, tries: tries + 1 })
    const deliver = async (): Promise<void> => {
      const forecast = await fetchForecast(this.#bot, place).catch(() => undefined)
      if (!forecast || !this.of(chatId)?.on) return
      store.transaction(() => {
        scheduler.cancel(retry)
        outbox.post(chat, reportOf(place, forecast), { purpose: 'unasked' })
      })
    }
    store.afterCommit(() => tasks.run('the morning weather', deliver))
  }
}
