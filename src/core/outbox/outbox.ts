import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import type { Button, Grant, OutFile } from '../channel.ts'
import { refOf } from '../chats.ts'
import { type Cancel, SECOND } from '../clock.ts'
import { type Localized, Problem } from '../i18n.ts'
import { type FileToSend, stage } from '../media/stage.ts'
import { strings as mediaStrings } from '../media/strings.ts'
import { Queues } from '../queues.ts'
import { Ramp } from '../ramp.ts'
import { db } from '../store/store.ts'
import type { Bubble, Chat, Purpose } from '../store/tables.ts'
import { within } from '../tasks.ts'
import type { Attempt } from './attempt.ts'
import { Bubbles, fileOf, UNSENT } from './bubbles.ts'
import { Courier, type Next } from './courier.ts'
import { Doubts } from './doubts.ts'
import { Pace } from './pace.ts'
import { Previews } from './previews.ts'
import { Tickets } from './tickets.ts'

export interface PostOptions {
  readonly purpose?: Purpose
  /** The message that this answers, for its trace. */
  readonly messageId?: number | undefined
  readonly buttons?: readonly Button[] | undefined
}

/** One chat's sending. It exists only while there is something to send or a pace to remember. */
interface Queue {
  readonly pace: Pace
  busy: boolean
  /** Something changed while it was busy. */
  stirred: boolean
  /** No send before this, unless the person writes. */
  notBefore: number
  cancel?: Cancel
}

/** The way out. Everything is stored first, and sent in order per chat. No reply waits for another chat. */
export class Outbox {
  readonly tickets: Tickets
  readonly previews: Previews
  readonly doubts: Doubts
  readonly #bot: Bot
  readonly #bubbles: Bubbles
  readonly #ramp: Ramp
  readonly #queues = new Map<number, Queue>()
  /** Per chat, the files being copied. They keep their order. */
  readonly #staging = new Queues<number>()

  constructor(bot: Bot) {
    this.#bot = bot
    this.tickets = new Tickets(bot)
    this.previews = new Previews(bot)
    this.doubts = new Doubts(bot)
    this.#bubbles = new Bubbles(bot)
    this.#ramp = new Ramp(bot.clock, { width: 2, longestMs: 25 })
  }

