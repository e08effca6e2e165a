import type { Insertable, Updateable } from 'kysely'
import type { Bot } from '../bot.ts'
import { HOUR, SECOND } from '../clock.ts'
import { UNSENT } from '../outbox/bubbles.ts'
import { postTracked } from '../outbox/deliveries.ts'
import { lesserOf } from '../reach.ts'
import { db, prepared } from '../store/store.ts'
import type { Chat, Reach, Tables } from '../store/tables.ts'
import { listenerOf } from '../targets.ts'
import { scheduleSettings } from './settings.ts'
import { migrations, type Schedule, type ScheduleKind } from './table.ts'
import { following } from './timing.ts'

/** Makes a run that is due, by calling `Schedules.settle`. Until it does, the run is owed, and it is asked again later. */
export type Runner = (schedule: Schedule, chat: Chat) => void | Promise<void>

/** For whom a tool is being called. */
export interface Maker {
  readonly chat: Chat
  /** Nobody typed what the agent is working on. */
  readonly automatic: boolean
  readonly timeZone: string
  readonly row: Pick<Schedule, 'chat_id' | 'contact_id' | 'reach' | 'message_id'>
}

const JOB = 'schedule'
const keyOf = (id: number): string => `${JOB}:${id}`
const owed = (now: number) =>
  db.selectFrom('schedules').select('schedules.id').where('due_at', '<=', now).where('paused', '=', 0)
const owedIn = prepared((chatId: number, now: number) => owed(now).where('chat_id', '=', chatId))
const allIn = prepared((chatId: number) =>
  db.selectFrom('schedules').selectAll().where('chat_id', '=', chatId).orderBy('paused').orderBy('due_at'),
)
const instances = new WeakMap<Bot, Schedules>()

export function schedulesOf(bot: Bot): Schedules {
  const schedules = instances.get(bot) ?? new Schedules(bot)
  instances.set(bot, schedules)
  return schedules
}

/** What people have asked to happen later in their chats: reminders, tasks and watches. */
export class Schedules {
  readonly #bot: Bot
  readonly #runners = new Map<ScheduleKind, Runner>()
  readonly #running = new Set<number>()

