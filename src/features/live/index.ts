import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { type Check, forPublic } from '../../core/checkup.ts'
import { chatSteps, type Plan } from './methods.ts'
import type { ModelTrial } from './model.ts'

/** Tries the real platforms and the real model, when the operator asks. It sends and spends, so the panel has no part in it. */
export const live: Feature = {
  start(bot) {
    const { methods, paths, log } = bot
    const report = (checks: readonly Check[]): Check[] => forPublic(checks, paths, log)
    let trial: Promise<ModelTrial> | undefined

    methods.add('live.plan', z.object({ account: z.string().optional() }), async ({ account }): Promise<Plan> => {
      const plan = (await import('./plan.ts')).planFor(bot, account)
      return { ...plan, obstacles: report(plan.obstacles) }
    })
    methods.add('live.chat', z.object({ account: z.string(), step: z.enum(chatSteps) }), async ({ account, step }) =>
      report([await (await import('./chat.ts')).tryStep(bot, account, step)]),
    )
    methods.add('live.model', z.object({}), async () => {
      trial ??= import('./model.ts').then(({ ModelTrial }) => new ModelTrial(bot))
      return report(await (await trial).run())
    })
  },
}
