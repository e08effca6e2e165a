import { randomUUID } from 'node:crypto'
import { type Insertable, sql, type Updateable } from 'kysely'
import type { OutFile } from '../channel.ts'
import type { Clock } from '../clock.ts'
import { db, prepared, type Store } from '../store/store.ts'
import type { Bubble, Chat, Tables } from '../store/tables.ts'

type Changes = Updateable<Tables['outbox']>

/** Worded exactly as in the `outbox_unsent` index, or SQLite would not use it. */
export const UNSENT = sql<boolean>`state IN ('waiting', 'held')`

const insert = prepared((row: Insertable<Tables['outbox']>) => db.insertInto('outbox').values(row).returning('id'))
const update = prepared((id: number, changes: Changes) => db.updateTable('outbox').set(changes).where('id', '=', id))
const nextIn = prepared((chatId: number, count: number) =>
  db
    .selectFrom('outbox')
    .selectAll()
    .where('chat_id', '=', chatId)
    .where(UNSENT)
    .orderBy(sql`coalesce(origin, id)`)
    .orderBy('part')
    .limit(count),
)

export const fileOf = ({ file }: Pick<Bubble, 'file'>): OutFile | undefined => (file ? JSON.parse(file) : undefined)

/** The outbox's rows. */
export class Bubbles {
  readonly #store: Store
  readonly #clock: Clock

  constructor({ store, clock }: { store: Store; clock: Clock }) {
    this.#store = store
    this.#clock = clock
  }

  add(chat: Chat, values: Pick<Bubble, 'text' | 'purpose' | 'message_id' | 'buttons'> & Partial<Bubble>): number {
    const now = this.#clock.now()
    const row = {
      created_at: now,
      ...values,
      chat_id: chat.id,
      state: 'waiting',
      key: randomUUID(),
      updated_at: now,
    } as const
    return this.#store.one(insert(row)).id
  }

  /** The next to send, in order. */
  next(chat: Chat, count: number): Bubble[] {
    return this.#store.all(nextIn(chat.id, count))
  }

  update({ id }: Bubble, changes: Changes): void {
    this.#store.run(update(id, { ...changes, updated_at: this.#clock.now() }))
  }

  updateUnsent(chat: Chat, changes: Changes, only?: 'held'): void {
    const unsent = db.updateTable('outbox').where('chat_id', '=', chat.id).where(UNSENT)
    this.#store.run(
      (only ? unsent.where('state', '=', only) : unsent).set({ ...changes, updated_at: this.#clock.now() }),
    )
  }

  /** Puts rendered `texts` in the place of `bubble`. Its buttons go on the last of them. */
  replace(chat: Chat, bubble: Bubble, texts: readonly string[]): void {
    const { message_id, purpose, created_at } = bubble
    const origin = bubble.origin ?? bubble.id
    const [first, ...rest] = texts.map((text, index) => ({
      text,
      rendered: 1,
      buttons: index === texts.length - 1 ? bubble.buttons : null,
    }))
    this.#store.transaction(() => {
      this.update(bubble, first ? { ...first, refusals: 0 } : { state: 'failed', reason: 'empty' })
      if (rest.length === 0) return
      const later = db
        .updateTable('outbox')
        .where('chat_id', '=', chat.id)
        .where(UNSENT)
        .where('origin', '=', origin)
        .where('part', '>', bubble.part)
      this.#store.run(later.set((row) => ({ part: row('part', '+', rest.length) })))
      for (const [index, values] of rest.entries()) {
        this.add(chat, { ...values, message_id, purpose, created_at, origin, part: bubble.part + index + 1 })
      }
    })
  }
}
