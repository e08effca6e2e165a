import type { Meter } from '../core/harness.ts'
import type { Tasks } from '../core/tasks.ts'
import type { Feed } from './feed.ts'
import { lent, ownReach, rootOf } from './ids.ts'
import type { Agent, Context } from './types.ts'

/** Reports what our sessions and their subagents spend, and stops them between steps when told to. */
export function meterUsage(ctx: Context, feed: Feed, tasks: Tasks, meter: Meter): void {
  const payerOf = (agent: Agent | undefined): { session: string; attended: boolean } | undefined => {
    const root = agent && rootOf(ctx, agent)
    if (!root || !(ownReach(root.session.id) || lent.has(agent.session))) return undefined
    const origin = feed.originOf(root)
    return origin === 'desk' ? undefined : { session: root.session.id, attended: origin === 'chat' }
  }

  ctx.on(
    'session/event',
    (session, event) => {
      if (event.type !== 'assistant/message' || !event.data.usage) return
      const payer = payerOf(ctx.agents.get(session.id))
      const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0 } = event.data.usage
      if (payer)
        tasks.run('metering', () =>
          meter.spent(payer, { input: inputTokens, output: outputTokens, cached: cacheReadTokens }),
        )
    },
    { global: true },
  )
  ctx.on(
    'agent/pre-step',
    async ({ agent }, next) => {
      const payer = payerOf(agent)
      return !payer || tasks.signal.aborted || meter.allows(payer) ? next() : { kind: 'reject' }
    },
    { global: true, prepend: true },
  )
}
