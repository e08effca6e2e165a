import { randomUUID } from 'node:crypto'
import { sleep } from '../core/clock.ts'
import type { Config } from '../core/config/config.ts'
import type { Harness, ToolDefinition } from '../core/harness.ts'
import { errorCode } from '../core/i18n.ts'
import type { Log } from '../core/log.ts'
import { onceThereIsRoom } from '../core/room.ts'
import type { Tasks } from '../core/tasks.ts'
import { routeApprovals } from './approvals.ts'
import { complete } from './complete.ts'
import { createDesk } from './desk.ts'
import { pastTurnOf } from './endings.ts'
import { cancelTurn, Feed } from './feed.ts'
import { newSessionId, RELAYED } from './ids.ts'
import { credential } from './keys.ts'
import { meterUsage } from './metering.ts'
import { botModel, useModel } from './models.ts'
import { Opener } from './opener.ts'
import type { Policy } from './policy.ts'
import { Pool } from './pool.ts'
import { createPorts } from './ports/index.ts'
import { pictureBlocks } from './ports/media.ts'
import { routeQuestions } from './questions.ts'
import { saveSession } from './saving.ts'
import type { Agent, Context, ModelChoice, Services, UserMessage } from './types.ts'
import { sealedShell } from './walls/shell.ts'
import type { Walls } from './walls/walls.ts'

/** The two names that 0.2 releases give to the refusal of an agent that is being disposed. */
const CLOSING = new Set<unknown>(['AGENT_CLOSED', 'AGENT_INPUT_CLOSED'])
const OPTIONAL_SERVICES: (keyof Services)[] = ['agentPresets', 'sessionQuery', 'sessionTitle', 'credentials', 'jobs']

export interface Needs {
  readonly config: Config
  readonly log: Log
  readonly tasks: Tasks
}

export function createHarness(
  ctx: Context,
  policy: Policy,
  walls: Walls,
  { config, log, tasks }: Needs,
): Harness & { close(): Promise<void> } {
  const feed = new Feed(ctx, tasks)
  const opener = new Opener(ctx, policy, log, config)
  const pool = new Pool(ctx, opener, tasks, config)
  /** By session, how to add words to the chat's running turn. */
  const steering = new Map<string, (text: string) => boolean>()
  /** What can only be seen on an agent, once there has been one. */
  const seen: Record<string, string> = {}

  async function prepare(agent: Agent, model: ModelChoice | undefined): Promise<void> {
    policy.apply(agent)
    seen.modelSelection = agent.model?.select ? 'agent.model' : 'agent/request'
    seen.sessionEvents = 'events' in agent.session ? 'present' : 'absent'
    await useModel({ ctx, config, feed }, agent, model)
  }

  return {
    ...createPorts({ ctx, policy, pool, walls, config, log, tasks }),
    desk: createDesk(ctx, { config, feed, pool, opener }),
    newSessionId,
    complete: (request) => complete(ctx, request),
    provide: (name, service) => void ctx.provide(name, service),

    async run(spec, { id, text, pictures }, watch, signal) {
      const source = { kind: spec.reach === 'host' ? 'user' : RELAYED }
      const turn = async (agent: Agent): ReturnType<Harness['run']> => {
        await prepare(agent, spec.model)
        const content = [{ type: 'text', text }, ...(await pictureBlocks(ctx, agent, pictures))]
        const message: UserMessage = { id, role: 'user', content, source }
        if (tasks.signal.aborted) return { kind: 'cut-off' }
        if (signal.aborted) return { kind: 'cancelled' }
        const added: string[] = []
        steering.set(spec.id, (words) => {
          if (feed.originOf(agent) !== 'chat') return false
          const extra = { ...message, id: `parley-${randomUUID()}`, content: [{ type: 'text', text: words }] }
          added.push(extra.id)
          agent.steer(extra)
          return true
        })
        const end = await feed.run(agent, message, watch, signal).finally(() => steering.delete(spec.id))
        // Words that a stopped turn never read would otherwise slip into the next.
        if (end.kind !== 'cut-off') for (const extra of added) agent.inbox.remove(extra)
        // A turn that a full disk cut off cannot go on before there is room.
        if (end.kind === 'cut-off') await onceThereIsRoom(tasks, () => saveSession(ctx, agent.session)).catch(() => {})
        return end
      }
      try {
        return await pool.use(spec, turn)
      } catch (error) {
        if (!CLOSING.has(errorCode(error))) throw error
        await sleep(tasks.clock, 100, tasks.signal)
        return pool.use({ ...spec, age: 'unused' }, turn)
      }
    },

    async save(sessionId) {
      const session = ctx.sessions.get(sessionId)
      if (session) await saveSession(ctx, session)
    },

    // With the agent open, dsh reads the log from memory. Otherwise it would first list every stored session.
    lookUp: (spec, promptId) =>
      pool.use(spec, async (agent) => {
        agent.inbox.remove(promptId)
        const query = ctx.get('sessionQuery')
        if (!query) return { kind: 'cut-off', hadEffects: true }
        return pastTurnOf((await query.readSession(spec.id)).events, promptId, (tool) => policy.isRepeatable(tool))
      }),

    steer: (sessionId, text) => steering.get(sessionId)?.(text) ?? false,

    interrupt(sessionId) {
      const agent = ctx.agents.get(sessionId)
      if (!agent || !feed.isFollowUp(agent)) return false
      cancelTurn(agent)
      return true
    },

    onFollowUp(listener) {
      feed.onFollowUp = listener
    },
    addTool: (tool) => policy.addTool(tool as ToolDefinition),
    consult(consultant) {
      routeApprovals(ctx, feed, walls, consultant)
      routeQuestions(ctx, feed, consultant)
    },
    meter: (meter) => meterUsage(ctx, feed, tasks, meter),
    guard(territory) {
      walls.territory = territory
    },
    mayRead(sessionId, path) {
      const agent = ctx.agents.get(sessionId)
      return agent !== undefined && walls.mayRead(agent, path)
    },
    sealedShell: () => sealedShell(ctx, walls),
    credential: (name) => credential(ctx, name),
    model: () => botModel(ctx, config)?.model ?? '?',
    diagnose: () => ({
      agents: pool.size,
      probes: {
        ...Object.fromEntries(OPTIONAL_SERVICES.map((name) => [name, ctx.get(name) ? 'present' : 'absent'])),
        questions: ctx.get('userQuestions')?.registerProvider ? 'tools/execute' : 'user-questions/request',
        ...seen,
      },
    }),
    close: () => pool.close(),
  }
}
