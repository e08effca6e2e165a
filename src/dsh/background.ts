import type { Agent, Context } from './types.ts'

const FINISHED = new Set(['completed', 'killed', 'failed'])

/** Whether a job or a subagent is still running for `agent`, and will wake it. */
export function hasBackgroundWork(ctx: Context, agent: Agent): boolean {
  const { session } = agent
  // The release that dropped `session.events` also made `jobs.list` take an id.
  const jobs = ctx.get('jobs')?.list('events' in session ? agent : session.id) ?? []
  if (jobs.some(({ status }) => !FINISHED.has(status))) return true
  // `subagents.listChildren` would read every stored session's header. A running child is a live agent.
  const children = ctx.agents
    .list()
    .filter(({ session: { header } }) => header.origin === 'subagent' && header.parentSession === session.id)
  return children.some((child) => child.status === 'running' || hasBackgroundWork(ctx, child))
}
