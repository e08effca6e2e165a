import type { Bot } from '../../core/bot.ts'
import type { Cap } from '../../core/caps.ts'
import { Problem } from '../../core/i18n.ts'
import type { Chat } from '../../core/store/tables.ts'
import { section } from './settings.ts'
import { strings } from './strings.ts'

type Key = 'memberCalls' | 'memberBytes'

/** What one person may use in a day. Owners have no limit. */
export class Quota {
  readonly #bot: Bot
  readonly #chat: Chat
  readonly #contactId: number | null

  constructor(bot: Bot, chat: Chat, contactId: number | null) {
    this.#bot = bot
    this.#chat = chat
    this.#contactId = contactId
  }

  #cap(key: Key): Cap | undefined {
    const { people, config } = this.#bot
    const id = this.#contactId
    if (people.roleOf(this.#chat, id) === 'owner') return undefined
    const subject = id === null ? `group ${this.#chat.contact_id}` : `person ${people.get(id).person_id}`
    return { meter: `media.${key}`, subject, limit: config.section(section)[key], setting: `media.${key}` }
  }

  /** Throws a `Problem` unless `amount` is left. */
  check(key: Key, amount: number): void {
    const { caps } = this.#bot
    const cap = this.#cap(key)
    if (!cap || caps.used(cap) + amount <= cap.limit) return
    caps.tellOwner(this.#chat, cap.subject, cap.setting)
    throw new Problem(strings[key])
  }

  spend(key: Key, amount = 1): void {
    this.check(key, amount)
    this.add(key, amount)
  }

  add(key: Key, amount: number): void {
    const cap = this.#cap(key)
    if (cap) this.#bot.caps.add(cap, amount)
  }
}
