import { randomUUID } from 'node:crypto'
import { type Reach, reaches } from '../core/store/tables.ts'
import type { Agent, Context, Session } from './types.ts'

/**
 * A session's id says whose it is and what it may reach. So confinement needs no look-up, and holds even in a
 * process that cannot open our database. The id is sent to the model's provider, so it names nobody.
 */
export function newSessionId(reach: Reach): string {
  return `parley-${reach}-${randomUUID()}`
}

export function ownReach(sessionId: string): Reach | undefined {
  if (!sessionId.startsWith('parley-')) return undefined
  const named = /^parley-([a-z]+)-[\da-f-]{36}$/.exec(sessionId)?.[1]
  return named === undefined ? undefined : (reaches.find((reach) => reach === named) ?? 'chat')
}

/** The session that a subagent works for. A fork names a parent too, but is no subagent. */
export function parentOf({ header }: Pick<Session, 'header'>): string | undefined {
  return header.origin === 'subagent' ? header.parentSession : undefined
}

/** The agent that a subagent descends from, as far up as they are alive. */
export function rootOf(ctx: Context, agent: Agent): Agent {
  const parent = ctx.agents.get(parentOf(agent.session) ?? '')
  return parent ? rootOf(ctx, parent) : agent
}

/** The same by id. A session with no live agent is its own root. */
export function rootIdOf(ctx: Context, sessionId: string): string {
  const agent = ctx.agents.get(sessionId)
  return agent ? rootOf(ctx, agent).session.id : sessionId
}

/** Sessions that are not ours, for as long as a chat's turn runs in them, and the subagents that such a turn starts. */
export const lent = new WeakSet<Session>()

/** A subagent has the reach of the session that it descends from. Nothing for sessions that are not ours. */
export function reachOf(ctx: Context, agent: Agent | undefined): Reach | undefined {
  const root = agent && rootOf(ctx, agent)
  if (!root) return undefined
  return (
    ownReach(root.session.id) ??
    ownReach(parentOf(root.session) ?? '') ??
    (lent.has(agent.session) ? 'host' : undefined)
  )
}

export function isConfined(reach: Reach | undefined): boolean {
  return reach !== undefined && reach !== 'host'
}

/**
 * dsh obeys `user` text: it expands references to other sessions and skills in it, and 0.2 takes it as consent.
 * Only words at `host` reach get that kind.
 */
export const RELAYED = 'plugin:dsh-parley'
