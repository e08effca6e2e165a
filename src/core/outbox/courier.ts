import { existsSync } from 'node:fs'
import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import { type Button, type Channel, type Part, type Receipt, type Send, SendError } from '../channel.ts'
import { refOf } from '../chats.ts'
import { backoff, localTime, MINUTE, SECOND } from '../clock.ts'
import { describe } from '../i18n.ts'
import { unstage } from '../media/stage.ts'
import { strings as mediaStrings } from '../media/strings.ts'
import { transferMs } from '../media/transfer.ts'
import { onceThereIsRoom } from '../room.ts'
import { db } from '../store/store.ts'
import type { Bubble, Chat, Ticket } from '../store/tables.ts'
import { within } from '../tasks.ts'
import { plainText } from '../text/markup.ts'
import { literal } from '../text/parse.ts'
import { splitPlain, toBubbles } from '../text/split.ts'
import type { Attempt } from './attempt.ts'
import { type Bubbles, fileOf } from './bubbles.ts'
import { layoutFor } from './layout.ts'
import type { Pace } from './pace.ts'
import { fetchButton, strings } from './strings.ts'
import type { Tickets } from './tickets.ts'

const SEND_TIMEOUT_MS = 15 * SECOND
const LATE_AFTER_MS = 5 * MINUTE
const COURTESY_MS = MINUTE
const RECENT_MESSAGES = 100
const LOGIN_RECHECK_MS = 5 * MINUTE
/** A bubble that is refused for good at this size is not being refused for its length. */
const SAFE_LENGTH = 600

/** Past its timed retries, a bubble is tried once for each message from the person. It must not block them for ever. */
const MAX_REFUSALS = 12
/** A file that cannot be uploaded must not hold up the words behind it for ever. */
const MAX_FILE_FAILURES = 10

/** What the chat's queue does next. `after` holds even when more is posted; `recheck` does not. */
export type Next = 'again' | 'idle' | { readonly after: number } | { readonly recheck: number }

export interface Route {
  readonly account: Account
  readonly channel: Channel
  readonly chat: Chat
  readonly pace: Pace
  readonly bubbles: Bubbles
  readonly tickets: Tickets
}

/** Makes one send from the front of a chat's queue, and records what became of it. */
export class Courier {
  readonly #bot: Bot
  readonly #route: Route

  constructor(bot: Bot, route: Route) {
    this.#bot = bot
    this.#route = route
  }

  async step(): Promise<Next> {
    const { account, channel, chat, pace, bubbles, tickets } = this.#route
    const now = this.#bot.clock.now()
    const queue = bubbles.next(chat, channel.text.partsPerSend + 1)
    const [head] = queue
    if (!head) return 'idle'
    if (chat.gone) return this.#finish([head], 'failed', 'chat-gone')
    if (head.state === 'held' && head.reason === 'budget') return this.#hold('budget')
    const draft = queue.find(({ rendered }) => !rendered)
    if (draft) {
      bubbles.replace(chat, draft, toBubbles(draft.text, layoutFor(channel, account.settings, tickets.sendsLeft(chat))))
      return 'again'
    }
    const lost = queue.find((bubble) => bubble.file && !existsSync(fileOf(bubble)?.path ?? ''))
    if (lost) return this.#reject([lost], 'rejected: the file is gone')
    if (head.file && head.failures >= MAX_FILE_FAILURES && !channel.budget?.paid && head.state !== 'held')
      return this.#reject([head], 'rejected: the upload keeps failing')
    if (head.attempt) {
      const earlier = JSON.parse(head.attempt) as Attempt
      const batch = queue.slice(0, earlier.parts.length)
      return now - earlier.at < channel.repeatableMs ? this.#send(head, batch, earlier, true) : this.#unknowable(batch)
    }

    // Where a grant is one send, the files that a turn makes wait to share it with the answer.
    if (channel.budget?.paid && queue.length <= channel.text.partsPerSend && queue.every(({ file }) => file))
      if (this.#isAnswering()) return { recheck: SECOND }

    const [ticket] = channel.budget ? tickets.usable(chat) : []
    const stale = now - head.created_at > COURTESY_MS || (channel.budget && !ticket)
    if (head.purpose === 'courtesy' && stale) return this.#finish([head], 'failed', 'expired')
    const gapMs = account.settings.bubbleGapMs ?? channel.pace.gapMs
    const wait = pace.waitMs(channel.pace.burst, gapMs)
    if (wait > 0) return { recheck: wait }
    const paid = channel.budget?.paid
    if (paid && !ticket && !(await this.#mayPay(head))) {
      return tickets.sendsLeft(chat) > 0 ? 'again' : this.#hold('quota', paid.recheckMs)
    }

    const batch = queue.slice(0, channel.text.partsPerSend)
    const following = queue[batch.length]
    const announcesMore = Boolean(
      following && ticket && tickets.sendsLeft(chat) === 1 && !(await this.#mayPay(following)),
    )
    if (bubbles.next(chat, 1)[0]?.id !== head.id) return 'again'
    pace.spend(channel.pace.burst, gapMs)
    return this.#send(head, batch, this.#plan(batch, ticket, announcesMore), false)
  }

  #isAnswering(): boolean {
    const open = this.#bot.messages.open(this.#route.chat)
    return open.some(({ state, session_id }) => state === 'running' && session_id !== null)
  }

  #mayPay({ purpose }: Bubble): Promise<boolean> | boolean {
    const { chat } = this.#route
    return (purpose === 'reply' || chat.kind === 'direct') && this.#bot.outbox.affordable(chat)
  }

  #plan(batch: readonly Bubble[], ticket: Ticket | undefined, announcesMore: boolean): Attempt {
    const { chats, clock, people } = this.#bot
    const { channel, chat } = this.#route
    const language = chats.languageOf(chat)
    const at = clock.now()
    const { markup } = channel.text
    const parts = batch.map((bubble, index): Part => {
      const late = bubble.part === 0 && at - bubble.created_at > LATE_AFTER_MS
      const more = announcesMore && index === batch.length - 1
      const file = fileOf(bubble)
      const lines = [
        late && markup.text(strings.late(localTime(bubble.created_at, people.timeZoneOf(chat.contact_id)))[language]),
        !file && bubble.text,
        more && markup.text(strings.more[language]),
      ]
      const buttons: Button[] = more
        ? [{ ...fetchButton(language), lasting: false }]
        : JSON.parse(bubble.buttons ?? '[]')
      const shown = buttons.length > 0 && buttons.length <= (channel.buttons?.max ?? 0)
      return { text: lines.filter(Boolean).join('\n\n'), ...(file && { file }), ...(shown && { buttons }) }
    })
    const paying = ticket && { ticket: { id: ticket.id, token: ticket.token, expiresAt: ticket.expires_at } }
    return { parts, ...paying, at, announcesMore, doubt: 'unknown' }
  }