  constructor(bot: Bot) {
    const { store, scheduler, events, accounts, clock } = bot
    this.#bot = bot
    store.migrate('schedules', migrations)
    scheduler.handle(JOB, (payload) => this.#due(...(payload as [number, number])))
    const wake = (rows: { id: number }[]): void => {
      for (const { id } of rows) this.#arm(id, clock.now())
    }
    events.on('message', (chat) => wake(store.all(owedIn(chat.id, clock.now()))))
    accounts.onHealth(({ id, health }) => {
      if (health.state !== 'receiving') return
      const mine = owed(clock.now()).innerJoin('chats', 'chats.id', 'schedules.chat_id').where('account_id', '=', id)
      store.transaction(() => wake(store.all(mine)))
    })
    events.on('forget', (chat) => {
      for (const schedule of this.in(chat)) this.cancel(schedule)
    })
  }

  handle(kind: ScheduleKind, runner: Runner): void {
    this.#runners.set(kind, runner)
  }

  makerOf(dshId: string): Maker {
    const { chats, conversations, people } = this.#bot
    const session = chats.byDshId(dshId)
    const chat = listenerOf(this.#bot, dshId)
    const message = conversations.messagesIn(dshId).at(-1)
    if (!session || !chat || (!message && chat.kind === 'group')) throw new Error('Nobody in a chat asked for this.')
    const contact_id = message ? message.contact_id : chat.contact_id
    return {
      chat,
      automatic: !message || message.origin !== null,
      timeZone: people.timeZoneOf(contact_id),
      row: { chat_id: chat.id, contact_id, reach: session.reach, message_id: message?.id ?? null },
    }
  }

  /** What it throws is for the model. */
  ensureRoom(chat: Chat, kind: ScheduleKind): void {
    const { remindersPerChat, tasksPerChat } = this.#bot.config.section(scheduleSettings)
    const [limit, what] = kind === 'reminder' ? [remindersPerChat, 'reminders'] : [tasksPerChat, 'tasks and watches']
    if (this.in(chat).filter((other) => (other.kind === 'reminder') === (kind === 'reminder')).length >= limit)
      throw new Error(`This chat has its limit of ${limit} ${what}. One must be cancelled first.`)
  }

  add(values: Insertable<Tables['schedules']>): Schedule {
    const { store } = this.#bot
    return store.transaction(() => {
      const schedule = store.one(db.insertInto('schedules').values(values).returningAll())
      this.#arm(schedule.id, schedule.due_at)
      return schedule
    })
  }

  get(id: number): Schedule | undefined {
    return this.#bot.store.get(db.selectFrom('schedules').selectAll().where('id', '=', id))
  }

  /** Soonest first, and the paused ones last. */
  in(chat: Chat): Schedule[] {
    return this.#bot.store.all(allIn(chat.id))
  }

  update({ id }: Schedule, changes: Updateable<Tables['schedules']>): void {
    const changed = this.#bot.store.run(db.updateTable('schedules').set(changes).where('id', '=', id))
    if (changed && changes.due_at !== undefined) this.#arm(id, changes.due_at)
  }

  /** Switched on again, a repeat skips the runs that it missed. A watch looks at once, and a one-time run comes late. */
  setPaused(schedule: Schedule, paused: boolean): void {
    if (paused === Boolean(schedule.paused)) return
    if (paused) return this.update(schedule, { paused: 1 })
    const { store, clock } = this.#bot
    const next = !schedule.target && schedule.due_at <= clock.now() ? following(schedule, clock.now()) : undefined
    store.transaction(() => this.update(schedule, { paused: 0, due_at: next ?? schedule.due_at }))
  }

  cancel({ id }: Schedule): void {
    const { store, scheduler } = this.#bot
    store.transaction(() => {
      store.run(db.deleteFrom('schedules').where('id', '=', id))
      scheduler.cancel(keyOf(id))
    })
  }

  /** The lesser of what it was made with and what its maker has now. Nothing if they may no longer speak there. */
  reachOf(schedule: Schedule, chat: Chat): Reach | undefined {
    const { people, reaches } = this.#bot
    if (!people.roleOf(chat, schedule.contact_id)) return undefined
    return lesserOf(schedule.reach, reaches.for(chat, schedule.contact_id))
  }

  /** Counts the run as made and does `work`, as one transaction. Neither, if it was cancelled, paused or moved meanwhile. */
  settle(schedule: Schedule, work: (reach: Reach) => void = () => {}): void {
    const { store, clock, chats, tasks } = this.#bot
    if (tasks.signal.aborted) return
    store.transaction(() => {
      const reach = this.reachOf(schedule, chats.get(schedule.chat_id))
      const now = this.get(schedule.id)
      if (!reach || now?.due_at !== schedule.due_at || now.paused) return
      const due_at = following(schedule, Math.max(clock.now(), schedule.due_at))
      if (due_at === undefined) this.cancel(schedule)
      else this.update(schedule, { due_at })
      work(reach)
    })
  }

  /** Posts in the schedule's name. */
  post(schedule: Schedule, markdown: string): void {
    const { id } = postTracked(this.#bot, this.#bot.chats.get(schedule.chat_id), markdown)
    this.update(schedule, { bubble_id: id })
  }

  /** Whether what its last run began has yet to reach the chat. */
  isPending({ chat_id, bubble_id, errand_id }: Schedule): boolean {
    const { store, messages } = this.#bot
    const unsent = db.selectFrom('outbox').select('id').where('chat_id', '=', chat_id).where(UNSENT)
    if (bubble_id !== null && store.get(unsent.where('id', '=', bubble_id))) return true
    return errand_id !== null && messages.get(errand_id)?.ended_at === null
  }

  #arm(id: number, at: number, tries = 0): void {
    this.#bot.scheduler.set(keyOf(id), JOB, { at }, [id, tries])
  }

  #due(id: number, tries: number): void {
    const { chats, accounts, store, tasks, clock } = this.#bot
    const schedule = this.get(id)
    if (!schedule || schedule.paused) return
    // Stored first, so that a run that is put off, fails or is cut off by a crash comes round again.
    this.#arm(id, clock.now() + Math.min(2 * SECOND * 2 ** tries, HOUR), tries + 1)
    const chat = chats.get(schedule.chat_id)
    if (!accounts.get(chat.account_id) || this.#running.has(id)) return
    if (!this.reachOf(schedule, chat)) return this.cancel(schedule)
    if (chat.gone) return this.settle(schedule)
    store.afterCommit(() =>
      tasks.run(`schedule ${id}`, async () => {
        this.#running.add(id)
        try {
          await this.#runners.get(schedule.kind)?.(schedule, chat)
        } finally {
          this.#running.delete(id)
        }
      }),
    )
  }
}
