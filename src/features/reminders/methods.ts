import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { type Localized, Problem } from '../../core/i18n.ts'
import { repeatOf } from '../../core/schedule/describe.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import type { ScheduleKind } from '../../core/schedule/table.ts'
import { State } from '../../core/store/state.ts'
import { db } from '../../core/store/store.ts'
import type { Chat, Reach } from '../../core/store/tables.ts'
import { strings } from './strings.ts'

const listInput = z
  .object({ chatId: z.int().optional(), offset: z.int().min(0).default(0), count: z.int().min(1).default(200) })
  .prefault({})
const cancelInput = z.object({ id: z.int() })
const pauseInput = cancelInput.extend({ paused: z.boolean() })
const importInput = z.object({
  /** The same key never makes a second reminder, even after the first has fired. */
  key: z.string().min(1),
  /** Our number for the chat, or an account's name and the platform's id of a person. */
  chat: z.union([z.int(), z.object({ account: z.string(), id: z.string().min(1) })]),
  text: z.string().trim().min(1),
  /** Milliseconds since 1970. One in the past is sent at once, marked late. */
  at: z.int().min(0).max(Date.UTC(9999, 0)),
})

export type SchedulesListInput = z.input<typeof listInput>
export type SchedulesCancelInput = z.input<typeof cancelInput>
export type SchedulesPauseInput = z.input<typeof pauseInput>
export type RemindersImportInput = z.input<typeof importInput>

export interface ScheduleView {
  readonly id: number
  readonly kind: ScheduleKind
  readonly chatId: number
  /** Absent while the account is switched off. */
  readonly account: string | undefined
  readonly chat: string
  readonly creator: string | undefined
  readonly reach: Reach
  readonly text: string
  readonly target: string | null
  /** In the past while a run waits for the chat to be reachable. */
  readonly nextAt: number
  readonly timeZone: string
  readonly repeat: Localized | undefined
  readonly failures: number
  readonly paused: boolean
}

export interface SchedulesListOutput {
  readonly total: number
  readonly schedules: readonly ScheduleView[]
}

export interface SchedulesCancelOutput {
  readonly cancelled: boolean
}

export interface SchedulesPauseOutput {
  readonly found: boolean
}

export interface RemindersImportOutput {
  readonly id: number
  readonly added: boolean
}

export function addMethods(bot: Bot): void {
  const { methods, store, chats, people, accounts } = bot
  const schedules = schedulesOf(bot)
  const imported = new State(store, 'imported-reminders')
  const nameOf = (contactId: number): string => people.get(contactId).name || people.get(contactId).remote_id

  function chatOf(given: RemindersImportInput['chat']): Chat | undefined {
    if (typeof given === 'number') return store.get(db.selectFrom('chats').selectAll().where('id', '=', given))
    const account = accounts.named(given.account)
    const ref = { kind: 'direct', id: given.id } as const
    return account && chats.ensure(account, ref, people.ensure(account, 'person', given.id))
  }

  methods.add('schedules.list', listInput, ({ chatId, offset, count }): SchedulesListOutput => {
    const all = db.selectFrom('schedules').$if(chatId !== undefined, (some) => some.where('chat_id', '=', chatId ?? 0))
    const { total } = store.one(all.select((row) => row.fn.countAll<number>().as('total')))
    const page = store.all(
      all.selectAll().orderBy('paused').orderBy('due_at').orderBy('id').limit(count).offset(offset),
    )
    const views = page.map((schedule): ScheduleView => {
      const { id, kind, contact_id, reach, text, target, failures } = schedule
      const chat = chats.get(schedule.chat_id)
      return {
        id,
        kind,
        chatId: chat.id,
        account: accounts.get(chat.account_id)?.name,
        chat: nameOf(chat.contact_id),
        creator: contact_id === null ? undefined : nameOf(contact_id),
        reach,
        text,
        target,
        nextAt: schedule.due_at,
        timeZone: schedule.time_zone,
        repeat: repeatOf(schedule),
        failures,
        paused: Boolean(schedule.paused),
      }
    })
    return { total, schedules: views }
  })

  methods.add('schedules.cancel', cancelInput, ({ id }): SchedulesCancelOutput => {
    const schedule = schedules.get(id)
    if (schedule) schedules.cancel(schedule)
    return { cancelled: schedule !== undefined }
  })

  methods.add('schedules.pause', pauseInput, ({ id, paused }): SchedulesPauseOutput => {
    const schedule = schedules.get(id)
    if (schedule) schedules.setPaused(schedule, paused)
    return { found: schedule !== undefined }
  })

  methods.add('reminders.import', importInput, ({ key, chat: given, text, at }) =>
    store.transaction((): RemindersImportOutput => {
      const earlier = imported.get<number>(key)
      if (earlier !== undefined) return { id: earlier, added: false }
      const chat = chatOf(given)
      if (!chat) throw new Problem(strings.noChat)
      const contact_id = chat.kind === 'direct' ? chat.contact_id : null
      const when = { due_at: at, time_zone: people.timeZoneOf(contact_id) }
      const { id } = schedules.add({ kind: 'reminder', chat_id: chat.id, contact_id, reach: 'chat', text, ...when })
      imported.set(key, id)
      return { id, added: true }
    }),
  )
}
