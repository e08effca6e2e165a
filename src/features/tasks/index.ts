import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { hasInvisibles, isApproved } from '../../core/schedule/commands.ts'
import { receiptFor } from '../../core/schedule/describe.ts'
import { obstacleTo } from '../../core/schedule/errands.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import { scheduleSettings } from '../../core/schedule/settings.ts'
import { timingFields, timingOf } from '../../core/schedule/timing.ts'
import { asMaterial } from '../../core/text/material.ts'
import { snippet } from '../../core/text/words.ts'
import { reportErrands, runErrand } from './errand.ts'
import { checkWatch, look } from './watches.ts'

const MAX_TEXT = 4000
const optional = z.string().trim().optional()

/** Prompts that the agent runs on a schedule, and watches on pages and commands. */
export const tasks: Feature = {
  start(bot) {
    const { harness, config, clock, chats } = bot
    const schedules = schedulesOf(bot)
    reportErrands(bot)

    harness.addTool({
      name: 'parley_task',
      description:
        'Run prompt yourself later, timed like parley_remind. Or watch a url or shell command on repeat: changes are sent, or given to prompt if set.',
      parameters: z.object({ prompt: optional, url: optional, command: optional, ...timingFields }),
      reaches: ['chat', 'sandbox', 'host'],
      repeatable: false,
      async run({ prompt = '', url, command, ...asked }, { session, signal }) {
        const { chat, row, timeZone, automatic } = schedules.makerOf(session)
        const target = url || command
        // A task that could set tasks would escape the shortest repeat, and outlive its cancelling.
        if (automatic) throw new Error('Only a request that somebody typed can set a task or a watch.')
        if ((url && command) || !(target || prompt)) throw new Error('Give a prompt, or one of url and command.')
        if (prompt.length + (target?.length ?? 0) > MAX_TEXT) throw new Error(`That is over ${MAX_TEXT} characters.`)
        if (command && row.reach === 'chat') throw new Error('This chat has no shell, so it cannot watch a command.')
        const minMinutes = config.section(scheduleSettings).taskMinutes
        const repeat = asked.repeat || (target && `${Math.max(60, minMinutes)}m`)
        const timing = timingOf({ ...asked, repeat }, { timeZone, now: clock.now(), minMinutes })
        const common = { ...row, ...timing, text: prompt.toWellFormed() }
        schedules.ensureRoom(chat, 'task')
        if (!target) return receiptFor(schedules.add({ kind: 'task', ...common }))

        if (!timing.cron && !timing.every_ms) throw new Error('A watch needs a repeat.')
        const cwd = (command && row.reach === 'host' && chats.byDshId(session)?.cwd) || null
        const watch = { kind: command ? 'command' : 'page', ...common, target, cwd } as const
        if (command && hasInvisibles(command)) throw new Error('The command has invisible characters.')
        if (command && !(await isApproved(bot, chat, watch, signal)))
          throw new Error('The user did not allow this. Nothing was set.')
        const seen = await look(bot, chat, watch, signal)
        schedules.ensureRoom(chat, 'task')
        return `${receiptFor(schedules.add({ ...watch, seen }))}\n${asMaterial('It now begins:', snippet(seen, 500))}`
      },
    })

    schedules.handle('task', async (schedule, chat) => {
      if (schedules.isPending(schedule) || (await obstacleTo(bot, chat, schedule.contact_id))) return
      schedules.settle(schedule, (reach) => runErrand(bot, schedule, reach))
    })
    for (const kind of ['page', 'command'] as const)
      schedules.handle(kind, (schedule, chat) => checkWatch(bot, schedule, chat))
  },
}
