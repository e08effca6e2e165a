import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { forPublic, localChecks } from '../../core/checkup.ts'
import type { DoctorMethods } from './methods.ts'

export const doctor: Feature = {
  start(bot) {
    const { methods, paths, log } = bot
    methods.add(
      'doctor.run',
      z.object({ fix: z.boolean().default(false) }),
      async ({ fix }): Promise<DoctorMethods['doctor.run'][1]> => {
        const { examine, reapply } = await import('./examine.ts')
        if (fix) await reapply(bot)
        const checks = [...localChecks(paths), ...(await examine(bot))]
        return forPublic(checks, paths, log)
      },
    )
  },
}
