import { randomUUID } from 'node:crypto'
import { lstatSync, renameSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Bot } from '../../core/bot.ts'
import { refOf } from '../../core/chats.ts'
import { MINUTE, sleep } from '../../core/clock.ts'
import type { Fate } from '../../core/ports/forgetting.ts'
import { isAbove } from '../../core/reach.ts'
import { markCleared, scopeOf } from '../../core/scope.ts'
import { scrubAfterCommit } from '../../core/store/scrub.ts'
import { db } from '../../core/store/store.ts'
import { type Chat, type Contact, type Reach, reaches, type Session } from '../../core/store/tables.ts'
import type { Cleared } from './methods.ts'
import { toldState } from './notes.ts'

const JOB = 'memory-clearing'
const STOP_CHECKS = 200
const STOP_CHECK_MS = 50

/** What is still to be removed from disk. It is stored as a job, so that a crash does not leave it behind. */
interface Remains {
  readonly key: string
  readonly sessions: Session[]
  readonly folders: string[]
}

export class Forgetting {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    const { scheduler, store, tasks } = bot
    scheduler.handle(JOB, (remains) =>
      store.afterCommit(() => tasks.run('clearing a memory', () => this.#sweep(remains as Remains))),
    )
  }

  /** The next message begins a new session. Everything else stays. */
  reset(contact: Contact): void {
    const { store, chats } = this.#bot
    store.transaction(() => {
      for (const chat of chats.with(contact)) this.#leave(chat)
    })
  }

  /** Clears a group with its threads, or a person's linked chats apart from those with more reach. */
  async clear(contact: Contact): Promise<Cleared> {
    const { store, chats, people, scheduler, clock } = this.#bot
    const reach = this.#bot.reaches.of(contact)
    const scope = scopeOf(store, contact, reach)
    const contacts = scope.contacts
      .map((id) => people.get(id))
      .filter((other) => other.id === contact.id || !this.#holdsMore(other, reach))
    const all = contacts.flatMap((each) => chats.with(each))
    const key = randomUUID()
    const folders = all.flatMap(({ folder }) => [folder, `${folder}-host`].map((name) => join(chats.root, name)))
    const aside = (folder: string): string => `${folder}.${key}`
    const remains = store.transaction(() => {
      for (const { id } of contacts) {
        store.run(db.deleteFrom('facts').where('contact_id', '=', id))
        markCleared(this.#bot, id)
      }
      store.run(db.deleteFrom('facts').where('contact_id', 'in', scope.contacts).where('reach', 'in', scope.reaches))
      const left = { key, sessions: all.flatMap((chat) => this.#erase(chat)), folders: folders.map(aside) }
      scheduler.set(key, JOB, { at: clock.now() + MINUTE }, left)
      return left
    })
    // Moved aside at once, so that what the next message writes is not swept away with it.
    for (const folder of folders) if (lstatSync(folder, { throwIfNoEntry: false })) renameSync(folder, aside(folder))
    return this.#sweep(remains)
  }

  /** An owner's reach may be lowered for a while, or their account switched off, and their past is still an owner's. */
  #holdsMore(contact: Contact, reach: Reach): boolean {
    const { store, chats, people } = this.#bot
    if (isAbove(this.#bot.reaches.of(contact), reach)) return true
    return chats
      .with(contact)
      .filter((chat) => people.roleOf(chat, contact.id) !== 'member')
      .flatMap(({ id }) => store.all(db.selectFrom('sessions').select('reach').where('chat_id', '=', id)))
      .some((session) => isAbove(session.reach, reach))
  }

  #leave(chat: Chat): void {
    const { chats, conversations } = this.#bot
    conversations.stop(chat)
    for (const reach of reaches) chats.leaveSession(chat, reach)
  }

  /** Returns the sessions that the chat had. */
  #erase(chat: Chat): Session[] {
    const { store, events, outbox, accounts } = this.#bot
    this.#leave(chat)
    outbox.discard(chat, 'forgotten')
    accounts.get(chat.account_id)?.channel?.forget?.(refOf(chat))
    events.emit('forget', chat)
    store.run(
      db.updateTable('messages').set({ text: '', extras: null, session_id: null }).where('chat_id', '=', chat.id),
    )
    store.run(
      db
        .updateTable('outbox')
        .set({ text: '', buttons: null, file: null, attempt: null })
        .where('chat_id', '=', chat.id),
    )
    return store.all(db.selectFrom('sessions').selectAll().where('chat_id', '=', chat.id))
  }

  /** A chat may have been bound to a session of dsh's own, or to one that another chat began. */
  #began({ id, dsh_id, bound }: Session): boolean {
    const { store, harness } = this.#bot
    const first = store.get(db.selectFrom('sessions').select('id').where('dsh_id', '=', dsh_id).orderBy('id'))
    return !bound && harness.forgetting.isOurs(dsh_id) && first?.id === id
  }

  async #sweep({ key, sessions, folders }: Remains): Promise<Cleared> {
    const { store, harness, conversations, notes, events, scheduler, clock, tasks } = this.#bot
    const fates: Record<Fate, number> = { removed: 0, archived: 0, kept: 0 }
    for (const session of sessions) {
      const { id, dsh_id, cwd } = session
      for (let checks = 0; checks < STOP_CHECKS && conversations.messagesIn(dsh_id).length > 0; checks++)
        await sleep(clock, STOP_CHECK_MS, tasks.signal)
      tasks.signal.throwIfAborted()
      const fate = this.#began(session) && (await harness.forgetting.remove({ id: dsh_id, cwd }))
      if (fate) fates[fate]++
      if (fate === 'removed') store.transaction(() => events.emit('logRemoved', dsh_id))
      notes.repeatStanding(dsh_id)
      toldState(this.#bot).delete(dsh_id)
      store.run(db.deleteFrom('sessions').where('id', '=', id).where('dsh_id', '=', dsh_id).where('active', '=', 0))
    }
    for (const folder of folders) await rm(folder, { recursive: true, force: true })
    scheduler.cancel(key)
    scrubAfterCommit(this.#bot)
    return fates
  }
}
