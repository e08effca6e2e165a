import type { Bot } from '../bot.ts'
import { DAY, SECOND } from '../clock.ts'
import { State } from '../store/state.ts'
import type { Chat } from '../store/tables.ts'
import { literal } from '../text/parse.ts'
import { snippet } from '../text/words.ts'
import { strings } from './strings.ts'

/** Not at once, as the notice would go the way of the answer. */
const TELL_AFTER_MS = 30 * SECOND
const OFFERED_FOR_MS = DAY
const QUOTED_LENGTH = 40

/** A message whose answer `/retry` sends again, and when its chat was told so. */
type Offer = [messageId: number, at: number]

/** Answers that may not have arrived. The chat is told of each, and can ask for them whatever it has said since. */
export class Doubts {
  readonly #bot: Bot
  readonly #offers: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#offers = new State(bot.store, 'doubts')
  }

  start(): void {
    this.#bot.scheduler.handle('doubted-answer', (messageId) => this.#tell(Number(messageId)))
  }

  raise(messageId: number): void {
    const { scheduler, clock } = this.#bot
    scheduler.set(`doubted-answer:${messageId}`, 'doubted-answer', { at: clock.now() + TELL_AFTER_MS }, messageId)
  }

  /** Sends again the answers that the chat was told of. Returns whether there were any. */
  resend(chat: Chat): boolean {
    const offers = this.#offered(chat)
    this.#offers.delete(String(chat.id))
    return offers.filter(([messageId]) => this.#bot.outbox.resend(chat, messageId)).length > 0
  }

  #offered(chat: Chat): Offer[] {
    const oldest = this.#bot.clock.now() - OFFERED_FOR_MS
    return (this.#offers.get<Offer[]>(String(chat.id)) ?? []).filter(([, at]) => at > oldest)
  }

  #tell(messageId: number): void {
    const { messages, chats, outbox, clock } = this.#bot
    const message = messages.get(messageId)
    // It may have been asked for again meanwhile.
    if (!message || !outbox.doubtful(messageId).some(({ state }) => state === 'uncertain')) return
    const chat = chats.get(message.chat_id)
    this.#offers.set(String(chat.id), [...this.#offered(chat), [messageId, clock.now()]])
    outbox.post(chat, strings.mayBeLost(literal(snippet(message.text, QUOTED_LENGTH)) || '…'))
  }
}
