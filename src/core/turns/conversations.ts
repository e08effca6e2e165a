import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import { refOf } from '../chats.ts'
import { SECOND, sleep } from '../clock.ts'
import type { TurnEnd } from '../harness.ts'
import { db } from '../store/store.ts'
import type { Chat, Message, Session } from '../store/tables.ts'
import { outcomeOf } from './outcome.ts'
import { Turn } from './turn.ts'

/** A session with work to do. The queue itself is in the database. */
interface Lane {
  readonly chatId: number
  turn?: Turn
}

/** Runs each session's turns one after another, and different sessions side by side. */
export class Conversations {
  readonly #bot: Bot
  readonly #lanes = new Map<number, Lane>()
  /** Sessions begun by this process that dsh has not yet seen, which spares looking for them on disk. */
  readonly #unopened = new Set<number>()
  /** Confined sessions waiting for one of the `maxRunning` places. */
  readonly #waiting = new Map<number, Session>()

  constructor(bot: Bot) {
    this.#bot = bot
    bot.harness.onFollowUp((sessionId, end) => bot.tasks.run('follow-up', () => this.#deliverFollowUp(sessionId, end)))
  }

  enqueue(chat: Chat, batch: readonly Message[]): void {
    const { chats, messages, marks, store } = this.#bot
    const before = chats.get(chat.id).session_id
    const session = chats.activeSession(chat)
    for (const message of batch) {
      marks.set(message, 'taken')
      messages.update(message, {
        state: 'queued',
        session_id: session.id,
        reason: null,
        answered_with: null,
        started_at: null,
        ended_at: null,
      })
    }
    store.afterCommit(() => {
      if (session.id !== before) this.#unopened.add(session.id)
      const turn = this.#lanes.get(session.id)?.turn
      for (const message of batch) turn?.offer(message)
      this.#start(session)
    })
  }

  /** Picks up what an earlier process left unfinished. */
  resume(account: Account): void {
    const open = db.selectFrom('messages').select('session_id').where('ended_at', 'is', null)
    const mine = db
      .selectFrom('sessions')
      .innerJoin('chats', 'chats.id', 'sessions.chat_id')
      .selectAll('sessions')
      .where('account_id', '=', account.id)
    for (const session of this.#bot.store.all(mine.where('sessions.id', 'in', open))) this.#start(session)
  }

  /** Ends the chat's running turns and drops what is waiting. Returns whether there was anything. */
  stop(chat: Chat): boolean {
    const { messages, store, harness } = this.#bot
    const open = messages.open(chat)
    messages.end(open, 'stopped')
    const sessions = store.all(
      db.updateTable('sessions').set({ turn: null }).where('chat_id', '=', chat.id).returning(['id', 'dsh_id']),
    )
    store.afterCommit(() => {
      for (const { id } of sessions) this.#lanes.get(id)?.turn?.stop()
    })
    const interrupted = sessions.filter(({ dsh_id }) => harness.interrupt(dsh_id))
    return open.length > 0 || interrupted.length > 0
  }

  /** Its sender took a message back. It goes unanswered, unless something has already come of it. */
  withdraw(message: Message): void {
    const { messages, store } = this.#bot
    const turn = message.state === 'running' ? this.#lanes.get(message.session_id ?? 0)?.turn : undefined
    if (message.state !== 'queued' && !turn?.canRestart) return
    messages.end([message], 'stopped', 'unsent')
    store.afterCommit(() => turn?.restart())
  }

  #start(session: Session): void {
    const { config, tasks } = this.#bot
    if (this.#lanes.has(session.id) || tasks.signal.aborted) return
    if (session.reach !== 'host' && this.#lanes.size >= config.settings.agents.maxRunning) {
      this.#waiting.set(session.id, session)
      return
    }
    const lane: Lane = { chatId: session.chat_id }
    this.#waiting.delete(session.id)
    this.#lanes.set(session.id, lane)
    tasks.run(`session ${session.id}`, async () => {
      try {
        // Messages that arrived together are all stored by the time this resumes.
        await Promise.resolve()
        await this.#work(session.id, lane)
      } finally {
        this.#lanes.delete(session.id)
        for (const next of this.#waiting.values()) {
          this.#start(next)
          if (this.#waiting.has(next.id)) break
        }
      }
    })
  }

  async #work(sessionId: number, lane: Lane): Promise<void> {
    const { chats, messages, accounts, tasks, log, clock } = this.#bot
    const chat = chats.get(lane.chatId)
    const hasWork = (): boolean => messages.open(chat).some(({ session_id }) => session_id === sessionId)
    while (!tasks.signal.aborted && accounts.get(chat.account_id) && hasWork()) {
      try {
        lane.turn = new Turn(this.#bot, chats.session(sessionId), this.#unopened.delete(sessionId))
        await lane.turn.run()
      } catch (error) {
        // A full disk, for one. The turn's record is intact, so the next pass recovers it as after a crash.
        if (!tasks.signal.aborted) log.error(`a turn in chat ${chat.id} broke off`, error)
        await sleep(clock, 5 * SECOND, tasks.signal)
      }
    }
  }

  #deliverFollowUp(sessionId: string, end: TurnEnd): void {
    const { chats, outbox, config, accounts, people } = this.#bot
    const chat = chats.ofSession(sessionId)
    if (!chat || end.kind === 'cancelled' || end.kind === 'cut-off' || end.kind === 'blocked') return
    // Only an owner's agent has background work, and what it finds is for an owner's eyes.
    const account = accounts.get(chat.account_id)
    if (account && people.roleIn(account, refOf(chat), people.get(chat.contact_id).remote_id) !== 'owner') return
    const { reason, texts } = outcomeOf(end, '', config.settings.texts, chats.languageOf(chat))
    if (reason !== 'empty') for (const text of texts) outbox.post(chat, text)
  }
}
