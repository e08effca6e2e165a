import * as z from 'zod'
import type { Bot } from '../../../core/bot.ts'
import { type Activity, readActivity } from './activity.ts'
import { addMemeBars, readQuotes } from './bars.ts'
import type { Check, Preview, Skipped, Sync } from './sync.ts'

/** `force` writes a version that was synced already, as after a change to `tieba.traits`. */
const syncInput = z.object({ force: z.boolean().default(false) })

export type TiebaSyncInput = z.input<typeof syncInput>

export interface TiebaOutputs {
  'tieba.status': {
    activity: Activity | null
    lastCheck: Check | null
    lastSync: Check | null
    next: Preview | Skipped
  }
  'tieba.diff': Preview | Skipped
  'tieba.sync': Check
  'tieba.addBars': ReturnType<typeof addMemeBars>
  'tieba.quotes': string[]
}

export function addTiebaMethods(bot: Bot, sync: Sync): void {
  const { methods } = bot
  const nothing = z.object({})
  methods.add(
    'tieba.status',
    nothing,
    async (): Promise<TiebaOutputs['tieba.status']> => ({
      activity: (await readActivity(bot)) ?? null,
      next: await sync.preview(),
      lastCheck: sync.lastCheck,
      lastSync: sync.lastSync,
    }),
  )
  methods.add('tieba.diff', nothing, () => sync.preview())
  methods.add('tieba.sync', syncInput, ({ force }) => sync.run(force))
  methods.add('tieba.addBars', nothing, () => addMemeBars(bot))
  methods.add('tieba.quotes', nothing, () => readQuotes(bot))
}
