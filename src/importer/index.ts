import type { Feature } from '../core/bot.ts'
import { Turnstile } from '../core/queues.ts'
import { input } from './methods.ts'

/** Brings over what earlier chat plugins have stored. */
export const importer: Feature = {
  start(bot) {
    // One at a time, so that each sees what the one before it has added.
    const turnstile = new Turnstile()
    bot.methods.add('import.run', input, (request) =>
      turnstile.pass(bot.tasks.signal, async () => (await import('./run.ts')).runImport(bot, request)),
    )
  },
}
