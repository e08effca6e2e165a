import type { Budget, Grant } from '../channel.ts'
import type { Clock } from '../clock.ts'
import { db, type Store } from '../store/store.ts'
import type { Chat, Ticket } from '../store/tables.ts'

/** Each chat's unspent grants. They are stored, so a restart still answers for free. */
export class Tickets {
  readonly #store: Store
  readonly #clock: Clock

  constructor({ store, clock }: { store: Store; clock: Clock }) {
    this.#store = store
    this.#clock = clock
  }

  add(chat: Chat, { token, sends, lifeMs }: Grant, renewal: Budget['renewal']): void {
    const now = this.#clock.now()
    const mine = db.deleteFrom('tickets').where('chat_id', '=', chat.id)
    this.#store.run(renewal === 'replaces' ? mine : mine.where('expires_at', '<=', now))
    this.#store.run(db.insertInto('tickets').values({ chat_id: chat.id, token, sends, expires_at: now + lifeMs }))
  }

  /** Oldest first, which is the order to spend them in: it leaves the longest-lived for answers still to come. */
  usable(chat: Chat): Ticket[] {
    const mine = db.selectFrom('tickets').selectAll().where('chat_id', '=', chat.id)
    return this.#store.all(mine.where('expires_at', '>', this.#clock.now()).where('sends', '>', 0).orderBy('id'))
  }

  sendsLeft(chat: Chat): number {
    return this.usable(chat).reduce((sum, { sends }) => sum + sends, 0)
  }

  adjust(id: number, by: number): void {
    this.#store.run(
      db
        .updateTable('tickets')
        .set((row) => ({ sends: row('sends', '+', by) }))
        .where('id', '=', id),
    )
  }

  drop(id: number): void {
    this.#store.run(db.deleteFrom('tickets').where('id', '=', id))
  }
}
