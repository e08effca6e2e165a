import type { Bot } from '../../core/bot.ts'
import { HOUR, MINUTE } from '../../core/clock.ts'
import type { TurnEnded } from '../../core/events.ts'
import { Problem } from '../../core/i18n.ts'
import { moneyText, type Wallet } from '../../core/ports/billing.ts'
import { quietHoursOf, quietUntil } from '../../core/quiet-hours.ts'
import { State } from '../../core/store/state.ts'
import type { Chat } from '../../core/store/tables.ts'
import { chatsFor, isOwnersDirect } from '../../core/targets.ts'
import { section } from './settings.ts'
import { strings } from './strings.ts'

export const ORIGIN = 'balance'

interface Warning {
  readonly at: number
  readonly money: string
  /** The errand that is to word it. */
  readonly messageId?: number
}

/** Tells owners that the balance is low: in the agent's words if it can still speak, and otherwise in ours. */
export class Warnings {
  readonly #bot: Bot
  readonly #last: State

  constructor(bot: Bot, recheck: () => void) {
    const { scheduler, store } = bot
    this.#bot = bot
    this.#last = new State(store, 'balance')
    scheduler.handle('balance-unworded', (chatId) => this.#overdue(bot.chats.get(Number(chatId))))
    scheduler.handle('balance-morning', () => store.afterCommit(recheck))
  }

  warn(wallets: readonly Wallet[]): void {
    const { store, config, clock, conversations } = this.#bot
    const [at, money] = [clock.now(), moneyText(wallets)]
    store.transaction(() => {
      for (const chat of this.#recipients()) {
        const last = this.#last.get<Warning>(String(chat.id))
        if (last && at - last.at < config.section(section).cooldownHours * HOUR) continue
        if (this.#putOffIfQuiet(chat)) continue
        this.#last.set(String(chat.id), { at, money })
        if (wallets.every(({ amount }) => amount <= 0)) {
          this.#sayPlainly(chat)
          continue
        }
        const text = `The DeepSeek balance that pays for your replies is down to ${money}. In a sentence or two, in your own voice and this chat's language, tell the owner the amount and ask for a top-up. Use no tools.`
        const { id } = conversations.runErrand(chat, { origin: ORIGIN, text, contactId: chat.contact_id })
        this.#last.set(String(chat.id), { at, money, messageId: id })
        this.#watch(chat)
      }
    })
  }

  worded({ chat, answer, messages }: TurnEnded): void {
    const { conversations, scheduler } = this.#bot
    scheduler.cancel(`balance-unworded:${chat.id}`)
    if (!conversations.visible(answer).trim()) this.#sayPlainly(chat)
    else if (isOwnersDirect(this.#bot, chat))
      conversations.say(chat, answer, { purpose: 'unasked', messageId: messages[0]?.id })
  }

  #recipients(): Chat[] {
    const { notify } = this.#bot.config.section(section)
    const chats = (notify.length > 0 ? notify : ['owner']).flatMap((to) => {
      try {
        return chatsFor(this.#bot, to)
      } catch (error) {
        if (!(error instanceof Problem)) throw error
        this.#bot.log.warn('the balance is low, and an owner could not be found to tell', error)
        return []
      }
    })
    return chats.filter((chat) => isOwnersDirect(this.#bot, chat))
  }

  #putOffIfQuiet(chat: Chat): boolean {
    const { config, clock, people, scheduler } = this.#bot
    const { quietStart, quietEnd } = config.section(section)
    const at = quietUntil(quietHoursOf(quietStart, quietEnd), people.timeZoneOf(chat.contact_id), clock.now())
    if (at) scheduler.set(`balance-morning:${chat.id}`, 'balance-morning', { at }, chat.id)
    return at !== undefined
  }

  /** An errand that a cap refuses, or that is stopped, ends with no event. */
  #watch(chat: Chat): void {
    const { scheduler, clock } = this.#bot
    scheduler.set(`balance-unworded:${chat.id}`, 'balance-unworded', { at: clock.now() + MINUTE }, chat.id)
  }

  #overdue(chat: Chat): void {
    const errand = this.#bot.messages.get(this.#last.get<Warning>(String(chat.id))?.messageId ?? 0)
    if (errand?.ended_at === null) this.#watch(chat)
    else this.#sayPlainly(chat)
  }

  #sayPlainly(chat: Chat): void {
    const warning = this.#last.get<Warning>(String(chat.id))
    if (warning && isOwnersDirect(this.#bot, chat))
      this.#bot.outbox.post(chat, strings.low(warning.money), { purpose: 'unasked' })
  }
}
