import type { Feature } from '../../core/bot.ts'
import { db } from '../../core/store/store.ts'
import { addCommand } from './command.ts'
import { Facts, isSame } from './facts.ts'
import { Forgetting } from './forgetting.ts'
import { addMethods } from './methods.ts'
import { addNotes } from './notes.ts'
import { Review } from './review.ts'
import { section } from './settings.ts'
import { addTool } from './tool.ts'

const JOB = 'memory-review'

export const memory: Feature = {
  settings: [section],
  start(bot) {
    const { events, scheduler, config, store, tasks } = bot
    const facts = new Facts(bot)
    const review = new Review(bot, facts)
    const forgetting = new Forgetting(bot)
    addTool(bot, facts)
    addNotes(bot, facts)
    addCommand(bot, facts, forgetting)
    addMethods(bot, facts, review, forgetting)

    scheduler.handle(JOB, () => {
      const settings = config.section(section)
      if (settings.enabled && settings.review) store.afterCommit(() => tasks.run('memory review', () => review.run()))
      else facts.prune()
    })
    events.on('config', () =>
      scheduler.set(JOB, JOB, {
        cron: `0 ${config.section(section).reviewHour} * * *`,
        timeZone: config.settings.timeZone,
      }),
    )

    // Facts follow `contacts.person_id` by themselves. Two lists have become one, which may be past the limit.
    events.on('linked', (from, into) => {
      const contacts = db.selectFrom('contacts').select('id').where('person_id', 'in', [from, into])
      const all = store.all(
        db.selectFrom('facts').selectAll().where('contact_id', 'in', contacts).orderBy('updated_at', 'desc'),
      )
      const repeats = all.filter((fact, index) =>
        all.slice(0, index).some((newer) => newer.reach === fact.reach && isSame(newer.text, fact.text)),
      )
      facts.remove(repeats)
      facts.trim(all.filter((fact) => !repeats.includes(fact)))
    })
  },
}
