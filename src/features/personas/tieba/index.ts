import type { Bot } from '../../../core/bot.ts'
import { MINUTE } from '../../../core/clock.ts'
import { PLAIN } from '../builtins.ts'
import type { Catalog } from '../catalog.ts'
import type { Choices } from '../choices.ts'
import { tiebaSettings } from '../settings.ts'
import { activityNote, readActivity } from './activity.ts'
import { addTiebaMethods } from './methods.ts'
import { Sync } from './sync.ts'

const JOB = 'tieba-sync'

/** All that comes from the records of dsh-tieba-dive, which need not be running. */
export function startTieba(bot: Bot, catalog: Catalog, choices: Choices): void {
  const { config, scheduler, events, notes, people, store, tasks, clock } = bot
  const sync = new Sync(bot, catalog)
  addTiebaMethods(bot, sync)

  function plan(lastAt: number): void {
    const { sync: isOn, intervalMinutes } = config.section(tiebaSettings)
    if (isOn) scheduler.set(JOB, JOB, { at: lastAt + intervalMinutes * MINUTE })
    else scheduler.cancel(JOB)
  }
  events.on('config', () => plan(sync.lastCheck?.at ?? 0))
  scheduler.handle(JOB, () => {
    plan(clock.now())
    if (config.section(tiebaSettings).sync) store.afterCommit(() => tasks.run('syncing Tieba', () => sync.run(false)))
  })

  notes.addStanding('tieba', async ({ chat }) => {
    if (!config.section(tiebaSettings).awareness) return undefined
    const activity = await readActivity(bot)
    if (!activity || choices.inForce(chat.contact_id).id === PLAIN) return undefined
    return activityNote(activity, people.timeZoneOf(chat.contact_id))
  })
}
