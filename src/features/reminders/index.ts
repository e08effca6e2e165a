import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { zonedTime } from '../../core/schedule/calendar.ts'
import { receiptFor } from '../../core/schedule/describe.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import { scheduleSettings } from '../../core/schedule/settings.ts'
import { timingFields, timingOf } from '../../core/schedule/timing.ts'
import { literal } from '../../core/text/parse.ts'
import { addManagement } from './manage.ts'
import { addMethods } from './methods.ts'
import { strings } from './strings.ts'
import { addTimeZoneCommand } from './timezone.ts'

const LATE_AFTER_MS = 2 * MINUTE
const MAX_TEXT = 2000

export const reminders: Feature = {
  settings: [scheduleSettings],
  start(bot) {
    const { harness, config, clock, chats } = bot
    const schedules = schedulesOf(bot)
    addTimeZoneCommand(bot)
    addManagement(bot)
    addMethods(bot)

    harness.addTool({
      name: 'parley_remind',
      description:
        'Send text to this chat later. atTime is local: "[tomorrow|Fri|YYYY-MM-DD] HH:MM". repeat: daily|weekdays|weekly|monthly|yearly with atTime, "90m", or cron.',
      parameters: z.object({ text: z.string(), ...timingFields }),
      reaches: ['chat', 'sandbox', 'host'],
      repeatable: false,
      async run({ text, ...asked }, { session }) {
        const { chat, row, timeZone } = schedules.makerOf(session)
        if (!text.trim() || text.length > MAX_TEXT) throw new Error(`text must have 1 to ${MAX_TEXT} characters.`)
        const minMinutes = config.section(scheduleSettings).reminderMinutes
        const timing = timingOf(asked, { timeZone, now: clock.now(), minMinutes })
        schedules.ensureRoom(chat, 'reminder')
        return receiptFor(schedules.add({ kind: 'reminder', ...row, ...timing, text: text.trim().toWellFormed() }))
      },
    })

    schedules.handle('reminder', (schedule, chat) =>
      schedules.settle(schedule, () => {
        // The last one is still held, and says the same.
        if (schedules.isPending(schedule)) return
        const { text, due_at, time_zone } = schedule
        const late = clock.now() - due_at > LATE_AFTER_MS && strings.late(literal(zonedTime(due_at, time_zone)))
        schedules.post(schedule, `⏰ ${literal(text)}${late ? `\n${late[chats.languageOf(chat)]}` : ''}`)
      }),
    )
  },
}