  async #send(head: Bubble, batch: readonly Bubble[], attempt: Attempt, repeat: boolean): Promise<Next> {
    const { store, clock } = this.#bot
    const { channel, chat, bubbles, tickets } = this.#route
    const { parts, ticket } = attempt
    // If the process dies from here on, nobody knows whether the send left.
    store.transaction(() => {
      bubbles.update(head, { attempt: JSON.stringify({ ...attempt, doubt: 'unknown' }), state: 'waiting' })
      if (ticket && !repeat) tickets.adjust(ticket.id, -1)
    })
    const opensAnswer = chat.kind === 'group' && head.part === 0 && head.message_id !== null
    const replyTo = opensAnswer && this.#bot.messages.get(head.message_id ?? 0)?.remote_id
    const publish = parts.some(({ file }) => file) && this.#bot.webhooks.publisher
    const send: Send = {
      parts,
      key: head.key,
      ...(ticket && { token: ticket.token }),
      ...(replyTo && { replyTo }),
      ...(publish && { publish }),
      ...(repeat && { firstTriedAt: attempt.at }),
    }
    const timeoutMs = parts.reduce((ms, { file }) => ms + (file ? transferMs(file.size) : 0), SEND_TIMEOUT_MS)
    let receipt: Receipt
    try {
      // Not the bot's own signal: a send in flight at shutdown is better finished than left in doubt.
      receipt = await within(clock, timeoutMs, new AbortController().signal, (signal) =>
        channel.send(refOf(chat), send, signal),
      )
    } catch (error) {
      const failure = error instanceof SendError ? error : new SendError('unknown', describe(error))
      this.#bot.log.warn(`a send to chat ${chat.id} failed (${failure.kind})`, failure)
      return this.#record(() => this.#failed(head, batch, attempt, repeat, failure))
    }
    return this.#record(() => {
      if (receipt.unconfirmed) this.#finish(batch, 'uncertain', 'unconfirmed')
      else this.#finish(batch, 'sent', null, receipt.ids)
      const spent = attempt.announcesMore && !channel.budget?.paid && tickets.sendsLeft(chat) === 0
      return spent ? this.#hold('budget') : 'again'
    })
  }

  /** Only this process knows what became of the send. */
  #record(outcome: () => Next): Promise<Next> {
    return onceThereIsRoom(this.#bot.tasks, () => this.#bot.store.transaction(outcome))
  }

  #failed(head: Bubble, batch: readonly Bubble[], attempt: Attempt, repeat: boolean, error: SendError): Next {
    const { channel, bubbles, tickets } = this.#route
    const { ticket } = attempt
    const failures = head.failures + 1
    const later = { after: error.retryAfterMs ?? backoff(failures) }
    const keep = (doubt: Attempt['doubt']): void =>
      bubbles.update(head, { attempt: JSON.stringify({ ...attempt, doubt }), failures, reason: 'outage' })
    const forget = (): void => {
      bubbles.update(head, { attempt: null, failures, reason: 'outage' })
      if (ticket) tickets.adjust(ticket.id, 1)
    }
    switch (error.kind) {
      case 'unknown':
        keep('unknown')
        return later
      case 'faulted':
        if (channel.repeatableMs === 0) forget()
        else keep(repeat ? attempt.doubt : 'faulted')
        return later
      case 'retry':
      case 'login':
        if (repeat) keep(attempt.doubt)
        else forget()
        return error.kind === 'login' ? this.#hold('login', LOGIN_RECHECK_MS) : later
      case 'spent-grant':
        // A token that is refused while it should be alive was most likely used by our own earlier try.
        if (repeat && ticket && this.#bot.clock.now() < ticket.expiresAt)
          return this.#bot.clock.now() + this.#lateness(attempt) < ticket.expiresAt
            ? this.#finish(batch, 'uncertain', 'response-lost')
            : this.#unknowable(batch)
        if (repeat && attempt.doubt === 'unknown') return this.#unknowable(batch)
        forget()
        if (ticket) tickets.drop(ticket.id)
        return ticket ? 'again' : later
      case 'budget':
        forget()
        return this.#overBudget(head, Boolean(ticket))
      case 'rejected':
        if (ticket) tickets.adjust(ticket.id, 1)
        return this.#reject(batch, `rejected: ${this.#bot.log.redact(error.message)}`)
    }
  }

  /** How long the chat's recent messages took to reach us. A token that came with one may be that much older. */
  #lateness({ at }: Attempt): number {
    const newest = db
      .selectFrom('messages')
      .select(['sent_at', 'received_at'])
      .orderBy('id', 'desc')
      .limit(RECENT_MESSAGES)
    const rows = this.#bot.store.all(newest.where('chat_id', '=', this.#route.chat.id))
    return Math.max(
      0,
      ...rows.map(({ sent_at, received_at }) => (received_at > at - MINUTE ? received_at - sent_at : 0)),
    )
  }

  /** The notice answers no message of its own, so its failing too is the end of it. */
  #reject(batch: readonly Bubble[], reason: string): Next {
    const { chat } = this.#route
    for (const bubble of batch) {
      const file = fileOf(bubble)
      if (file)
        this.#bot.outbox.post(chat, file.spoken ?? mediaStrings.notSent(literal(file.name)), {
          purpose: bubble.purpose,
        })
    }
    const opensAnswer = batch.some(({ purpose, message_id, file }) => purpose === 'reply' && message_id && !file)
    if (opensAnswer) this.#bot.outbox.post(chat, strings.rejected, { purpose: 'courtesy' })
    return this.#finish(batch, 'failed', reason)
  }

  #overBudget(head: Bubble, covered: boolean): Next {
    const { channel, chat, bubbles } = this.#route
    if (channel.budget?.paid) return this.#hold('quota', channel.budget.paid.recheckMs)
    if (head.purpose === 'courtesy') return this.#finish([head], 'failed', 'expired')
    if (!covered) return this.#hold('budget')
    bubbles.update(head, { refusals: head.refusals + 1, reason: 'throttled' })
    const after = channel.budget?.retryMs[head.refusals]
    if (after !== undefined) return { after }
    if (head.refusals >= MAX_REFUSALS) return this.#reject([head], 'rejected: refused after each of several messages')
    // The same refusal is given for a text that is too long, which would otherwise block the chat for ever.
    if (head.text.length > SAFE_LENGTH) {
      bubbles.replace(chat, head, splitPlain(head.text, { markup: plainText, size: Math.ceil(head.text.length * 0.6) }))
    }
    return this.#hold('budget')
  }

  /** Repeating it could show it twice, so the chat is told instead, and may ask for it. */
  #unknowable(batch: readonly Bubble[]): Next {
    return this.#bot.store.transaction(() => {
      for (const { purpose, message_id } of batch)
        if (purpose === 'reply' && message_id !== null) this.#bot.outbox.doubts.raise(message_id)
      return this.#finish(batch, 'uncertain', 'response-lost')
    })
  }

  #finish(
    batch: readonly Bubble[],
    state: 'sent' | 'uncertain' | 'failed',
    reason: string | null,
    ids: Receipt['ids'] = [],
  ): Next {
    for (const [index, bubble] of batch.entries()) {
      this.#route.bubbles.update(bubble, { state, reason, attempt: null, remote_id: ids[index] ?? null })
      // One that may not have arrived is kept for `/retry`.
      const file = state === 'sent' && fileOf(bubble)
      if (file) this.#bot.store.afterCommit(() => this.#bot.tasks.run('removing a sent file', () => unstage(file)))
    }
    return 'again'
  }

  #hold(reason: 'budget' | 'quota' | 'login', recheck?: number): Next {
    this.#route.bubbles.updateUnsent(this.#route.chat, { state: 'held', reason })
    return recheck === undefined ? 'idle' : { recheck }
  }
}
