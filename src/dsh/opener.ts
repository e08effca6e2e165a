import { SessionLost, type SessionSpec } from '../core/harness.ts'
import { describe, errorCode } from '../core/i18n.ts'
import type { Log } from '../core/log.ts'
import type { Policy } from './policy.ts'
import type { Agent, AgentHandle, Context, ModelChoice, OpenOptions } from './types.ts'

const COMPACTION = '@deepseek-ai/dsh-compaction-basic'

/** Damage, as dsh words it. A full disk, a locked session or a newer format is none of these, and may pass. */
const DAMAGED = /corrupt|failed validation|seq gap/i

export function defaultModel(ctx: Context): ModelChoice | undefined {
  return ctx.get('agentDefaultModel')?.currentSelection()
}

/** Creates and resumes agents. */
export class Opener {
  readonly #ctx: Context
  readonly #policy: Policy
  readonly #log: Log
  #compaction: Promise<unknown> | undefined

  constructor(ctx: Context, policy: Policy, log: Log) {
    this.#ctx = ctx
    this.#policy = policy
    this.#log = log
  }

  open(spec: SessionSpec): Promise<AgentHandle> {
    // Otherwise an agent opened from inside another's tool call would count as that one's child.
    return this.#ctx.agents.withoutInitiator(() => (spec.age === 'new' ? this.#create(spec) : this.#resume(spec)))
  }

  async #create(spec: SessionSpec): Promise<AgentHandle> {
    const preset = spec.reach === 'host' ? await this.#preset() : undefined
    const meta = { cwd: spec.cwd, ...(preset && { agentPreset: preset }) }
    const handle = await this.#ctx.agents.create({ sessionId: spec.id, meta, ...this.#options(spec) })
    try {
      // A session that has a title costs no model call to make one up.
      await this.#ctx.get('sessionTitle')?.rename(handle.agent.session, spec.title)
    } catch (error) {
      this.#log.warn(`session ${spec.id} could not be named`, error)
    }
    return handle
  }

  async #resume(spec: SessionSpec): Promise<AgentHandle> {
    try {
      return await this.#ctx.agents.resume({ resumeSessionId: spec.id, ...this.#options(spec) })
    } catch (error) {
      if (DAMAGED.test(describe(error))) throw new SessionLost('its log is damaged', { cause: error })
      if (!(await this.#isMissing(spec.id))) throw error
      if (spec.age === 'used') throw new SessionLost('its log is gone')
      return this.#create(spec)
    }
  }

  /** Only this one answer may lead to `create`, which would accept a stored id and then fail every turn. */
  async #isMissing(id: string): Promise<boolean> {
    const failure = await this.#ctx
      .get('sessionQuery')
      ?.readSession(id)
      .catch((error: unknown) => error)
    return errorCode(failure) === 'SESSION_QUERY_SESSION_NOT_FOUND'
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
        if (reach === 'host' || !(await this.#addCompaction(agentCtx))) {
          const preset = await this.#preset(agent.session.header.agentPreset)
          if (preset) await this.#ctx.get('agentPresets')?.mount(agentCtx, preset)
        }
        this.#policy.apply(agent, agentCtx)
        if (!agent.model?.select) this.#followDefaultModel(agentCtx)
      },
    }
  }

  /**
   * In the web profile compaction belongs to the preset, which a confined agent is much quicker without.
   * Where dsh's engine cannot be loaded by itself, the caller mounts the preset after all; policy hides the rest.
   */
  async #addCompaction(agentCtx: Context): Promise<boolean> {
    if (this.#ctx.get('compaction')) return true
    this.#compaction ??= (async () => (await this.#ctx.get('loader')?.import(COMPACTION))?.default)().catch(
      () => undefined,
    )
    const engine = await this.#compaction
    if (engine) await agentCtx.isolate('compaction').plugin(engine)
    return Boolean(engine)
  }

  /** `agentOptions` is read once, and on rc.8 without the effort. */
  #followDefaultModel(agentCtx: Context): void {
    agentCtx.on('agent/request', async (_request, next) => {
      const request = await next()
      const wanted = defaultModel(this.#ctx)
      if (!wanted) return request
      const { reasoningEffort: _, ...rest } = request
      return { ...rest, ...wanted }
    })
  }
}
