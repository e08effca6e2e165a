import { parentOf } from './ids.ts'
import type { Agent, Context } from './types.ts'

const FINISHED = new Set(['completed', 'killed', 'failed'])

/** The release that dropped `session.events` also made the jobs service take an id. */
const ownerOf = (agent: Agent): Agent | string => ('events' in agent.session ? agent : agent.session.id)

/** The ids of the jobs that are running for `agent`. */
export function jobsOf(ctx: Context, agent: Agent): string[] {
  const jobs = ctx.get('jobs')?.list(ownerOf(agent)) ?? []
  return jobs.filter(({ status }) => !FINISHED.has(status)).map(({ id }) => id)
}

/** A job that is killed wakes nobody. */
export function killJob(ctx: Context, agent: Agent, id: string): void {
  ctx.get('jobs')?.kill?.(id, ownerOf(agent))
}

/** The subagents of `agent` that are at work, or waiting for work of their own. */
export function childrenOf(ctx: Context, { session }: Agent): Agent[] {
  // `subagents.listChildren` would read every stored session's header. A running child is a live agent.
  return ctx.agents
    .list()
    .filter((agent) => parentOf(agent.session) === session.id)
    .filter((child) => child.status === 'running' || hasBackgroundWork(ctx, child))
}

/** Whether a job or a subagent is still running for `agent`, and will wake it. */
export function hasBackgroundWork(ctx: Context, agent: Agent): boolean {
  return jobsOf(ctx, agent).length > 0 || childrenOf(ctx, agent).length > 0
}
