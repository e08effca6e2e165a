import type { Bot } from '../bot.ts'
import { MINUTE, SECOND, sleep } from '../clock.ts'
import type { TurnEnd, TurnEvent } from '../harness.ts'
import type { Chat, Message, Session } from '../store/tables.ts'
import { Ahead } from './ahead.ts'
import { claim, isAskedFor } from './claim.ts'
import { Digest } from './digest.ts'
import { finish } from './finish.ts'
import { Live } from './live.ts'
import { showPresence } from './presence.ts'
import { Progress } from './progress.ts'
import { type Again, composePrompt } from './prompt.ts'
import { Seat } from './seat.ts'
import { Silence } from './silence.ts'

const MAX_RESTARTS = 8

/** Takes a session's waiting messages, or those that a crash left running, to one answer or one notice. */
export class Turn {
  readonly #bot: Bot
  readonly #chat: Chat
  readonly #seat: Seat
  readonly #progress: Progress
  #messages: Message[] = []
  #request = new AbortController()
  /** Something has been shown or done, so the request can no longer start over. */
  #committed = false
  #restarts = 0
  #restartFor: 'burst' | 'unsent' = 'burst'
  #live: Live | undefined
  #cancelledFor: 'restart' | 'stop' | 'silence' | 'overtime' | undefined
  readonly #digest = new Digest()
  /** Messages that the model's history already holds, with nothing of its own after them. */
  readonly #heard = new Set<number>()

  constructor(bot: Bot, session: Session) {
    this.#bot = bot
    this.#chat = bot.chats.get(session.chat_id)
    this.#seat = new Seat(bot, this.#chat, session)
    this.#progress = new Progress(bot, this.#seat)
  }

  /** A person added a line. If nothing has come of their request yet, it starts over with that line. */
  offer(message: Message): void {
    const samePerson =
      this.#messages.length > 0 &&
      !message.origin &&
      this.#messages.every(({ contact_id, origin }) => !origin && contact_id === message.contact_id)
    if (samePerson && this.#restarts < MAX_RESTARTS) this.restart('burst')
  }

  get dshId(): string {
    return this.#seat.session.dsh_id
  }

  get messages(): readonly Message[] {
    return this.#messages
  }

  get #isAskedFor(): boolean {
    return this.#messages.some(isAskedFor)
  }

