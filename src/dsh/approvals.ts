import { resolve } from 'node:path'
import { isRecord } from '../core/config/validate.ts'
import type { ApprovalRequest, Consultant } from '../core/harness.ts'
import type { Feed } from './feed.ts'
import { reachOf, rootOf } from './ids.ts'
import type { Agent, Context, Verdict } from './types.ts'
import type { Walls } from './walls/walls.ts'

const SHELLS = new Set(['bash', 'pwsh', 'parley_shell'])
/** They run the model's own code inside dsh's process, which dsh itself says is no sandbox. */
const IN_PROCESS = new Set(['workflow', 'run_code'])
/** Shown as the reason, or not worth a line. */
const UNSHOWN = new Set(['command', 'description', 'justification', 'timeoutMs'])

/** The command as it will run, then whatever else changes what it does. */
function detailOf(args: unknown): string {
  if (!isRecord(args) || typeof args.command !== 'string') return JSON.stringify(args, null, 2) ?? ''
  const rest = Object.entries(args).filter(([key]) => !UNSHOWN.has(key))
  return [args.command, ...rest.map(([key, value]) => `# ${key}: ${JSON.stringify(value)}`)].join('\n')
}

/** Brings the approvals of a chat's turn to that chat, and asks for those that dsh does not. */
export function routeApprovals(ctx: Context, feed: Feed, walls: Walls, consultant: Consultant): void {
  /** Calls between their check and their result, and whether the approval that each needs is one of ours. */
  const calls = new WeakMap<Agent, Map<string, { args: unknown; staysInside: boolean }>>()

  ctx.on(
    'tools/pre-execute',
    async (exec, next) => {
      const { agent, name: tool, callId, signal } = exec
      const reach = reachOf(ctx, agent)
      const decision = await next()
      if (!agent || !(reach || feed.isWatched(agent)) || decision.kind === 'deny') return decision
      const call = { args: exec.arguments, staysInside: false }
      calls.set(agent, (calls.get(agent) ?? new Map()).set(callId, call))
      if (!reach) return decision
      const root = rootOf(ctx, agent)
      const args = isRecord(exec.arguments) ? exec.arguments : {}
      // dsh asks by itself about leaving the sandbox. With full access it asks nothing, and would refuse ours unseen.
      const askedAnyway =
        decision.kind !== 'allow' || (tool !== 'parley_shell' && args.sandbox_permissions && args.justification)
      if (
        askedAnyway ||
        (reach === 'host' && walls.hasFullAccess(agent)) ||
        (agent === root && !feed.concernsChat(agent))
      )
        return decision
      if ((tool === 'parley_shell') !== (reach === 'sandbox') || reach === 'chat') return decision

      const cwd = resolve(agent.session.header.cwd ?? '', typeof args.workdir === 'string' ? args.workdir : '')
      const command = SHELLS.has(tool) ? { text: String(args.command), cwd, isBash: tool !== 'pwsh' } : undefined
      const reason = (command || IN_PROCESS.has(tool)) && (await consultant.concern(root.session.id, command))
      if (!reason) return decision
      call.staysInside = command !== undefined
      if (agent === root && reach === 'host') return { kind: 'ask', reason }
      // dsh rejects whatever a subagent asks for, so its requests are put to the chat directly.
      const request = { tool, detail: detailOf(args), reason, needsOwner: !call.staysInside }
      return (await consultant.approve(root.session.id, request, signal))
        ? decision
        : { kind: 'deny', reason: 'The user rejected this.' }
    },
    { global: true },
  )
  ctx.on('tools/result', ({ agent, callId }) => void (agent && calls.get(agent)?.delete(callId)), { global: true })

  ctx.on(
    'approval/request',
    async (request, next) => {
      const { agent, toolName: tool, callId = '', reason } = request
      const mirrored = feed.isWatched(agent)
      if (!mirrored && !feed.concernsChat(agent)) return next()
      const call = calls.get(agent)?.get(callId)
      const asked: ApprovalRequest = {
        tool,
        detail: detailOf(call?.args),
        reason,
        needsOwner: !call?.staysInside,
        mirrored,
      }
      // The web UI shows it too. Whichever answers first, aborting takes it off the other.
      const settled = new AbortController()
      const cancelled = request.signal
      const signal = cancelled ? AbortSignal.any([cancelled, settled.signal]) : settled.signal
      Reflect.set(request, 'signal', signal)
      const inChat = consultant.approve(agent.session.id, asked, signal).then((allowed): Verdict | Promise<Verdict> => {
        if (allowed === undefined && mirrored) return desk
        return allowed ? 'allowed-once' : cancelled?.aborted ? 'cancelled' : 'rejected'
      })
      const desk = next()
      const atDesk = desk.then(
        (verdict) => (verdict === 'allowed-once' || verdict === 'rejected' ? verdict : inChat),
        () => inChat,
      )
      return Promise.race([inChat, atDesk]).finally(() => settled.abort())
    },
    { global: true, prepend: true },
  )
}
