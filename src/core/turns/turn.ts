import { randomUUID } from 'node:crypto'
import type { Bot } from '../bot.ts'
import { isFolder, refOf } from '../chats.ts'
import { type Cancel, SECOND, sleep } from '../clock.ts'
import { SessionLost, type SessionSpec, type TurnEnd, type TurnEvent } from '../harness.ts'
import { describe } from '../i18n.ts'
import { db } from '../store/store.ts'
import type { Chat, Message, Session } from '../store/tables.ts'
import { within } from '../tasks.ts'
import { Ahead } from './ahead.ts'
import { outcomeOf } from './outcome.ts'
import { showPresence } from './presence.ts'
import { type Again, composePrompt } from './prompt.ts'
import { strings } from './strings.ts'

const MAX_RESTARTS = 8
/** A request that keeps being cut off may be what brings the process down. */
const MAX_RECOVERIES = 3
const OPEN_TRIES = 3

/** What is stored about a turn in flight. */
interface Progress {
  promptId: string
  /** The start of the answer, already sent ahead. */
  shown: string
  recoveries: number
}

/** Takes a session's waiting messages, or those that a crash left running, to one answer or one notice. */
export class Turn {
  readonly #bot: Bot
  readonly #chat: Chat
  #session: Session
  #isNew: boolean
  readonly #progress: Progress
  #messages: Message[] = []
  #request = new AbortController()
  /** Something has been shown or done, so the request can no longer start over. */
  #committed = false
  #restarts = 0
  #cancelledFor: 'restart' | 'stop' | 'silence' | undefined
  /** Messages that the model's history already holds, with nothing of its own after them. */
  readonly #heard = new Set<number>()

  constructor(bot: Bot, session: Session, isNew: boolean) {
    this.#bot = bot
    this.#chat = bot.chats.get(session.chat_id)
    this.#session = session
    this.#isNew = isNew
    this.#progress = session.turn ? (JSON.parse(session.turn) as Progress) : { promptId: '', shown: '', recoveries: 0 }
  }

  /** A person added a line. If nothing has come of their request yet, it starts over with that line. */
  offer(message: Message): void {
    const samePerson =
      this.#messages.length > 0 && this.#messages.every(({ contact_id }) => contact_id === message.contact_id)
    if (samePerson && this.#restarts < MAX_RESTARTS) this.restart()
  }

  get canRestart(): boolean {
    return !this.#committed && !this.#progress.shown
  }

  restart(): void {
    if (this.canRestart) this.#cancel('restart')
  }

  stop(): void {
    this.#cancelledFor = 'stop'
    this.#request.abort()
  }

  #cancel(why: 'restart' | 'silence'): void {
    this.#cancelledFor ??= why
    this.#request.abort()
  }

