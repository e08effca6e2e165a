import { localTime } from '../../core/clock.ts'
import { type Job, left } from '../job.ts'
import { strings } from '../strings.ts'

export async function importReminders(job: Job): Promise<void> {
  const { methods, clock, config } = job.bot
  const { reminders, morning, allowed } = job.found
  for (const { id, to, at, text } of reminders)
    await job.step('reminder', `${to} ${localTime(at, config.settings.timeZone)}`, {
      key: id,
      note: at <= clock.now() ? strings.overdue : undefined,
      check: () => (allowed.includes(to) ? undefined : left(strings.noAccess)),
      apply: () =>
        methods.call('reminders.import', { key: `${job.source.plugin}:${id}`, chat: job.directChat(to).id, at, text }),
    })
  if (!morning) return
  for (const to of allowed)
    await job.step('weather', `${to} ${morning.place?.name ?? ''}`.trim(), {
      key: to,
      note: morning.place ? undefined : strings.needsPlace,
      async apply() {
        const isAdded = await methods.call('weather.import', { chatId: job.directChat(to).id, ...morning })
        return isAdded ? undefined : left(strings.alreadySet)
      },
    })
}
