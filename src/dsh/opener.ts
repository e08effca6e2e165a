import { realpath } from 'node:fs/promises'
import type { Config } from '../core/config/config.ts'
import { SessionLost, type SessionSpec } from '../core/harness.ts'
import { describe, errorCode } from '../core/i18n.ts'
import type { Log } from '../core/log.ts'
import { defaultModel } from './models.ts'
import type { Policy } from './policy.ts'
import type { Agent, AgentHandle, Context, OpenOptions, Services, Session, SessionEvent } from './types.ts'

const COMPACTION = '@deepseek-ai/dsh-compaction-basic'

/** Damage, as dsh words it. A full disk, a locked session or a newer format is none of these, and may pass. */
const DAMAGED = /corrupt|failed validation|seq gap/i

/** The web UI may have changed it after the session was made. */
function presetOf(session: Session): string | undefined {
  const events = 'events' in session ? (session.events as readonly SessionEvent[]) : []
  return (
    events.findLast((event) => event.type === 'agent-preset/selected')?.data.agentPreset ?? session.header.agentPreset
  )
}

/** Whether dsh says that it has no such session. No other failure to read one counts. */
export async function isMissing(ctx: Context, sessionId: string): Promise<boolean> {
  const failure = await ctx
    .get('sessionQuery')
    ?.readSession(sessionId)
    .catch((error: unknown) => error)
  return errorCode(failure) === 'SESSION_QUERY_SESSION_NOT_FOUND'
}

/** Creates and resumes agents. */
export class Opener {
  readonly #ctx: Context
  readonly #policy: Policy
  readonly #log: Log
  readonly #config: Config
  /** Where a confined agent's own engine lives. */
  readonly #compactors = new WeakMap<Agent, Context>()
  #compaction: Promise<unknown> | undefined

  constructor(ctx: Context, policy: Policy, log: Log, config: Config) {
    this.#config = config
    this.#ctx = ctx
    this.#policy = policy
    this.#log = log
  }

  open(spec: SessionSpec): Promise<AgentHandle> {
    // Otherwise an agent opened from inside another's tool call would count as that one's child.
    return this.#ctx.agents.withoutInitiator(() => (spec.age === 'new' ? this.#create(spec) : this.#resume(spec)))
  }

  async #create(spec: SessionSpec): Promise<AgentHandle> {
    const preset = spec.reach === 'host' ? await this.#preset(this.#config.settings.agents.preset) : undefined
    const meta = { cwd: spec.cwd, ...(preset && { agentPreset: preset }) }
    const handle = await this.#ctx.agents.create({ sessionId: spec.id, meta, ...this.#options(spec) })
    try {
      // A session that has a title costs no model call to make one up.
      await this.#ctx.get('sessionTitle')?.rename(handle.agent.session, spec.title)
      if (spec.reach === 'host') await this.#attach(spec)
    } catch (error) {
      this.#log.warn(`session ${spec.id} could not be named or listed`, error)
    }
    return handle
  }

  /** Lists a session under its workspace in the web UI, if its folder is one. */
  async #attach({ id, cwd }: SessionSpec): Promise<void> {
    const folder = await realpath(cwd)
    await this.#ctx
      .get('workspaceRegistry')
      ?.list()
      .find(({ path }) => path === folder)
      ?.attachSession(id)
  }

  async #resume(spec: SessionSpec): Promise<AgentHandle> {
    try {
      return await this.#ctx.agents.resume({ resumeSessionId: spec.id, ...this.#options(spec) })
    } catch (error) {
      if (DAMAGED.test(describe(error))) throw new SessionLost('its log is damaged', { cause: error })
      // `create` would accept a stored id, and then fail every turn.
      if (!(await isMissing(this.#ctx, spec.id))) throw error
      if (spec.age === 'used') throw new SessionLost('its log is gone')
      return this.#create(spec)
    }
  }

  /** The wanted preset, else dsh's default, else `standard`. Nothing in a profile without presets. */
  async #preset(wanted?: string): Promise<string | undefined> {
    const presets = this.#ctx.get('agentPresets')
    const preset = await presets
      ?.resolve(wanted)
      .catch(() => presets.resolve())
      .catch(() => presets.resolve('standard'))
    return preset?.id
  }

  #options({ reach }: SessionSpec): OpenOptions {
    return {
      agentOptions: defaultModel(this.#ctx) ?? {},
      setup: async (agentCtx, given) => {
        const agent = (given ?? agentCtx.agent) as Agent
        if (reach === 'host' || !(await this.#addCompaction(agent, agentCtx))) {
          const preset = await this.#preset(presetOf(agent.session))
          if (preset) await this.#ctx.get('agentPresets')?.mount(agentCtx, preset)
        }
        this.#policy.apply(agent, agentCtx)
      },
    }
  }

  /**
   * In the web profile compaction belongs to the preset, which a confined agent is much quicker without.
   * Where dsh's engine cannot be loaded by itself, the caller mounts the preset after all; policy hides the rest.
   */
  async #addCompaction(agent: Agent, agentCtx: Context): Promise<boolean> {
    if (this.#ctx.get('compaction')) return true
    this.#compaction ??= (async () => (await this.#ctx.get('loader')?.import(COMPACTION))?.default)().catch(
      () => undefined,
    )
    const engine = await this.#compaction
    if (!engine) return false
    const scope = agentCtx.isolate('compaction')
    await scope.plugin(engine)
    this.#compactors.set(agent, scope)
    return true
  }

  compactionOf(agent: Agent): Services['compaction'] | undefined {
    return (
      this.#compactors.get(agent)?.get('compaction') ??
      this.#ctx.get('agentPresets')?.serviceFor?.(agent, 'compaction') ??
      this.#ctx.get('compaction')
    )
  }
}
