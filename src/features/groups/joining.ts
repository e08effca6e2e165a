import type { Bot } from '../../core/bot.ts'
import { extrasOf } from '../../core/inbox/messages.ts'
import { State } from '../../core/store/state.ts'
import type { Contact } from '../../core/store/tables.ts'

export interface Habits {
  /** A percentage. */
  readonly replyChance: number
  readonly answerQuotes: boolean
}

/** When the bot answers group talk that was not meant for it. */
export class Joining {
  readonly #bot: Bot
  readonly #overrides: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#overrides = new State(bot.store, 'group-habits')
    bot.attention.joinsIn = (chat, { fromBot, quote, text }) => {
      if (fromBot) return false
      const { replyChance, answerQuotes } = this.habitsOf(bot.people.get(chat.contact_id))
      return (answerQuotes && quote !== undefined) || (text.trim() !== '' && Math.random() * 100 < replyChance)
    }
    bot.notes.add(({ messages }) =>
      messages.every((message) => extrasOf(message).unasked)
        ? '[Nobody addressed you. Join in briefly, as one of the group would.]'
        : undefined,
    )
  }

  habitsOf(group: Contact): Habits {
    const { replyChance = 0, answerQuotes = false } = this.#bot.accounts.get(group.account_id)?.settings ?? {}
    return { replyChance, answerQuotes, ...this.overridesOf(group) }
  }

  overridesOf(group: Contact): Partial<Habits> {
    return this.#overrides.get(String(group.id)) ?? {}
  }

  /** `null` goes back to the account's setting. */
  override(group: Contact, changes: { [Key in keyof Habits]?: Habits[Key] | null }): void {
    const entries = Object.entries({ ...this.overridesOf(group), ...changes }).filter(([, value]) => value !== null)
    this.#overrides.set(String(group.id), Object.fromEntries(entries))
  }
}
