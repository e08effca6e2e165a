import { randomUUID } from 'node:crypto'
import type { Reach } from '../core/store/tables.ts'
import type { Agent, Context } from './types.ts'

/**
 * A session's id says whose it is and what it may reach. So confinement needs no look-up, and holds even in a
 * process that cannot open our database. The id is sent to the model's provider, so it names nobody.
 */
export function newSessionId(reach: Reach): string {
  return `parley-${reach}-${randomUUID()}`
}

export function ownReach(sessionId: string): Reach | undefined {
  if (!sessionId.startsWith('parley-')) return undefined
  const reach = /^parley-([a-z]+)-[\da-f-]{36}$/.exec(sessionId)?.[1]
  return (reach && (reach === 'host' ? reach : 'chat')) || undefined
}

/** A subagent has the reach of the session that it descends from. */
export function reachOf(ctx: Context, agent: Agent | undefined): Reach | undefined {
  if (!agent) return undefined
  const { id, header } = agent.session
  const parent = header.origin === 'subagent' ? header.parentSession : undefined
  return ownReach(id) ?? (parent === undefined ? undefined : (ownReach(parent) ?? reachOf(ctx, ctx.agents.get(parent))))
}

/**
 * dsh obeys `user` text: it expands references to other sessions and skills in it, and 0.2 takes it as consent.
 * Only an owner's words get that kind.
 */
export const RELAYED = 'plugin:dsh-parley'
