import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import type { TurnEnded } from '../../core/events.ts'
import { quietUntil } from '../../core/quiet-hours.ts'
import { deliver, obstacleTo } from '../../core/schedule/errands.ts'
import { State } from '../../core/store/state.ts'
import { db } from '../../core/store/store.ts'
import type { Chat } from '../../core/store/tables.ts'
import type { Audience, Outcome, Target } from './audience.ts'
import { earliest } from './rules.ts'
import { type ProactiveSettings, proactiveSettings, spanOf } from './settings.ts'

const JOB = 'proactive'
const TEST = 'proactive-test'
const RECHECK_MS = 15 * MINUTE

/** Keeps one job for each person, at the next moment when they could be spoken to. */
export class Speaker {
  readonly #bot: Bot
  readonly #audience: Audience

  constructor(bot: Bot, audience: Audience) {
    this.#bot = bot
    this.#audience = audience
    bot.scheduler.handle(JOB, (personId) => this.#due(Number(personId)))
    bot.events.on('config', () => bot.store.transaction(() => this.#configured()))
    bot.events.on('message', (chat) => this.#heard(chat))
    bot.events.on('ended', (turn) => this.#ended(turn))
  }

  get #settings(): ProactiveSettings {
    return this.#bot.config.section(proactiveSettings)
  }

  /** Outside every rule and count. Returns the errand's message. */
  test({ chat }: Target): number {
    return this.#ask(chat, TEST, 'This is a test that its owner asked for, so do not skip it.')
  }

  #ask(chat: Chat, origin: string, choice: string): number {
    const text = `[You may speak first. Your answer is sent to the chat. ${choice}]\n${this.#settings.prompt}`
    return this.#bot.conversations.runErrand(chat, { origin, text, contactId: chat.contact_id }).id
  }

  #arm(personId: number, at: number): void {
    this.#bot.scheduler.set(`${JOB}:${personId}`, JOB, { at }, personId)
  }

  /** Each countdown begins afresh when the settings change, and a restart changes none. */
  #configured(): void {
    const { store, accounts } = this.#bot
    const state = new State(store, JOB)
    const { prompt: _, ...rules } = this.#settings
    const now = rules.enabled ? JSON.stringify([rules, accounts.all().map(({ id }) => id)]) : undefined
    if (now === state.get<string>('rules')) return
    if (!now) return state.delete('rules')
    state.set('rules', now)
    for (const personId of this.#audience.personIds()) this.#arm(personId, this.#audience.restartCountdown(personId))
  }

  /** Somebody new, paused or no longer admitted has no job. */
  #heard(chat: Chat): void {
    const { people, scheduler } = this.#bot
    if (!this.#settings.enabled || chat.kind !== 'direct') return
    const personId = people.get(chat.contact_id).person_id
    if (personId !== null && scheduler.dueAt(`${JOB}:${personId}`) === undefined && this.#audience.includes(chat))
      this.#arm(personId, this.#audience.restartCountdown(personId))
  }

  /** The person, if the rules allow a try now. Either way, their job is set for when to look again. */
  #ready(personId: number): Target | undefined {
    const { clock, messages } = this.#bot
    const now = clock.now()
    const target = this.#settings.enabled ? this.#audience.find(personId) : undefined
    if (!target || target.paused) return undefined
    const { at } = earliest(this.#settings, target, now)
    this.#arm(personId, at > now ? at : now + RECHECK_MS)
    return at <= now && messages.open(target.chat).length === 0 ? target : undefined
  }

  #due(personId: number): void {
    const { store, tasks, clock } = this.#bot
    const chat = this.#ready(personId)?.chat
    if (!chat) return
    const attempt = async (): Promise<void> => {
      if ((await obstacleTo(this.#bot, chat, chat.contact_id)) || tasks.signal.aborted) return
      store.transaction(() => {
        // They may have written while the platform was being asked.
        if (this.#ready(personId)?.chat.id !== chat.id) return
        const message_id = this.#ask(chat, JOB, 'If this is a bad moment or you have nothing to say, answer only SKIP.')
        store.run(db.insertInto('proactive').values({ message_id, person_id: personId, at: clock.now() }))
        this.#arm(personId, this.#audience.restartCountdown(personId))
      })
    }
    store.afterCommit(() => tasks.run('a proactive message', attempt))
  }

  #ended(turn: TurnEnded): void {
    const { store, clock } = this.#bot
    const [message] = turn.messages
    if (message?.origin === TEST) deliver(this.#bot, turn)
    if (message?.origin !== JOB) return
    const result = { outcome: this.#conclude(turn), at: clock.now() }
    store.run(db.updateTable('proactive').set(result).where('message_id', '=', message.id))
  }

  #conclude(turn: TurnEnded): Outcome {
    const { people, clock } = this.#bot
    if (turn.state !== 'answered') return turn.reason === 'empty' ? 'skipped' : 'failed'
    // A slow model or a restart can carry the answer into the night.
    const quiet = quietUntil(spanOf(this.#settings.quietHours), people.timeZoneOf(turn.chat.contact_id), clock.now())
    if (quiet || !this.#settings.enabled || !this.#audience.includes(turn.chat)) return 'dropped'
    return deliver(this.#bot, turn) ? 'sent' : 'skipped'
  }
}
