import { type Generated, sql } from 'kysely'
import type { Bot } from '../../core/bot.ts'
import { DAY, MINUTE } from '../../core/clock.ts'
import { State } from '../../core/store/state.ts'
import { db } from '../../core/store/store.ts'
import type { Chat, Contact } from '../../core/store/tables.ts'
import type { Facts } from './rules.ts'
import { proactiveSettings } from './settings.ts'

/** `dropped`: the answer came when it might no longer be sent. */
export type Outcome = 'started' | 'sent' | 'skipped' | 'failed' | 'dropped'

declare module '../../core/store/tables.ts' {
  interface Tables {
    /** One row for each time that the agent was asked. */
    proactive: { message_id: number; person_id: number; at: number; outcome: Generated<Outcome> }
  }
}

const migrations = [
  `
  CREATE TABLE proactive (
    message_id INTEGER PRIMARY KEY, person_id INTEGER NOT NULL, at INTEGER NOT NULL,
    outcome TEXT NOT NULL DEFAULT 'started'
  ) STRICT;
  CREATE INDEX proactive_person ON proactive (person_id, at);
  `,
]

export interface Target extends Facts {
  readonly personId: number
  readonly chat: Chat
  readonly unanswered: number
  readonly paused: boolean
}

/** Who may be spoken to, and what has happened with each so far. */
export class Audience {
  readonly #bot: Bot
  readonly #countdowns: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#countdowns = new State(bot.store, 'proactive-countdowns')
    bot.store.migrate('proactive', migrations)
    bot.events.on('linked', (from, into) => {
      bot.store.run(db.updateTable('proactive').set({ person_id: into }).where('person_id', '=', from))
      this.#countdowns.delete(String(from))
    })
  }

  /** One query, where `find` takes several for each of what may be thousands. */
  personIds(): number[] {
    const typed = sql<boolean>`EXISTS (SELECT 1 FROM messages WHERE chat_id = chats.id AND origin IS NULL)`
    const contacts = this.#directChats()
      .select(['person_id', 'contacts.account_id', 'contacts.remote_id', 'standing'])
      .where('gone', '=', 0)
      .where(typed)
    const chosen = this.#bot.store.all(contacts.orderBy('person_id')).filter((contact) => this.#isChosen(contact))
    return [...new Set(chosen.flatMap(({ person_id }) => person_id ?? []))]
  }

  all(): Target[] {
    return this.personIds().flatMap((id) => this.find(id) ?? [])
  }

  /** A person with several direct chats is spoken to in the one that they used last. */
  find(personId: number): Target | undefined {
    const { store, people, config, clock } = this.#bot
    const theirs = store.all(this.#directChats().selectAll('chats').where('person_id', '=', personId))
    const used = theirs.flatMap((chat) => {
      const typed = db.selectFrom('messages').select('received_at').where('chat_id', '=', chat.id)
      const last = store.get(typed.where('origin', 'is', null).orderBy('id', 'desc').limit(1))
      return last ? { chat, at: last.received_at } : []
    })
    used.sort((a, b) => b.at - a.at)
    const chat = used.find((each) => this.includes(each.chat))?.chat
    const heardAt = used[0]?.at ?? 0
    if (!chat) return undefined
    const lately = db
      .selectFrom('proactive')
      .select(['at', 'outcome'])
      .where('person_id', '=', personId)
      .where('at', '>=', Math.min(heardAt, clock.now() - 32 * DAY))
    const tries = store.all(lately.orderBy('at')).map(({ at, outcome }) => ({ at, sent: outcome === 'sent' }))
    const unanswered = tries.filter(({ at, sent }) => sent && at > heardAt).length
    return {
      personId,
      chat,
      heardAt,
      tries,
      unanswered,
      paused: unanswered >= config.section(proactiveSettings).pauseAfter,
      timeZone: people.timeZoneOf(chat.contact_id),
      countdownEndsAt: this.#countdowns.get<number>(String(personId)) ?? 0,
    }
  }

  includes(chat: Chat): boolean {
    return !chat.gone && this.#isChosen(this.#bot.people.get(chat.contact_id))
  }

  #isChosen({ account_id, remote_id, standing }: Pick<Contact, 'account_id' | 'remote_id' | 'standing'>): boolean {
    const { config, accounts, people } = this.#bot
    const { targets } = config.section(proactiveSettings)
    const account = accounts.get(account_id)
    if (!account || !['owner', 'member'].includes(people.standingOf(account, 'person', remote_id, standing)))
      return false
    return targets.length === 0 || targets.includes(remote_id) || targets.includes(`${account.name}:${remote_id}`)
  }

  /** Returns when it ends. */
  restartCountdown(personId: number): number {
    const { minMinutes, maxMinutes } = this.#bot.config.section(proactiveSettings)
    const minutes = minMinutes + Math.random() * Math.max(0, maxMinutes - minMinutes)
    const endsAt = this.#bot.clock.now() + Math.round(minutes * MINUTE)
    this.#countdowns.set(String(personId), endsAt)
    return endsAt
  }

  #directChats() {
    return db
      .selectFrom('chats')
      .innerJoin('contacts', 'contacts.id', 'chats.contact_id')
      .where('chats.kind', '=', 'direct')
  }
}
