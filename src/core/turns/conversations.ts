import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import type { SessionSpec, TurnEnd } from '../harness.ts'
import { type Localized, localize, Problem } from '../i18n.ts'
import { extrasOf } from '../inbox/messages.ts'
import { strings as inboxStrings } from '../inbox/strings.ts'
import type { PostOptions } from '../outbox/outbox.ts'
import { Ramp } from '../ramp.ts'
import { isAbove, lesserOf } from '../reach.ts'
import { db } from '../store/store.ts'
import type { Chat, Message, Reach, Session } from '../store/tables.ts'
import { answerWithoutAgent } from './auto-reply.ts'
import { deliverFollowUps } from './follow-up.ts'
import { Lanes } from './lanes.ts'
import { outcomeOf } from './outcome.ts'
import { Seat } from './seat.ts'
import { strings } from './strings.ts'
import { Unsaved } from './unsaved.ts'

/** How the rest of the bot gives an agent work, takes it back, and speaks in the agent's name. */
export class Conversations {
  readonly ramp: Ramp
  readonly unsaved: Unsaved
  readonly #bot: Bot
  readonly #lanes: Lanes
  readonly #filters: ((markdown: string) => string)[] = []

  constructor(bot: Bot) {
    this.#bot = bot
    this.ramp = new Ramp(bot.clock, { width: 8, longestMs: 100 })
    this.unsaved = new Unsaved(bot)
    this.#lanes = new Lanes(bot)
    deliverFollowUps(bot)
  }

  /** Each message goes to the session at its own sender's reach, or at `most` if that is less. */
  enqueue(chat: Chat, batch: readonly Message[], most: Reach = 'host'): void {
    const { accounts, messages, marks, store } = this.#bot
    for (const message of batch) {
      if (accounts.get(chat.account_id)?.settings.agent === false) {
        answerWithoutAgent(this.#bot, chat, message)
        continue
      }
      const session = this.#sessionFor(chat, message, most)
      if (!extrasOf(message).unasked) marks.set(message, 'taken')
      messages.update(message, {
        state: 'queued',
        session_id: session.id,
        reason: null,
        answered_with: null,
        started_at: null,
        ended_at: null,
      })
      store.afterCommit(() => {
        this.#lanes.turnOf(session.id)?.offer(message)
        this.#lanes.start(session)
      })
    }
  }

  /** Has the agent answer the words that follow a command. Returns a refusal if too much is waiting. */
  enqueueFrom(chat: Chat, command: Message, text: string): Localized | undefined {
    const { messages, config } = this.#bot
    const { waitingPerChat } = config.settings.limits
    if (messages.open(chat).length >= waitingPerChat) return inboxStrings.queueFull(waitingPerChat)
    messages.update(command, { text })
    this.enqueue(chat, [{ ...command, text }])
    return undefined
  }

  #sessionFor(chat: Chat, message: Message, most: Reach): Session {
    const { chats, reaches, shelf } = this.#bot
    const reach = lesserOf(reaches.for(chat, message.contact_id), most)
    const aim = extrasOf(message).session
    return (aim && shelf.list(chat, reach).find(({ id }) => id === aim)) || chats.activeSession(chat, reach).session
  }

  /** Adds a message's words to its sender's running turn. Returns whether there was one. */
  steer(chat: Chat, message: Message): boolean {
    const { shelf, reaches } = this.#bot
    const turn = this.#lanes.turnOf(shelf.active(chat, reaches.for(chat, message.contact_id))?.id)
    return Boolean(
      turn?.messages.some(({ contact_id }) => contact_id === message.contact_id) && turn.steer(message.text),
    )
  }

  /** Whether any chat has a turn running or waiting in it. */
  isBusy(session: Session): boolean {
    return this.#lanes.isBusy(session)
  }

