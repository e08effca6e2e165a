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

function parentOf({ session: { header } }: Agent): string | undefined {
  return header.origin === 'subagent' ? header.parentSession : undefined
}

/** The agent that a subagent descends from, as far up as they are alive. */
export function rootOf(ctx: Context, agent: Agent): Agent {
  const parent = ctx.agents.get(parentOf(agent) ?? '')
  return parent ? rootOf(ctx, parent) : agent
}

/** Sessions that are not ours, for as long as a chat's turn runs in them, and the subagents that such a turn starts. */
export const lent = new WeakSet<Session>()

/** A subagent has the reach of the session that it descends from. Nothing for sessions that are not ours. */
export function reachOf(ctx: Context, agent: Agent | undefined): Reach | undefined {
  const root = agent && rootOf(ctx, agent)
  if (!root) return undefined
  return ownReach(root.session.id) ?? ownReach(parentOf(root) ?? '') ?? (lent.has(agent.session) ? 'host' : undefined)
}

export function isConfined(reach: Reach | undefined): boolean {
  return reach !== undefined && reach !== 'host'
}

/**
 * dsh obeys `user` text: it expands references to other sessions and skills in it, and 0.2 takes it as consent.
 * Only words at `host` reach get that kind.
 */
export const RELAYED = 'plugin:dsh-parley'
