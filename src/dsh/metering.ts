import type { Meter, Payer, Usage } from '../core/harness.ts'
import type { Tasks } from '../core/tasks.ts'
import type { Feed } from './feed.ts'
import { lent, ownReach, rootOf } from './ids.ts'
import { usageOf } from './models.ts'
import type { Agent, Context, ModelRequest, Session, TokenUsage } from './types.ts'

interface Spending {
  readonly message?: { readonly content: unknown }
  readonly usage?: TokenUsage
}

const BYTES_PER_TOKEN = 4

const tokensIn = (parts: readonly unknown[]): number =>
  Math.ceil(
    parts.reduce<number>((sum, part) => sum + Buffer.byteLength(JSON.stringify(part) ?? ''), 0) / BYTES_PER_TOKEN,
  )

/** By size. What the model has already answered is taken to be in its cache. */
function estimate({ system, tools, messages }: ModelRequest, written: unknown): Usage {
  const parts = [system, tools, ...messages.map(({ content }) => content)]
  const answered = messages.findLastIndex(({ role }: { role: string }) => role === 'assistant')
  const fresh = parts.splice(answered < 0 ? 0 : answered - messages.length)
  return { input: tokensIn(fresh), cached: tokensIn(parts), output: tokensIn([written]) }
}

/** Reports what our sessions and their subagents spend, and stops them between steps when told to. */
export function meterUsage(ctx: Context, feed: Feed, tasks: Tasks, meter: Meter): void {
  /** Usage comes at the end of a response, so a request that is cancelled is billed and never reports any. */
  const unreported = new WeakMap<Session, { request: ModelRequest; written?: unknown }>()

  const payerOf = (agent: Agent | undefined): Payer | undefined => {
    const root = agent && rootOf(ctx, agent)
    if (!root || !(ownReach(root.session.id) || lent.has(agent.session))) return undefined
    const origin = feed.originOf(root)
    return origin === 'desk' ? undefined : { session: root.session.id, attended: origin === 'chat' }
  }
  function charge(session: Session, usage: () => Usage): void {
    const payer = payerOf(ctx.agents.get(session.id))
    if (payer) tasks.run('metering', () => meter.spent(payer, usage()))
  }
  function report(session: Session, { usage, message }: Spending): void {
    const pending = unreported.get(session)
    if (!usage) return void (pending && Object.assign(pending, { written: message?.content }))
    unreported.delete(session)
    charge(session, () => usageOf(usage))
  }
  function endStep(session: Session): void {
    const { request, written } = unreported.get(session) ?? {}
    unreported.delete(session)
    if (request && (written || request.signal?.aborted)) charge(session, () => estimate(request, written))
  }

  ctx.on(
    'llm/stream',
    (request, next) => {
      const session = request.sessionId && ctx.sessions.get(request.sessionId)
      if (session) unreported.set(session, { request })
      return next()
    },
    { global: true },
  )
  ctx.on(
    'session/event',
    (session, { type, data }) => {
      if (type === 'assistant/message') report(session, data)
      else if (type === 'step/end') endStep(session)
      else if (type === 'compaction/summary') {
        const agent = ctx.agents.get(session.id)
        // Outside a turn it is `/compact`, which knows whom to charge.
        if (agent && feed.originOf(rootOf(ctx, agent))) report(session, data)
      }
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