  /** Runs `work` on a session's agent outside any turn. With `alone`, turns wait for it. */
  async inSession<T>(session: Session, work: (spec: SessionSpec) => Promise<T>, alone = false): Promise<T> {
    const { chats, config } = this.#bot
    const chat = chats.get(session.chat_id)
    const use = (): Promise<{ value: T } | TurnEnd> =>
      new Seat(this.#bot, chat, session).use(async (spec) => ({ value: await work(spec) }))
    const result = await (alone ? this.#lanes.hold(session, use) : use())
    if ('value' in result) return result.value
    throw new Problem(localize((language) => outcomeOf(result, '', config.settings.texts, language).texts.join('')))
  }

  /**
   * Has the agent work on something that nobody typed, with the rights of `contactId`. The core says nothing about
   * how it ends: the feature named by `origin` hears of that through the `ended` event.
   */
  runErrand(
    chat: Chat,
    { origin, text, contactId, reach }: { origin: string; text: string; contactId: number | null; reach?: Reach },
  ): Message {
    const message = this.#bot.messages.add(chat, { contact_id: contactId, text, origin })
    this.enqueue(chat, [message], reach)
    return message
  }

  /** Keeps a feature's markers out of what the agent is seen to write. It is given unfinished text too. */
  hide(filter: (markdown: string) => string): void {
    this.#filters.push(filter)
  }

  visible(markdown: string): string {
    return this.#filters.reduce((text, filter) => filter(text), markdown)
  }

  /** Posts the agent's words. */
  say(chat: Chat, markdown: string, options?: PostOptions, from?: Session): void {
    const text = this.visible(markdown)
    if (text.trim()) this.#bot.outbox.post(chat, from ? this.#bot.shelf.tagged(from, text) : text, options)
  }

  /** The messages that a dsh session is answering now. */
  messagesIn(dshId: string): readonly Message[] {
    return this.#lanes.turnIn(dshId)?.messages ?? []
  }

  /** The senders of the messages that a dsh session is answering now. */
  askersIn(dshId: string): (number | null)[] {
    return [...new Set(this.messagesIn(dshId).map(({ contact_id }) => contact_id))]
  }

  /** Whether a message's sender still has the rights that it was accepted with. */
  isEntitled(chat: Chat, session: Session, { contact_id }: Message): boolean {
    const { people, reaches, shelf } = this.#bot
    if (session.bound && !shelf.isAtDesk(chat)) return false
    return people.roleOf(chat, contact_id) !== undefined && !isAbove(session.reach, reaches.for(chat, contact_id))
  }

  /** Ends the work of those who have lost the right to it. */
  dropRevoked(): void {
    const { chats, messages, accounts, store } = this.#bot
    for (const id of this.#lanes.sessionIds) {
      const session = chats.session(id)
      const chat = chats.get(session.chat_id)
      if (!accounts.get(chat.account_id)) continue
      const open = messages.openIn(session)
      const revoked = open.filter((message) => !this.isEntitled(chat, session, message))
      messages.end(revoked, 'refused', 'revoked')
      if (!revoked.some(({ state }) => state === 'running')) continue
      // Those who shared the turn and have lost nothing get another.
      for (const message of open) if (!revoked.includes(message)) messages.update(message, { state: 'queued' })
      store.afterCommit(() => this.#lanes.turnOf(id)?.stop())
    }
    store.afterCommit(() => this.#bot.events.emit('rights'))
  }

  /** Picks up what an earlier process left unfinished. */
  resume(account: Account): void {
    const open = db.selectFrom('messages').select('session_id').where('ended_at', 'is', null)
    const mine = db
      .selectFrom('sessions')
      .innerJoin('chats', 'chats.id', 'sessions.chat_id')
      .selectAll('sessions')
      .where('account_id', '=', account.id)
    for (const session of this.#bot.store.all(mine.where('sessions.id', 'in', open))) this.#lanes.start(session)
    this.#endCutOffCommands()
  }

  #endCutOffCommands(): void {
    const { store, messages, chats, commands, outbox } = this.#bot
    const open = db.selectFrom('messages').selectAll().where('ended_at', 'is', null)
    for (const message of store.all(open.where('session_id', 'is', null))) {
      if (commands.isRunning(message)) continue
      store.transaction(() => {
        messages.end([message], 'failed', 'cut-off')
        outbox.post(chats.get(message.chat_id), strings.commandCutOff, { messageId: message.id })
      })
    }
  }

  /** Ends the chat's running turns and drops what is waiting. Returns whether there was anything. */
  stop(chat: Chat): boolean {
    const { messages, store, harness, outbox } = this.#bot
    const open = messages.open(chat)
    messages.end(open, 'stopped')
    const sessions = store.all(
      db.updateTable('sessions').set({ turn: null }).where('chat_id', '=', chat.id).returning(['id', 'dsh_id']),
    )
    store.afterCommit(() => {
      for (const { id } of sessions) this.#lanes.turnOf(id)?.stop()
    })
    const interrupted = sessions.filter(({ dsh_id }) => harness.interrupt(dsh_id))
    return outbox.cutShort(chat) || open.length > 0 || interrupted.length > 0
  }

  /** Its sender took a message back. It goes unanswered, unless something has already come of it. */
  withdraw(message: Message): void {
    const { messages, store } = this.#bot
    const turn = message.state === 'running' ? this.#lanes.turnOf(message.session_id) : undefined
    if (message.state !== 'queued' && !turn?.canRestart) return
    messages.end([message], 'stopped', 'unsent')
    store.afterCommit(() => turn?.restart('unsent'))
  }
}