  async run(): Promise<void> {
    const { tasks, clock } = this.#bot
    const working = new AbortController()
    const shutDown = (): void => working.abort()
    tasks.signal.addEventListener('abort', shutDown)
    showPresence(this.#bot, this.#chat, working.signal)
    try {
      let end = this.#session.turn ? await this.#recover() : await this.#attempts()
      while (end?.kind === 'cut-off' && !this.#committed && this.#progress.recoveries < MAX_RECOVERIES) {
        // dsh may be shutting down, and may reach its agents before it reaches us.
        await sleep(clock, SECOND, tasks.signal)
        if (tasks.signal.aborted) return
        end = await this.#recover()
      }
      if (end?.kind === 'cut-off') await sleep(clock, SECOND, tasks.signal)
      if (!tasks.signal.aborted) this.#finish(end)
    } finally {
      tasks.signal.removeEventListener('abort', shutDown)
      working.abort()
    }
  }

  /** dsh's log says how far the turn got. It goes on by itself only if no tool with effects may have run. */
  async #recover(): Promise<TurnEnd | undefined> {
    const { harness } = this.#bot
    const { promptId, shown } = this.#progress
    this.#progress.recoveries++
    this.#save()
    const before = this.#session.dsh_id
    const past = await this.#withSession(async (spec) =>
      spec.age === 'new' ? undefined : harness.lookUp(spec, promptId),
    )
    // With the log gone, there is no telling what an agent with a shell had done.
    const unknown = this.#session.dsh_id !== before && this.#session.reach === 'host'
    if (past && past.kind !== 'cut-off' && past.kind !== 'cancelled') return past
    if (unknown || (past && 'hadEffects' in past && past.hadEffects) || this.#progress.recoveries > MAX_RECOVERIES) {
      this.#committed = true
      return { kind: 'cut-off' }
    }
    this.#heard.clear()
    return this.#attempts(past || shown ? { why: 'cut-off', shown } : undefined)
  }

  /** Nothing if no message is left to answer. */
  async #attempts(first?: Again): Promise<TurnEnd | undefined> {
    for (
      let again = first;
      this.#cancelledFor !== 'stop' && !this.#bot.tasks.signal.aborted;
      again = { why: 'burst' }
    ) {
      this.#cancelledFor = undefined
      this.#request = new AbortController()
      this.#claim()
      if (this.#messages.length === 0) return undefined
      const end = await this.#attempt(again)
      if (end.kind !== 'cancelled') return end
      if (this.#cancelledFor === 'silence')
        return { kind: 'failed', failure: 'timeout', detail: 'the model fell silent' }
      if (this.#cancelledFor !== 'restart') return end
      this.#restarts++
    }
    return undefined
  }

  #open(): Message[] {
    return this.#bot.messages.open(this.#chat).filter(({ session_id }) => session_id === this.#session.id)
  }

  /** Takes the waiting messages whose senders still have the rights that they had when they wrote. */
  #claim(): void {
    const { store, messages, accounts, people, chats, clock } = this.#bot
    const account = accounts.get(this.#chat.account_id)
    const entitled = ({ contact_id }: Message): boolean =>
      Boolean(
        account &&
          people.roleIn(account, refOf(this.#chat), contact_id === null ? undefined : people.get(contact_id).remote_id),
      ) &&
      (this.#session.reach === 'chat' || chats.reachOf(this.#chat) === 'host')
    // An account that was switched off has not lost its rights: its messages wait for it.
    if (!account) throw new Error('the account is not running')
    store.transaction(() => {
      const { kept = [], revoked = [] } = Object.groupBy(this.#open(), (message) =>
        entitled(message) ? 'kept' : 'revoked',
      )
      messages.end(revoked, 'refused', 'revoked')
      for (const message of kept)
        if (message.state === 'queued') messages.update(message, { state: 'running', started_at: clock.now() })
      this.#messages = kept
      this.#progress.promptId = `parley-${randomUUID()}`
      this.#save()
    })
  }

  #save(): void {
    this.#bot.store.run(
      db
        .updateTable('sessions')
        .set({ turn: JSON.stringify(this.#progress) })
        .where('id', '=', this.#session.id),
    )
  }

  async #attempt(again: Again | undefined): Promise<TurnEnd> {
    const { harness, config, clock, tasks } = this.#bot
    const speakers = this.#chat.kind === 'group' ? await this.#speakers() : undefined
    const ahead = this.#ahead()
    const patience = config.settings.agents.modelTimeoutSeconds * SECOND
    let lastSign = 0
    let stopWatching: Cancel | undefined
    const watchSilence = (): void => {
      const left = lastSign + patience - clock.now()
      if (left > 0) stopWatching = clock.after(left, watchSilence)
      else this.#cancel('silence')
    }
    let response = ''
    const watch = (event: TurnEvent): void => {
      lastSign = clock.now()
      if (event.type === 'admitted') for (const { id } of this.#messages) this.#heard.add(id)
      else if (event.type === 'delta') {
        this.#heard.clear()
        ahead.add(event.text)
      } else if (event.type === 'tool') {
        this.#committed = true
        ahead.complete(response)
      } else {
        ahead.reset()
        stopWatching?.()
        if (event.type === 'request') watchSilence()
        else response = event.text
      }
    }
    try {
      return await this.#withSession((spec) => {
        const unheard = this.#messages.filter(({ id }) => !this.#heard.has(id))
        const speakerOf = ({ contact_id }: Message): string | undefined =>
          speakers && (speakers.get(contact_id) ?? 'somebody')
        const text = composePrompt(
          unheard.length > 0 ? unheard : this.#messages,
          config.settings.timeZone,
          speakerOf,
          again,
        )
        return harness.run(
          spec,
          { id: this.#progress.promptId, text },
          (event) => tasks.run('turn event', () => watch(event)),
          this.#request.signal,
        )
      })
    } finally {
      stopWatching?.()
      ahead.reset()
    }
  }

  #ahead(): Ahead {
    const { clock, accounts, outbox, store } = this.#bot
    const chat = this.#chat
    const ready = (): boolean => {
      const above = accounts.get(chat.account_id)?.channel?.budget?.aheadAbove
      return (
        above !== undefined &&
        !this.#request.signal.aborted &&
        outbox.tickets.sendsLeft(chat) > above &&
        !outbox.hasUnsent(chat)
      )
    }
    const show = (part: string, shown: string): void =>
      store.transaction(() => {
        this.#progress.shown = shown
        this.#save()
        outbox.post(chat, part, { messageId: this.#messages.at(-1)?.id })
      })
    return new Ahead(clock, { ready, show }, this.#progress.shown)
  }

  /** Names are what people choose to be called, so each comes with a number that nobody can copy. */
  async #speakers(): Promise<Map<number | null, string>> {
    const { people, accounts, clock, tasks } = this.#bot
    const account = accounts.get(this.#chat.account_id)
    const ids = [...new Set(this.#messages.flatMap(({ contact_id }) => contact_id ?? []))]
    const learn = (): Promise<unknown> =>
      Promise.all(ids.map((id) => account && people.learnName(account, refOf(this.#chat), people.get(id))))
    await within(clock, SECOND, tasks.signal, learn).catch(() => {})
    return new Map(ids.map((id) => [id, `${(people.get(id).name ?? '').replace(/[[\]#]/g, '') || 'member'} #${id}`]))
  }

  /** Runs `work` on the session. A passing failure to open it is tried again, and a lost one is replaced. */
  async #withSession<T>(work: (spec: SessionSpec) => Promise<T>): Promise<T | TurnEnd> {
    const { chats, outbox, log, clock, tasks, store, people, accounts } = this.#bot
    for (let tries = 1; ; tries++) {
      const { dsh_id: id, reach, cwd, used } = this.#session
      const contact = people.get(this.#chat.contact_id)
      const title = `${accounts.get(this.#chat.account_id)?.name ?? ''} · ${contact.name || `#${contact.id}`}`
      try {
        if (reach === 'host' && !isFolder(cwd)) throw new SessionLost('its working folder is gone')
        const working = this.#isNew && reach === 'host' && chats.workingFolderOf(this.#chat)
        if (working && working !== cwd) outbox.post(this.#chat, strings.noWorkingFolder)
        const age = this.#isNew ? 'new' : used ? 'used' : 'unused'
        this.#isNew = false
        return await work({ id, reach, cwd, title, age })
      } catch (error) {
        log.warn(`session ${id} could not be opened`, error)
        if (tries === OPEN_TRIES || tasks.signal.aborted)
          return { kind: 'failed', failure: 'other', detail: describe(error) }
        if (error instanceof SessionLost) {
          store.transaction(() => {
            if (used) outbox.post(this.#chat, strings.sessionLost)
            this.#session = chats.replaceSession(this.#chat, this.#session)
          })
          this.#isNew = true
          this.#heard.clear()
        } else await sleep(clock, SECOND, tasks.signal)
      }
    }
  }

  #finish(end: TurnEnd | undefined): void {
    const { store, messages, outbox, config, chats, log } = this.#bot
    if (end?.kind === 'failed') log.warn(`a turn in chat ${this.#chat.id} failed (${end.failure}): ${end.detail}`)
    store.transaction(() => {
      const used = Number(Boolean(this.#session.used || end?.kind === 'completed' || end?.kind === 'truncated'))
      store.run(db.updateTable('sessions').set({ turn: null, used }).where('id', '=', this.#session.id))
      // `/stop` may have ended them meanwhile.
      const running = this.#open().filter(({ state }) => state === 'running')
      if (!end || running.length === 0) return
      const { state, reason, texts } = outcomeOf(
        end,
        this.#progress.shown,
        config.settings.texts,
        chats.languageOf(this.#chat),
      )
      messages.end(running, state, reason)
      for (const text of texts) outbox.post(this.#chat, text, { messageId: running.at(-1)?.id })
    })
  }
}
