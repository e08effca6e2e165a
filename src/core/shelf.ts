import type { Insertable, Updateable } from 'kysely'
import type { Bot } from './bot.ts'
import type { DeskSession, ModelChoice } from './desk.ts'
import { State } from './store/state.ts'
import { db, prepared } from './store/store.ts'
import type { Chat, Reach, Session, Tables } from './store/tables.ts'
import { isOwnersDirect } from './targets.ts'
import { literal } from './text/parse.ts'
import { fold } from './text/words.ts'

type Row = Omit<Insertable<Tables['sessions']>, 'chat_id' | 'number' | 'active' | 'created_at'>
type Switch = 'tag' | 'watch'

const sessionsIn = (chatId: number, reach: Reach) =>
  db.selectFrom('sessions').where('chat_id', '=', chatId).where('reach', '=', reach)
const activeIn = prepared((chatId: number, reach: Reach) =>
  sessionsIn(chatId, reach).selectAll().where('active', '=', 1),
)
const lastNumber = prepared((chatId: number, reach: Reach) =>
  sessionsIn(chatId, reach).select((rows) => rows.fn.max<number | null>('number').as('last')),
)
const insert = prepared((row: Insertable<Tables['sessions']>) => db.insertInto('sessions').values(row).returningAll())
const update = prepared((id: number, changes: Updateable<Tables['sessions']>) =>
  db.updateTable('sessions').set(changes).where('id', '=', id),
)

export function modelOf({ model }: Session): ModelChoice | undefined {
  return model ? (JSON.parse(model) as ModelChoice) : undefined
}

export function labelOf({ name, title, number }: Session): string {
  return name ?? (title || `#${number}`)
}

