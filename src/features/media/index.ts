import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { poster } from '../../core/media/pictures.ts'
import { inWorker } from '../../core/worker.ts'
import { Copies } from './copies.ts'
import type { MediaStatus } from './methods.ts'
import { Receiver } from './receiver.ts'
import { addSending } from './send.ts'
import { Senses } from './senses.ts'
import { JOBS, Services } from './services.ts'
import { section } from './settings.ts'
import { type Kept, Storage } from './storage.ts'
import { addTools } from './tools.ts'

/** Pictures, voice and files, both ways. */
export const media: Feature = {
  settings: [section],
  start(bot) {
    const { inbox, events, scheduler, methods, tasks, store, config } = bot
    const services = new Services(bot)
    const storage = new Storage(bot)
    const senses = new Senses(bot, services, storage)
    const receiver = new Receiver(bot, storage, senses, new Copies(bot))
    inbox.open = (turn, message) => receiver.open(turn, message)
    events.on('ended', (turn) => receiver.announce(turn))
    addTools(bot, services, storage)
    addSending(bot)

    const remove = (kept: readonly Kept[]): void =>
      store.afterCommit(() => tasks.run('removing media', () => storage.remove(kept)))
    events.on('erased', ({ chat_id, id }) => remove(storage.of(chat_id, id)))
    events.on('forget', (chat) => {
      remove(storage.of(chat.id))
      storage.removeSent(chat)
    })
    // A key that is not set is reported when it is needed.
    events.on('config', () =>
      tasks.run('hiding keys', () => Promise.allSettled(JOBS.map((job) => services.keyOf(job)))),
    )
    scheduler.handle('media-sweep', () => tasks.run('sweeping media', () => storage.sweep()))
    scheduler.set('media-sweep', 'media-sweep', { cron: '40 3 * * *', timeZone: config.settings.timeZone })

    methods.add('media.tryConverters', z.unknown(), async () => {
      await Promise.all([poster(16, 16), inWorker('silk', undefined, tasks.signal)])
    })
    methods.add(
      'media.status',
      z.unknown(),
      (): MediaStatus => ({
        services: Object.fromEntries(
          JOBS.map((job) => [job, services.of(job)?.model ?? null]),
        ) as MediaStatus['services'],
        modlens: Boolean(senses.modlens),
        keptBytes: storage.keptBytes,
      }),
    )
  },
}
