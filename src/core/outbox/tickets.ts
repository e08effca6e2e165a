import type { Budget, Grant } from '../channel.ts'
import type { Clock } from '../clock.ts'
import { db, prepared, type Store } from '../store/store.ts'
import type { Chat, Ticket } from '../store/tables.ts'

const insert = prepared((ticket: Omit<Ticket, 'id'>) => db.insertInto('tickets').values(ticket))
const dropExpiring = prepared((chatId: number, by: number) =>
  db.deleteFrom('tickets').where('chat_id', '=', chatId).where('expires_at', '<=', by),
)
const usableIn = prepared((chatId: number, now: number) =>
  db
    .selectFrom('tickets')
    .selectAll()
    .where('chat_id', '=', chatId)
    .where('expires_at', '>', now)
    .where('sends', '>', 0)
    .orderBy('id'),
)
const adjust = prepared((id: number, by: number) =>
  db
    .updateTable('tickets')
    .set((row) => ({ sends: row('sends', '+', by) }))
    .where('id', '=', id),
)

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
    this.#store.run(dropExpiring(chat.id, renewal === 'replaces' ? Number.MAX_SAFE_INTEGER : now))
    this.#store.run(insert({ chat_id: chat.id, token, sends, expires_at: now + lifeMs }))
  }

  /** Oldest first, which is the order to spend them in: it leaves the longest-lived for answers still to come. */
  usable(chat: Chat): Ticket[] {
    return this.#store.all(usableIn(chat.id, this.#clock.now()))
  }

  sendsLeft(chat: Chat): number {
    return this.usable(chat).reduce((sum, { sends }) => sum + sends, 0)
  }

  adjust(id: number, by: number): void {
    this.#store.run(adjust(id, by))
  }

  drop(id: number): void {
    this.#store.run(db.deleteFrom('tickets').where('id', '=', id))
  }
}