/** The sessions that a chat can choose among. Linked chats each have a row of their own for one that they share. */
export class Shelf {
  readonly #bot: Bot
  readonly #switches: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#switches = new State(bot.store, 'session-switches')
  }

  /** Only such a chat may see or use sessions that are not its own. */
  isAtDesk(chat: Chat): boolean {
    return isOwnersDirect(this.#bot, chat) && this.#bot.reaches.for(chat) === 'host'
  }

  /** Newest first. */
  list(chat: Chat, reach: Reach): Session[] {
    const held = new Set(this.#rows(chat, reach).map(({ dsh_id }) => dsh_id))
    for (const peer of this.#peers(chat, reach)) {
      for (const { dsh_id, cwd, used, name, model, bound, title } of this.#usable(peer, reach).reverse()) {
        if (held.has(dsh_id) || (bound && !this.isAtDesk(chat))) continue
        held.add(dsh_id)
        this.add(chat, { dsh_id, reach, cwd, used, name, model, bound, title })
      }
    }
    return this.#usable(chat, reach)
  }

  /** By its number or its name. */
  find(chat: Chat, reach: Reach, said: string): Session | undefined {
    const key = fold(said).replace(/^#/, '')
    const all = this.list(chat, reach)
    return all.find(({ number }) => String(number) === key) ?? all.find((session) => fold(labelOf(session)) === key)
  }

  /** The model of its next turn. A bound session that has chosen none keeps one that only dsh knows. */
  modelName(session: Session | undefined): string | undefined {
    return (session && modelOf(session)?.model) ?? (session?.bound ? undefined : this.#bot.harness.model())
  }

  active(chat: Chat, reach: Reach): Session | undefined {
    const session = this.#bot.store.get(activeIn(chat.id, reach))
    return session?.bound && !this.isAtDesk(chat) ? undefined : session
  }

  add(chat: Chat, row: Row): Session {
    const { store, clock } = this.#bot
    const { last } = store.one(lastNumber(chat.id, row.reach))
    const values = { ...row, chat_id: chat.id, number: (last ?? 0) + 1, active: 0, created_at: clock.now() }
    return store.one(insert(values))
  }

  activate({ id, chat_id, reach }: Session): Session {
    const { store, chats } = this.#bot
    return store.transaction(() => {
      chats.leaveSession(chats.get(chat_id), reach)
      store.run(update(id, { active: 1, removed: 0 }))
      return chats.session(id)
    })
  }

  /** Makes one of dsh's sessions the chat's active one. */
  bind(chat: Chat, { id, title, cwd }: DeskSession): Session {
    const known = this.#rows(chat, 'host').find(({ dsh_id }) => dsh_id === id)
    if (known?.bound) this.update(known, { title })
    return this.activate(known ?? this.add(chat, { dsh_id: id, reach: 'host', cwd, title, bound: 1, used: 1 }))
  }

  /** Changes this chat's row alone. */
  record({ id }: Session, values: Updateable<Tables['sessions']>): void {
    this.#bot.store.run(update(id, values))
  }

  /** Changes it in the linked chats too. */
  update(session: Session, values: Updateable<Tables['sessions']>): Session {
    const { store, chats } = this.#bot
    const chat = chats.get(session.chat_id)
    const ids = [chat, ...this.#peers(chat, session.reach)].map(({ id }) => id)
    store.run(db.updateTable('sessions').set(values).where('dsh_id', '=', session.dsh_id).where('chat_id', 'in', ids))
    return chats.session(session.id)
  }

  /** Empties the chat's list, names included. Linked chats keep theirs. */
  clear(chat: Chat): void {
    const blank = { removed: 1, active: 0, name: null }
    this.#bot.store.run(db.updateTable('sessions').set(blank).where('chat_id', '=', chat.id))
  }

  /** The session that `#name text` is meant for, and the text. */
  addressed(chat: Chat, reach: Reach, said: string): { session: Session; text: string } | undefined {
    const [, name, text] = /^\s*[#＃]([^\s#]{1,40})\s+(\S.*)$/su.exec(said) ?? []
    // `#1 priority is...` is ordinary talk, so a number will not do.
    const session = name && !/^\d+$/.test(fold(name)) && this.find(chat, reach, name)
    return session && text ? { session, text } : undefined
  }

  isOn(chat: Chat, what: Switch): boolean | undefined {
    return this.#switches.get(`${what} ${chat.id}`)
  }

  turn(chat: Chat, what: Switch, on: boolean): void {
    this.#switches.set(`${what} ${chat.id}`, on)
  }

  /** Until a chat chooses, only words from a named session that is not the active one say where they come from. */
  tagged({ id }: Session, markdown: string): string {
    const { chats } = this.#bot
    const session = chats.session(id)
    const wanted = this.isOn(chats.get(session.chat_id), 'tag') ?? (!session.active && (session.name ?? session.title))
    return wanted ? `${literal(`[${labelOf(session)}]`)}\n${markdown}` : markdown
  }

  /** The chats to which the turns typed at the desk in a session are mirrored. */
  watchersOf(dshId: string): Chat[] {
    const joined = db.selectFrom('sessions').innerJoin('chats', 'chats.id', 'sessions.chat_id').selectAll('chats')
    return this.#bot.store
      .all(joined.where('dsh_id', '=', dshId).where('active', '=', 1).where('reach', '=', 'host'))
      .filter((chat) => this.isOn(chat, 'watch') && this.isAtDesk(chat))
  }

  #rows(chat: Chat, reach: Reach): Session[] {
    return this.#bot.store.all(sessionsIn(chat.id, reach).selectAll().orderBy('number', 'desc'))
  }

  #usable(chat: Chat, reach: Reach): Session[] {
    const atDesk = this.isAtDesk(chat)
    return this.#rows(chat, reach).filter(({ removed, bound }) => !removed && (atDesk || !bound))
  }

  /** The same person's direct chats on other accounts, if both have `reach` now. */
  #peers(chat: Chat, reach: Reach): Chat[] {
    const { store, people, reaches } = this.#bot
    const isAtReach = (other: Chat): boolean =>
      people.roleOf(other, other.contact_id) !== undefined && reaches.for(other) === reach
    if (chat.kind !== 'direct' || !isAtReach(chat)) return []
    const joined = db.selectFrom('contacts').innerJoin('chats', 'chats.contact_id', 'contacts.id').selectAll('chats')
    const linked = joined.where('person_id', '=', people.get(chat.contact_id).person_id)
    return store.all(linked.where('contacts.id', '!=', chat.contact_id)).filter(isAtReach)
  }
}