  get #saysAll(): boolean {
    return this.#bot.accounts.get(this.#chat.account_id)?.settings.replyMode === 'full'
  }

  get canRestart(): boolean {
    return !this.#committed && !this.#progress.shown && !this.#live?.hasShownText
  }

  restart(why: 'burst' | 'unsent'): void {
    if (!this.canRestart) return
    if (this.#restartFor !== 'unsent') this.#restartFor = why
    this.#cancel('restart')
  }

  /** Whether the words joined the running turn. They are in no message of ours, so it cannot start over after that. */
  steer(text: string): boolean {
    const joined = !this.#request.signal.aborted && this.#bot.harness.steer(this.dshId, text)
    this.#committed ||= joined
    return joined
  }

  stop(): void {
    this.#cancelledFor = 'stop'
    this.#request.abort()
  }

  #cancel(why: 'restart' | 'silence' | 'overtime'): void {
    this.#cancelledFor ??= why
    this.#request.abort()
  }

  async run(): Promise<void> {
    const { tasks, clock, outbox, config, messages } = this.#bot
    const working = new AbortController()
    const shutDown = (): void => working.abort()
    tasks.signal.addEventListener('abort', shutDown)
    if (messages.openIn(this.#seat.session).some(isAskedFor)) {
      showPresence(this.#bot, this.#chat, working.signal)
      tasks.run('digest', () => this.#digest.report(this.#bot, this.#chat, this.#seat.session, working.signal))
    }
    const inTime = clock.after(config.settings.agents.turnTimeoutMinutes * MINUTE, () => this.#cancel('overtime'))
    try {
      const end = await (this.#seat.session.turn ? this.#recover() : this.#attempts())
      if (end?.kind === 'cut-off') await this.#outwaitShutdown()
      if (!tasks.signal.aborted) finish(this.#bot, this.#chat, this.#seat.session, end, this.#progress.shown)
    } finally {
      tasks.signal.removeEventListener('abort', shutDown)
      inTime()
      working.abort()
      if (!tasks.signal.aborted) void outbox.previews.clear(this.#chat)
    }
  }

  /** dsh may be shutting down, and may reach its agents before it reaches us. */
  #outwaitShutdown(): Promise<void> {
    return sleep(this.#bot.clock, SECOND, this.#bot.tasks.signal)
  }

  async #recover(): Promise<TurnEnd | undefined> {
    const { end, again } = await this.#progress.recover()
    if (end) {
      this.#committed = true
      return end
    }
    this.#heard.clear()
    return this.#attempts(again)
  }

  /** Nothing if no message is left to answer. */
  async #attempts(first?: Again): Promise<TurnEnd | undefined> {
    const { conversations, tasks } = this.#bot
    for (let again = first; ; again = { why: this.#restartFor }) {
      const sent = await conversations.ramp.enter(this.#seat.session.reach === 'host')
      // A line may have been taken back during the wait.
      if (again?.why === 'burst') again = { why: this.#restartFor }
      if (this.#cancelledFor === 'stop' || tasks.signal.aborted) return void sent()
      this.#cancelledFor = undefined
      this.#request = new AbortController()
      this.#claim()
      if (this.#messages.length === 0) return void sent()
      const end = await this.#attempt(again, sent).finally(sent)
      if (end.kind === 'cut-off') {
        await this.#outwaitShutdown()
        return tasks.signal.aborted ? undefined : this.#recover()
      }
      if (end.kind !== 'cancelled') return end
      if (this.#cancelledFor === 'silence')
        return { kind: 'failed', failure: 'timeout', detail: 'the model fell silent' }
      if (this.#cancelledFor === 'overtime') return { kind: 'failed', failure: 'overtime', detail: 'out of time' }
      if (this.#cancelledFor !== 'restart') return end
      this.#restarts++
    }
  }

  #claim(): void {
    this.#bot.store.transaction(() => {
      this.#messages = claim(this.#bot, this.#chat, this.#seat.session)
      this.#progress.newPrompt()
    })
  }

  async #attempt(again: Again | undefined, sent: () => void): Promise<TurnEnd> {
    const { harness, config, clock, tasks, accounts } = this.#bot
    const channel = accounts.get(this.#chat.account_id)?.channel
    const live =
      channel?.preview && this.#isAskedFor
        ? new Live(this.#bot, this.#chat, this.#seat.session, channel, this.#messages.at(-1))
        : undefined
    const ahead = this.#ahead()
    const silence = new Silence(clock, config.settings.agents.modelTimeoutSeconds * SECOND, () =>
      this.#cancel('silence'),
    )
    this.#live = live
    const responses: string[] = []
    let notesHeard = (): void => {}
    const watch = (event: TurnEvent): void => {
      switch (event.type) {
        case 'admitted':
          for (const { id } of this.#messages) this.#heard.add(id)
          return notesHeard()
        case 'compacted':
          return this.#bot.notes.repeatStanding(this.dshId)
        case 'request':
          sent()
          ahead.reset()
          live?.reset()
          return silence.start()
        case 'delta':
          this.#heard.clear()
          ahead.add(event.text)
          live?.add(event.text)
          return silence.heard()
        case 'response':
          responses.push(event.text)
          ahead.reset()
          return silence.stop()
        case 'tool':
          this.#committed = true
          live?.useTool(event)
          this.#digest.useTool(event.name)
          return ahead.complete(responses.at(-1) ?? '')
      }
    }
    try {
      return await this.#seat.use(async (spec) => {
        const unheard = this.#messages.filter(
          ({ id }) => spec.age === 'new' || again?.why === 'unsent' || !this.#heard.has(id),
        )
        const turn = {
          chat: this.#chat,
          session: this.#seat.session,
          messages: unheard.length > 0 ? unheard : this.#messages,
        }
        const { heard, ...prompt } = await composePrompt(this.#bot, turn, again)
        notesHeard = heard
        const screened = this.#bot.reasoning.guard(spec.id, watch)
        const guarded = (event: TurnEvent): void => tasks.run('turn event', () => screened(event))
        const end = await harness.run(spec, { id: this.#progress.promptId, ...prompt }, guarded, this.#request.signal)
        return 'text' in end && this.#saysAll ? { ...end, text: responses.filter(Boolean).join('\n\n') } : end
      })
    } finally {
      silence.stop()
      ahead.reset()
      live?.close()
    }
  }

  #ahead(): Ahead {
    const { clock, accounts, outbox, conversations } = this.#bot
    const chat = this.#chat
    const ready = (): boolean => {
      const above = accounts.get(chat.account_id)?.channel?.budget?.aheadAbove
      return (
        above !== undefined &&
        this.#isAskedFor &&
        !this.#saysAll &&
        !this.#request.signal.aborted &&
        outbox.tickets.sendsLeft(chat) > above &&
        !outbox.hasUnsent(chat)
      )
    }
    const show = (part: string, shown: string): void =>
      this.#progress.show(shown, () =>
        conversations.say(chat, part, { messageId: this.#messages.at(-1)?.id }, this.#seat.session),
      )
    return new Ahead(clock, { ready, show }, this.#progress.shown)
  }
}