  /** `text` is Markdown. Returns the id of its row. */
  post(chat: Chat, text: string | Localized, { purpose = 'reply', messageId, buttons }: PostOptions = {}): number {
    const id = this.#bubbles.add(chat, {
      text: typeof text === 'string' ? text : text[this.#bot.chats.languageOf(chat)],
      purpose,
      message_id: messageId ?? null,
      buttons: buttons?.length ? JSON.stringify(buttons) : null,
    })
    this.#wake(chat.id, purpose === 'unasked')
    return id
  }

  /**
   * Resolves once a copy of the file is stored, after which the original may go. Rejects with a `Problem` if it is
   * missing, empty or more than the platform takes. Whether it may be read is the caller's to check.
   */
  postFile(chat: Chat, file: FileToSend, options: PostOptions = {}): Promise<number> {
    return this.#staging.run(chat.id, () => this.#addFile(chat, file, options))
  }

  /** The files that are still to be sent. */
  unsentFiles(): OutFile[] {
    const rows = this.#bot.store.all(db.selectFrom('outbox').select('file').where(UNSENT).where('file', 'is not', null))
    return rows.flatMap((row) => fileOf(row) ?? [])
  }

  async #addFile(chat: Chat, given: FileToSend, { purpose = 'reply', messageId }: PostOptions): Promise<number> {
    const { accounts, paths } = this.#bot
    const files = accounts.get(chat.account_id)?.channel?.files
    if (!files) throw new Problem(mediaStrings.noFiles)
    const file = await stage(paths, given, files.maxBytes)
    const id = this.#bubbles.add(chat, {
      // What a quote of it, or the agent's next turn, is told.
      text: `[${file.kind}: ${file.name}]`,
      rendered: 1,
      file: JSON.stringify(file),
      purpose,
      message_id: messageId ?? null,
      buttons: null,
    })
    this.#wake(chat.id, purpose === 'unasked')
    return id
  }

  /** Somebody wrote in the chat, which renews its budget: whatever was held can go. */
  heardFrom(account: Account, chat: Chat, grant: Grant | undefined): void {
    const budget = account.channel?.budget
    if (!grant || !budget) return this.#queues.get(chat.id)?.pace.excuseNext()
    this.tickets.add(chat, grant, budget.renewal)
    const queue = this.#queues.get(chat.id)
    queue?.pace.excuseNext()
    if (!this.hasUnsent(chat)) return
    if (queue) queue.notBefore = 0
    this.release(chat)
  }

  /** Tries again what is held. */
  release(chat: Chat): void {
    this.#bubbles.updateUnsent(chat, { state: 'waiting', reason: null }, 'held')
    this.#wake(chat.id)
  }

  /** The bubbles of a reply that did not arrive, or may not have. */
  doubtful(messageId: number): Bubble[] {
    const reply = db.selectFrom('outbox').selectAll().where('message_id', '=', messageId)
    return this.#bot.store.all(
      reply.where('state', 'in', ['uncertain', 'failed']).where('reason', 'is not', 'revoked').orderBy('id'),
    )
  }

  resume(account: Account): void {
    for (const { chat_id } of this.unsent(account)) this.#wake(chat_id, true)
  }

  discard(chat: Chat, reason: string): void {
    this.#bubbles.updateUnsent(chat, { state: 'failed', reason, attempt: null })
  }

  /** Drops the rest of an answer that is part-way out. Returns whether there was any. */
  cutShort(chat: Chat): boolean {
    const rest = db
      .updateTable('outbox')
      .where('chat_id', '=', chat.id)
      .where(UNSENT)
      .where('part', '>', 0)
      .where('attempt', 'is', null)
    return this.#bot.store.run(rest.where('purpose', '=', 'reply').set({ state: 'failed', reason: 'stopped' })) > 0
  }

  /** Whether all that was posted to the chat has left, as far as we can tell. */
  isUpToDate(chat: Chat): boolean {
    const unsent = this.#bubbles.next(chat, 6)
    const attempt = unsent[0]?.attempt && (JSON.parse(unsent[0].attempt) as Attempt)
    // An answer can overtake the platform's receipt for its question. A send that has failed before gets no such credit.
    return unsent.length === 0 || Boolean(attempt && unsent[0]?.failures === 0 && attempt.parts.length >= unsent.length)
  }

  hasUnsent(chat: Chat): boolean {
    return this.#bubbles.next(chat, 1).length > 0
  }

  /** How many bubbles wait or are held, per chat and reason. */
  unsent(account: Account): (Pick<Bubble, 'chat_id' | 'state' | 'reason'> & { count: number })[] {
    const mine = db
      .selectFrom('chats')
      .innerJoin('outbox', 'outbox.chat_id', 'chats.id')
      .where('account_id', '=', account.id)
    const groups = mine.where(UNSENT).groupBy(['chat_id', 'state', 'reason'])
    return this.#bot.store.all(
      groups.select((row) => ['chat_id', 'state', 'reason', row.fn.countAll<number>().as('count')]),
    )
  }

  byRemoteId(chat: Chat, remoteId: string): Bubble | undefined {
    return this.#bot.store.get(
      db.selectFrom('outbox').selectAll().where('remote_id', '=', remoteId).where('chat_id', '=', chat.id),
    )
  }

  /** Sends again those bubbles of a reply that did not arrive, or may not have. Returns whether there were any. */
  resend(chat: Chat, messageId: number): boolean {
    const bubbles = this.doubtful(messageId)
    for (const bubble of bubbles) {
      const { text, rendered, file, buttons, message_id } = bubble
      this.#bubbles.update(bubble, { message_id: null })
      this.#bubbles.add(chat, { text, rendered, file, buttons, message_id, purpose: 'reply' })
    }
    this.#wake(chat.id)
    return bubbles.length > 0
  }

  /** Whether the chat can be reached by a paid send. If the platform will not say, its answer to the send decides. */
  async affordable(chat: Chat): Promise<boolean> {
    const { accounts, clock, tasks } = this.#bot
    const paid = accounts.get(chat.account_id)?.channel?.budget?.paid
    if (!paid) return false
    return within(clock, 3 * SECOND, tasks.signal, (signal) => paid.affordable(refOf(chat), signal)).catch(
      () => !tasks.signal.aborted,
    )
  }

  /** Those that `mayWait` begin a few at a time: thousands at once would stall dsh until the first had timed out. */
  #wake(chatId: number, mayWait = false): void {
    const { store, clock, tasks } = this.#bot
    const send = async (): Promise<void> => {
      const leave = mayWait ? await this.#ramp.enter(false) : undefined
      const queue = this.#queues.get(chatId) ?? { pace: new Pace(clock), busy: false, stirred: false, notBefore: 0 }
      this.#queues.set(chatId, queue)
      queue.stirred = true
      if (!queue.busy && queue.notBefore <= clock.now()) await this.#drain(chatId, queue)
      leave?.()
    }
    store.afterCommit(() => tasks.run(`sending to chat ${chatId}`, send))
  }

  async #drain(chatId: number, queue: Queue): Promise<void> {
    const { clock, tasks, log } = this.#bot
    queue.cancel?.()
    queue.busy = true
    let next: Next = 'again'
    try {
      while (
        !tasks.signal.aborted &&
        (next === 'again' || (queue.stirred && !(typeof next === 'object' && 'after' in next)))
      ) {
        queue.stirred = false
        next = await this.#step(chatId, queue.pace)
      }
    } catch (error) {
      if (!tasks.signal.aborted) log.error(`sending to chat ${chatId}`, error)
      next = { after: 5 * SECOND }
    }
    queue.busy = false
    if (typeof next === 'string') {
      queue.cancel = clock.after(queue.pace.restedInMs, () => this.#queues.delete(chatId))
      return
    }
    if ('after' in next) queue.notBefore = clock.now() + next.after
    queue.cancel = clock.after('after' in next ? next.after : next.recheck, () => {
      queue.notBefore = 0
      this.#wake(chatId)
    })
  }

  async #step(chatId: number, pace: Pace): Promise<Next> {
    const { chats, accounts } = this.#bot
    const chat = chats.get(chatId)
    const account = accounts.get(chat.account_id)
    // `resume` comes back here when the account runs again.
    if (!account?.channel) return 'idle'
    // Where a grant is one send, a file that follows the answer shares it.
    if (account.channel.budget?.paid) await this.#staging.pending(chatId)
    if (account.channel.preview && this.hasUnsent(chat)) await this.previews.clear(chat)
    return new Courier(this.#bot, {
      account,
      channel: account.channel,
      chat,
      pace,
      bubbles: this.#bubbles,
      tickets: this.tickets,
    }).step()
  }
}
