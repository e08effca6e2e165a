import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import type { PreviewView } from '../channel.ts'
import { refOf } from '../chats.ts'
import { backoff, SECOND, sleep } from '../clock.ts'
import { Queues } from '../queues.ts'
import { State } from '../store/state.ts'
import type { Chat } from '../store/tables.ts'
import { within } from '../tasks.ts'

const REMOVAL_TRIES = 25
/** An answer waits no longer than this for the preview that it replaces to go. */
const CLEARING_MS = 2 * SECOND

/**
 * The one preview that a chat may be showing. It is never the answer: that is sent as a new message, which
 * notifies the phone as an edit would not. Previews are recorded, so that a crash leaves none standing.
 */
export class Previews {
  readonly #bot: Bot
  readonly #handles = new Map<number, string>()
  /** Calls about one chat's preview go one at a time, so that none lands after the answer. */
  readonly #calls = new Queues<number>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  #standing(accountId: number): State {
    return new State(this.#bot.store, `previews:${accountId}`)
  }

  show(chat: Chat, view: PreviewView): Promise<void> {
    return this.#calls.run(chat.id, async () => {
      const before = this.#handles.get(chat.id)
      const handle = await this.#bot.accounts.get(chat.account_id)?.channel?.preview?.show(refOf(chat), view, before)
      if (handle === before) return
      if (handle === undefined) this.#handles.delete(chat.id)
      else {
        this.#handles.set(chat.id, handle)
        this.#standing(chat.account_id).set(handle, chat.id)
      }
      if (before !== undefined) this.#bot.tasks.run('removing a preview', () => this.#remove(chat, before))
    })
  }

  /** Takes the chat's preview down, if it has one. It never rejects. */
  clear(chat: Chat): Promise<unknown> | undefined {
    const { clock, tasks } = this.#bot
    if (!this.#handles.has(chat.id) && !this.#calls.pending(chat.id)) return undefined
    const cleared = this.#calls.run(chat.id, async () => {
      const handle = this.#handles.get(chat.id)
      this.#handles.delete(chat.id)
      if (handle === undefined) return
      await new Promise<void>((tried) => tasks.run('removing a preview', () => this.#remove(chat, handle, tried)))
    })
    return within(clock, CLEARING_MS, tasks.signal, () => cleared).catch(() => {})
  }

  /** Removes those that an earlier process left. */
  sweep(account: Account): void {
    const { chats, tasks } = this.#bot
    for (const [handle, chatId] of this.#standing(account.id).entries<number>()) {
      if (this.#handles.get(chatId) !== handle)
        tasks.run('removing a preview', () => this.#remove(chats.get(chatId), handle))
    }
  }

  async #remove(chat: Chat, handle: string, tried?: () => void): Promise<void> {
    const { accounts, clock, tasks } = this.#bot
    for (let tries = 1; tries <= REMOVAL_TRIES; tries++) {
      const preview = accounts.get(chat.account_id)?.channel?.preview
      const gone = await preview?.remove(refOf(chat), handle).then(
        () => true,
        () => false,
      )
      tried?.()
      if (gone) break
      await sleep(clock, backoff(tries), tasks.signal)
      if (tasks.signal.aborted) return
    }
    this.#standing(chat.account_id).delete(handle)
  }
}
