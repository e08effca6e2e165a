import type { Feature } from '../core/bot.ts'
import { input } from './methods.ts'

/** Brings over what earlier chat plugins have stored. */
export const importer: Feature = {
  start(bot) {
    let last: Promise<unknown> = Promise.resolve()
    bot.methods.add('import.run', input, (request) => {
      // One at a time, so that each sees what the one before it has added.
      const result = last.then(async () => (await import('./run.ts')).runImport(bot, request))
      last = result.catch(() => {})
      return result
    })
  },
}
