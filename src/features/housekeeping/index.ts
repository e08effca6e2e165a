import type { Feature } from '../../core/bot.ts'
import { DAY, SECOND } from '../../core/clock.ts'
import { db } from '../../core/store/store.ts'

/** Unanswered requests would otherwise fill the list, and keep every later stranger out of it. */
const PENDING_MS = 30 * DAY
const USAGE_MS = 70 * DAY
/** Far longer than any platform goes on delivering an event again. */
const SEEN_MS = 60 * DAY
/** Taking a message out of the search index is slow, and dsh shares the event loop. */
const BATCH = 200

/** Removes, once a day, what only strangers and the passing of time have left behind. */
export const housekeeping: Feature = {
  start({ scheduler, store, config, log, clock, tasks }) {
    const logsFrom = (): number => (config.isInDoubt('logDays') ? 0 : clock.now() - config.settings.logDays * DAY)

    function dropOldMessages(): void {
      const { historyDays = Number.POSITIVE_INFINITY } = config.settings
      const now = clock.now()
      const [unheeded, history] = [logsFrom(), now - historyDays * DAY]
      const messages = db
        .selectFrom('messages')
        .select('id')
        .where((row) =>
          row.or([
            row('ended_at', '<', history),
            row('state', 'in', ['refused', 'ignored']).and('received_at', '<', unheeded),
          ]),
        )
      const bubbles = db
        .selectFrom('outbox')
        .select('id')
        .where('state', 'not in', ['waiting', 'held'])
        .where('updated_at', '<', history)
        // Without its newest row, the table would hand out the same ids again.
        .where(
          'id',
          '<',
          db.selectFrom('outbox').select((row) => row.fn.max('id').as('id')),
        )
      const dropped = Math.max(
        store.run(db.deleteFrom('messages').where('id', 'in', messages.limit(BATCH))),
        store.run(db.deleteFrom('outbox').where('id', 'in', bubbles.limit(BATCH))),
      )
      if (dropped === BATCH) scheduler.set('old-messages', 'old-messages', { at: now + SECOND })
    }

    scheduler.handle('old-messages', dropOldMessages)
    scheduler.handle('housekeeping', () => {
      const now = clock.now()
      const before = logsFrom()
      dropOldMessages()
      store.run(
        db.deleteFrom('seen').where((row) => row('refused_at', '<', before).or('accepted_at', '<', now - SEEN_MS)),
      )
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
