import type { Feature } from '../../core/bot.ts'
import { DAY } from '../../core/clock.ts'
import { db } from '../../core/store/store.ts'

/** Unanswered requests would otherwise fill the list, and keep every later stranger out of it. */
const PENDING_MS = 30 * DAY
const USAGE_MS = 70 * DAY

/** Removes, once a day, what only strangers and the passing of time have left behind. */
export const housekeeping: Feature = {
  start({ scheduler, store, config, log, clock, tasks }) {
    scheduler.handle('housekeeping', () => {
      const now = clock.now()
      const before = now - config.settings.logDays * DAY
      store.run(
        db.deleteFrom('messages').where('state', 'in', ['refused', 'ignored']).where('received_at', '<', before),
      )
      store.run(db.deleteFrom('seen').where('refused_at', '<', before))
      store.run(db.deleteFrom('tickets').where('expires_at', '<', now - DAY))
      store.run(
        db
          .updateTable('contacts')
          .set({ standing: 'none' })
          .where('standing', '=', 'pending')
          .where('decided_at', '<', now - PENDING_MS),
      )
      store.run(db.deleteFrom('usage').where('day', '<', new Date(now - USAGE_MS).toISOString()))
      tasks.run('pruning the logs', () => log.prune(before))
    })
    scheduler.set('housekeeping', 'housekeeping', { cron: '30 3 * * *', timeZone: config.settings.timeZone })
  },
}
