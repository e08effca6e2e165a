import type { BackgroundPort } from '../../core/ports/background.ts'
import { childrenOf, jobsOf, killJob } from '../background.ts'
import { endOf } from '../endings.ts'
import { cancelTurn } from '../feed.ts'
import { reachOf } from '../ids.ts'
import type { Agent, Session, UserMessage } from '../types.ts'
import type { PortNeeds } from './needs.ts'

type IsEntitled = () => boolean

const senderOf = ({ source }: UserMessage): string => source.senderSessionId ?? ''

export function backgroundPort({ ctx, tasks }: PortNeeds): BackgroundPort {
  /** By the id of a job or of a subagent's session. An entry stays until the turn that follows from it is over. */
  const sponsors = new WeakMap<Agent, Map<string, ReadonlySet<IsEntitled>>>()
  /** For each agent, the subagents that were stopped. */
  const stopped = new WeakMap<Agent, Set<string>>()
  const emptied = new WeakSet<Agent>()
  /** Those whose last turn was cut off. If it followed from some work, the chat has still heard nothing of that. */
  const cutOff = new WeakSet<Session>()
  const awaited = new WeakSet<Agent>()
  let onAwaited: Parameters<BackgroundPort['onAwaited']>[0] = () => {}

  const workOf = (agent: Agent): string[] => [
    ...jobsOf(ctx, agent),
    ...childrenOf(ctx, agent).map(({ session }) => session.id),
  ]

  function report(agent: Agent): void {
    const isAwaited = Boolean(sponsors.get(agent)?.size)
    if (isAwaited === awaited.has(agent) || cutOff.has(agent.session) || tasks.signal.aborted) return
    awaited[isAwaited ? 'add' : 'delete'](agent)
    onAwaited(agent.session.id, isAwaited)
  }

  function end(agent: Agent, id: string): void {
    const child = ctx.agents.get(id)
    if (!child) return killJob(ctx, agent, id)
    stopped.set(agent, (stopped.get(agent) ?? new Set<string>()).add(id))
    for (const below of workOf(child)) end(child, below)
    cancelTurn(child)
  }

  /** dsh expects a running turn to read what arrives meanwhile. One that was emptied never does. */
  function wakeForMissed(agent: Agent): boolean {
    const [missed] = agent.inbox.nextStep ?? []
    if (!emptied.delete(agent) || !missed) return false
    tasks.run('waking', async () => {
      await Promise.resolve()
      if (agent.status === 'idle' && agent.inbox.remove(missed.id)) agent.followup(missed)
    })
    return true
  }

  ctx.on(
    'agent/status',
    ({ agent, status }) => {
      const known = sponsors.get(agent)
      if (status !== 'idle' || !known || wakeForMissed(agent) || agent.inbox.nextTurn.length > 0) return
      const live = workOf(agent)
      for (const id of known.keys()) if (!live.includes(id)) known.delete(id)
      report(agent)
    },
    { global: true },
  )
  ctx.on(
    'session/event',
    (session, event) => {
      if (event.type === 'turn/end') cutOff[endOf(event.data.reason, '').kind === 'cut-off' ? 'add' : 'delete'](session)
    },
    { global: true },
  )
  // A stopped subagent tells its parent so, which would begin another turn.
  ctx.on(
    'agent/pre-step',
    async ({ agent, messages: claimed = [] }, next) => {
      const silenced = stopped.get(agent)
      const decision = await next()
      if (!silenced || decision.kind !== 'enter') return decision
      const isHeard = (message: UserMessage): boolean => !silenced.has(senderOf(message))
      if (claimed.length === 0 || claimed.some(isHeard))
        return { ...decision, messages: decision.messages.filter(isHeard) }
      emptied.add(agent)
      return { ...decision, messages: [] }
    },
    { global: true, prepend: true },
  )

  return {
    track(sponsorOf) {
      ctx.on(
        'tools/execute',
        async ({ agent }, next) => {
          if (!agent || agent.session.header.origin === 'subagent' || reachOf(ctx, agent) !== 'host') return next()
          const known = sponsors.get(agent) ?? new Map<string, ReadonlySet<IsEntitled>>()
          const before = workOf(agent)
          const asker = sponsorOf(agent.session.id)
          const followed = [...known].flatMap(([id, tests]) => (before.includes(id) ? [] : [...tests]))
          const tests = new Set(asker ? [asker] : followed)
          try {
            return await next()
          } finally {
            for (const id of workOf(agent)) {
              if (before.includes(id) || tests.size === 0) continue
              sponsors.set(agent, (sponsors.get(agent) ?? known).set(id, tests))
              stopped.get(agent)?.delete(id)
            }
          }
        },
        { global: true },
      )
    },

    onAwaited(listener) {
      onAwaited = listener
    },

    endRevoked: () =>
      ctx.agents.list().flatMap((agent) => {
        const known = sponsors.get(agent)
        const revoked = [...(known ?? [])].filter(([, tests]) => ![...tests].every((isEntitled) => isEntitled()))
        if (revoked.length === 0) return []
        const live = workOf(agent)
        for (const [id] of revoked) {
          known?.delete(id)
          if (live.includes(id)) tasks.run('ending background work', () => end(agent, id))
        }
        if (agent.status === 'idle') report(agent)
        return revoked.some(([id]) => !live.includes(id)) ? agent.session.id : []
      }),
  }
}
