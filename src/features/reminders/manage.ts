import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { localTime } from '../../core/clock.ts'
import type { Localized } from '../../core/i18n.ts'
import { isApproved } from '../../core/schedule/commands.ts'
import { describeSchedule, listOf } from '../../core/schedule/describe.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import type { Schedule } from '../../core/schedule/table.ts'
import type { Chat } from '../../core/store/tables.ts'
import { lines } from '../../core/text/lines.ts'
import { fold } from '../../core/text/words.ts'
import { commands, strings } from './strings.ts'

const VERBS = {
  cancel: /^(?:cancel|delete|remove|取消|刪除|删除|削除|取り消し|취소|삭제)$/,
  pause: /^(?:pause|off|暫停|暂停|一時停止|停止|일시 ?중지|중지)$/,
  resume: /^(?:resume|on|恢復|恢复|繼續|继续|再開|재개)$/,
}
const REQUEST = /^(\D{1,20}?) ?(?:(all|全部|すべて|전체)|([#\d ,、]+))$/

/** Listing, cancelling, pausing and confirming, for every kind of schedule. */
export function addManagement(bot: Bot): void {
  const { people, harness, events, outbox } = bot
  const schedules = schedulesOf(bot)
  const cancellable = (chat: Chat, contactId: number | null): Schedule[] =>
    schedules
      .in(chat)
      .filter(({ contact_id }) => contact_id === contactId || people.roleOf(chat, contactId) === 'owner')

  const refreshed = (some: readonly Schedule[]): Schedule[] => some.flatMap(({ id }) => schedules.get(id) ?? [])

  async function resume(chat: Chat, chosen: readonly Schedule[]): Promise<Localized> {
    for (const schedule of chosen) {
      const isUntried = schedule.paused && schedule.kind === 'command' && schedule.seen === null
      if (!isUntried || (await isApproved(bot, chat, schedule, bot.tasks.signal))) schedules.setPaused(schedule, false)
    }
    const now = refreshed(chosen)
    return now.length > 0 ? listOf(now) : strings.notYours
  }

  bot.commands.add(commands.reminders, ({ chat, message: { contact_id }, args }) => {
    const [, word = '', all, numbers = ''] = REQUEST.exec(fold(args)) ?? []
    const [verb] = Object.entries(VERBS).find(([, words]) => words.test(word)) ?? []
    if (!verb) {
      const listed = schedules.in(chat)
      return listed.length === 0 ? strings.none : lines([listOf(listed), '', strings.howToCancel])
    }
    const ids = new Set(numbers.match(/\d+/g)?.map(Number))
    const chosen = cancellable(chat, contact_id).filter((each) =>
      all ? each.contact_id === contact_id : ids.has(each.id),
    )
    if (chosen.length < Math.max(ids.size, 1)) return strings.notYours
    if (verb === 'resume') return resume(chat, chosen)
    if (verb === 'pause') {
      for (const schedule of chosen) schedules.setPaused(schedule, true)
      return listOf(refreshed(chosen))
    }
    for (const schedule of chosen) schedules.cancel(schedule)
    return lines([strings.cancelled, listOf(chosen)])
  })

  harness.addTool({
    name: 'parley_schedules',
    description: 'List reminders, tasks and watches, or cancel one by its number.',
    parameters: z.object({ cancel: z.number().optional() }),
    reaches: ['chat', 'sandbox', 'host'],
    repeatable: true,
    async run({ cancel }, { session }) {
      const { chat, row } = schedules.makerOf(session)
      const line = (schedule: Schedule): string => describeSchedule(schedule).en
      if (!cancel) return schedules.in(chat).map(line).join('\n') || 'Nothing is scheduled.'
      const theirs = (who: number | null): Schedule | undefined =>
        cancellable(chat, who).find(({ id }) => id === cancel)
      const chosen = theirs(row.contact_id)
      // Several people may share a turn, and any of them may have asked for this.
      if (!chosen || !bot.conversations.askersIn(session).every(theirs))
        throw new Error('This person has nothing here with that number.')
      schedules.cancel(chosen)
      return `Cancelled: ${line(chosen)}`
    },
  })

  // The model may misreport what was set, or fail before it can say.
  events.on('ended', ({ chat, messages, answer }) => {
    const unconfirmed = schedules
      .in(chat)
      .filter(({ message_id }) => messages.some(({ id, origin }) => id === message_id && !origin))
      .filter(({ due_at, time_zone }) => {
        const [date = '', , time = ''] = localTime(due_at, time_zone).split(' ')
        return ![date, time, time_zone].every((part) => answer.includes(part))
      })
    if (unconfirmed.length > 0) outbox.post(chat, listOf(unconfirmed), { messageId: messages.at(-1)?.id })
  })
}
