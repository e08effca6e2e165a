import type { Bot } from '../bot.ts'
import type { Mark } from '../channel.ts'
import { refOf } from '../chats.ts'
import { Queues } from '../queues.ts'
import type { Message } from '../store/tables.ts'

/** Reactions that show where a message stands. They are a courtesy: one that fails is not tried again. */
export class Marks {
  readonly #bot: Bot
  /** Per chat, so that a message's marks land in order and a burst stays within the platform's rate. */
  readonly #queues = new Queues<number>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /** Returns whether the platform can show it. */
  set({ chat_id, remote_id }: Message, mark: Mark): boolean {
    const { chats, accounts, store, tasks } = this.#bot
    const chat = chats.get(chat_id)
    const channel = accounts.get(chat.account_id)?.channel
    if (!channel?.mark || remote_id === null) return false
    const show = (): Promise<unknown> => this.#queues.run(chat_id, () => channel.mark?.(refOf(chat), remote_id, mark))
    store.afterCommit(() => tasks.run('marking', () => show().catch(() => {})))
    return true
  }
}
