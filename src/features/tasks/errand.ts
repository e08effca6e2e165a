import type { Bot } from '../../core/bot.ts'
import { zonedTime } from '../../core/schedule/calendar.ts'
import { deliver } from '../../core/schedule/errands.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import type { Schedule } from '../../core/schedule/table.ts'
import type { Reach } from '../../core/store/tables.ts'
import { literal } from '../../core/text/parse.ts'
import { snippet } from '../../core/text/words.ts'
import { strings } from './strings.ts'

const ORIGIN = 'tasks'

/** Has the agent work on the schedule's prompt. */
export function runErrand(bot: Bot, schedule: Schedule, reach: Reach, material?: string): void {
  const { id, chat_id, contact_id, due_at, time_zone } = schedule
  const head = `[Scheduled task #${id}, due ${zonedTime(due_at, time_zone)}. Your answer is sent to the chat. If there is nothing worth telling, answer only SKIP.]`
  const text = [head, schedule.text, material].filter(Boolean).join('\n')
  const errand = { origin: ORIGIN, text, contactId: contact_id, reach }
  schedulesOf(bot).update(schedule, { errand_id: bot.conversations.runErrand(bot.chats.get(chat_id), errand).id })
}

/** Passes on results. Of a run of failures, the chat hears of the first. */
export function reportErrands(bot: Bot): void {
  const schedules = schedulesOf(bot)
  bot.events.on('ended', (turn) => {
    const { chat, messages, state, reason } = turn
    const [message] = messages
    if (message?.origin !== ORIGIN) return
    const schedule = schedules.in(chat).find(({ errand_id }) => errand_id === message.id)
    // An empty answer is the agent's having nothing to say.
    const failed = state === 'failed' && reason !== 'empty'
    if (schedule?.kind === 'task') schedules.update(schedule, { failures: failed ? schedule.failures + 1 : 0 })
    if (!failed) return void deliver(bot, turn)
    if (schedule?.failures) return
    const prompt = snippet(message.text.split('\n')[1] ?? '', 80)
    bot.outbox.post(chat, strings.failed(literal(prompt)), { purpose: 'unasked' })
  })
}
