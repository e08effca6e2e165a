import type { Bot } from '../bot.ts'
import type { Mark } from '../channel.ts'
import { refOf } from '../chats.ts'
import type { Message } from '../store/tables.ts'

/** Reactions that show where a message stands. They are a courtesy: one that fails is not tried again. */
export class Marks {
  readonly #bot: Bot
  /** Per chat, so that a message's marks land in order and a burst stays within the platform's rate. */
  readonly #tails = new Map<number, Promise<void>>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /** Returns whether the platform can show it. */
  set({ chat_id, remote_id }: Message, mark: Mark): boolean {
    const { chats, accounts, store, tasks } = this.#bot
    const chat = chats.get(chat_id)
    const channel = accounts.get(chat.account_id)?.channel
    if (!channel?.mark || remote_id === null) return false
    store.afterCommit(() => {
      const tail: Promise<void> = Promise.resolve(this.#tails.get(chat_id))
        .then(() => channel.mark?.(refOf(chat), remote_id, mark))
        .catch(() => {})
        .finally(() => this.#tails.get(chat_id) === tail && this.#tails.delete(chat_id))
      this.#tails.set(chat_id, tail)
      tasks.run('marking', () => tail)
    })
    return true
  }
}
