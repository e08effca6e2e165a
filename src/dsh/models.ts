import { isDeepStrictEqual } from 'node:util'
import type { Config } from '../core/config/config.ts'
import type { ModelOffer } from '../core/desk.ts'
import type { Usage } from '../core/harness.ts'
import type { Feed } from './feed.ts'
import { ownReach } from './ids.ts'
import type { Agent, Context, ModelChoice, ModelInfo, TokenUsage } from './types.ts'

const chosen = new WeakMap<Agent, () => ModelChoice | undefined>()

export function defaultModel(ctx: Context): ModelChoice | undefined {
  return ctx.get('agentDefaultModel')?.currentSelection()
}

export function botModel(ctx: Context, config: Config): ModelChoice | undefined {
  const fallback = defaultModel(ctx)
  const { provider = fallback?.provider, model, effort } = config.settings.agents
  return provider && model ? { provider, model, ...(effort && { reasoningEffort: effort }) } : fallback
}

/** The model that the chat's turn in `agent` is about to use. */
export function modelIn(ctx: Context, agent: Agent): ModelChoice | undefined {
  return chosen.get(agent)?.() ?? agent.model?.current?.() ?? defaultModel(ctx)
}

/** Sets the model of a chat's turns, and never dsh's default. A session that is not ours keeps its own until one is chosen. */
export async function useModel(
  { ctx, config, feed }: { ctx: Context; config: Config; feed: Feed },
  agent: Agent,
  choice: ModelChoice | undefined,
): Promise<void> {
  const isHooked = chosen.has(agent)
  const isOurs = ownReach(agent.session.id) !== undefined
  chosen.set(agent, () => choice ?? (isOurs ? botModel(ctx, config) : agent.session.requestHeader?.()?.config))
  if (agent.model?.select) {
    // On 0.2 a resumed agent keeps its recorded model, whatever `agentOptions` says.
    const wanted = choice ?? (isOurs ? botModel(ctx, config) : undefined)
    if (wanted && !isDeepStrictEqual(agent.model.current?.(), wanted)) await agent.model.select(wanted)
  } else if (!isHooked) {
    // `agentOptions` is read once, and on rc.8 without the effort. This goes first, or the web UI's choice would win.
    agent.ctx.on(
      'agent/request',
      async (_request, next) => {
        const request = await next()
        const wanted = feed.concernsChat(agent) && chosen.get(agent)?.()
        if (!wanted) return request
        const { reasoningEffort: _, ...rest } = request
        const { provider, model, reasoningEffort } = wanted
        return { ...rest, provider, model, ...(reasoningEffort && { reasoningEffort }) }
      },
      { prepend: true },
    )
  }
}

export function effortsOf({ reasoning }: ModelInfo): string[] {
  return (reasoning?.efforts ?? []).map((effort) => (typeof effort === 'string' ? effort : effort.id))
}

export const seesPictures = (info: ModelInfo | undefined): boolean => info?.inputModalities?.includes('image') ?? false

export function usageOf({ inputTokens, outputTokens, cacheReadTokens }: TokenUsage): Usage {
  return { input: inputTokens ?? 0, output: outputTokens ?? 0, cached: cacheReadTokens ?? 0 }
}

/** A provider that cannot list its models is left out. */
export async function listModels(ctx: Context): Promise<ModelOffer[]> {
  const llm = ctx.get('llm')
  if (!llm) return []
  const describe = async (provider: string, model: string): Promise<ModelOffer> => {
    const info = await llm.resolveModelInfo(provider, model)
    return { provider, model, efforts: effortsOf(info), seesPictures: seesPictures(info) }
  }
  const lists = await Promise.allSettled(
    llm
      .listProviders()
      .map(async ({ id }) => Promise.all((await llm.listModels(id)).map((model) => describe(id, model.id)))),
  )
  return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []))
}
