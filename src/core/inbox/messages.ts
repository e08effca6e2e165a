import type { Insertable, Updateable } from 'kysely'
import type { Bot } from '../bot.ts'
import type { Attachment, Mark, Quote } from '../channel.ts'
import { scrubAfterCommit } from '../store/scrub.ts'
import { db, prepared } from '../store/store.ts'
import type { Chat, Message, MessageState, Session, Tables } from '../store/tables.ts'

export interface Extras {
  /** Group talk that the bot joins in on by itself. */
  readonly unasked?: boolean
  readonly quote?: { readonly text?: string | undefined; readonly ofBot: boolean; readonly id?: string | undefined }
  readonly attachments?: readonly Attachment[]
  /** The session that it was addressed to with `#name`. */
  readonly session?: number
}

type Ended = Exclude<MessageState, 'queued' | 'running'>

const END_MARKS: Partial<Record<Ended, Mark>> = {
  answered: 'done',
  failed: 'failed',
  refused: 'failed',
  stopped: 'stopped',
}
const QUOTE_LENGTH = 2000

const insert = prepared((row: Insertable<Tables['messages']>) => db.insertInto('messages').values(row).returningAll())
const update = prepared((id: number, values: Updateable<Tables['messages']>) =>
  db.updateTable('messages').set(values).where('id', '=', id),
)
const byId = prepared((id: number) => db.selectFrom('messages').selectAll().where('id', '=', id))
const openIn = prepared((chatId: number) =>
  db.selectFrom('messages').selectAll().where('chat_id', '=', chatId).where('ended_at', 'is', null).orderBy('id'),
)

/** Stored messages. A message is open until it has ended in one of the final states. */
export class Messages {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
  }

  add(
    chat: Chat,
    values: Pick<Insertable<Tables['messages']>, 'contact_id' | 'remote_id' | 'text' | 'extras' | 'origin'>,
    sentAt?: number,
  ): Message {
    const now = this.#bot.clock.now()
    const row = { ...values, chat_id: chat.id, state: 'queued', sent_at: sentAt ?? now, received_at: now } as const
    return this.#bot.store.one(insert(row))
  }

  update({ id }: Message, values: Updateable<Tables['messages']>): void {
    this.#bot.store.run(update(id, values))
  }

  /** The reply to the last of `messages` is the reply to them all. */
  end(messages: readonly Message[], state: Ended, reason: string | null = null): void {
    const values = { state, reason, answered_with: messages.at(-1)?.id ?? null, ended_at: this.#bot.clock.now() }
    const mark = END_MARKS[state]
    for (const message of messages) {
      this.update(message, values)
      if (mark && message.session_id !== null && !extrasOf(message).unasked) this.#bot.marks.set(message, mark)
    }
  }

  get(id: number): Message | undefined {
    return this.#bot.store.get(byId(id))
  }

  newest(chat: Chat): Message | undefined {
    return this.#bot.store.get(
      db.selectFrom('messages').selectAll().where('chat_id', '=', chat.id).orderBy('id', 'desc').limit(1),
    )
  }

  /** Oldest first. */
  open(chat: Chat): Message[] {
    return this.#bot.store.all(openIn(chat.id))
  }

  openIn({ id, chat_id }: Session): Message[] {
    return this.#bot.store.all(openIn(chat_id)).filter(({ session_id }) => session_id === id)
  }

  byRemoteId(chat: Chat, remoteId: string): Message | undefined {
    return this.#bot.store.get(
      db.selectFrom('messages').selectAll().where('chat_id', '=', chat.id).where('remote_id', '=', remoteId),
    )
  }

  /** The messages of the chat's last finished turn. */
  lastTurn(chat: Chat): Message[] {
    const { store } = this.#bot
    const ended = db
      .selectFrom('messages')
      .selectAll()
      .where('chat_id', '=', chat.id)
      .where('session_id', 'is not', null)
      .where('answered_with', 'is not', null)
      .where('origin', 'is', null)
    const last = store.get(ended.orderBy('id', 'desc').limit(1))
    return last ? store.all(ended.where('answered_with', '=', last.answered_with).orderBy('id')) : []
  }

  /** Platforms give a quote as a bare id, so its words come from our own record of this chat. */
  resolve(chat: Chat, quote: Quote): NonNullable<Extras['quote']> {
    const id = quote.messageId
    const sent = id ? this.#bot.outbox.byRemoteId(chat, id) : undefined
    const whole = quote.text || sent?.text || (id && this.byRemoteId(chat, id)?.text) || undefined
    const text = whole && (quote.excerpt?.(whole) ?? whole).slice(0, QUOTE_LENGTH).toWellFormed()
    return { text, ofBot: quote.ofBot ?? Boolean(sent), id }
  }

  /** Erases what a message said, and the copies in messages that quote it. */
  erase(message: Message): void {
    this.update(message, { text: '', extras: null })
    this.#bot.events.emit('erased', message)
    scrubAfterCommit(this.#bot)
    const later = db
      .selectFrom('messages')
      .selectAll()
      .where('chat_id', '=', message.chat_id)
      .where('id', '>', message.id)
    for (const other of this.#bot.store.all(later.where('extras', 'is not', null))) {
      const { quote, ...rest } = extrasOf(other)
      if (quote?.id === message.remote_id)
        this.update(other, { extras: JSON.stringify({ ...rest, quote: { ofBot: false } }) })
    }
  }
}

export function extrasOf({ extras }: Message): Extras {
  return extras ? (JSON.parse(extras) as Extras) : {}
}
