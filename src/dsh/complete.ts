import { randomUUID } from 'node:crypto'
import type { Completion, CompletionRequest } from '../core/harness.ts'
import { RELAYED } from './ids.ts'
import { defaultModel, effortsOf, usageOf } from './models.ts'
import type { Block, Context, ModelChoice } from './types.ts'

/** One model call outside any session, with no reasoning where the model can do without. */
export async function complete(
  ctx: Context,
  { system, text, maxTokens, signal }: CompletionRequest,
  { choice = defaultModel(ctx), pictures = [] }: { choice?: ModelChoice; pictures?: readonly Block[] } = {},
): Promise<Completion> {
  const llm = ctx.get('llm')
  if (!llm || !choice) throw new Error('dsh has no model')
  const { provider, model } = choice
  const canSkip = effortsOf(await llm.resolveModelInfo(provider, model)).includes('off')
  const messages = [
    { id: randomUUID(), role: 'user', content: [...pictures, { type: 'text', text }], source: { kind: RELAYED } },
  ] as const
  const result = { text: '', usage: { input: 0, output: 0, cached: 0 } }
  for await (const chunk of llm.stream({
    provider,
    model,
    system,
    messages,
    maxTokens,
    signal,
    ...(canSkip && { reasoningEffort: 'off' }),
  })) {
    if (chunk.type === 'text-delta') result.text += chunk.text ?? ''
    if (chunk.usage) result.usage = usageOf(chunk.usage)
    // A failure does not throw.
    if (chunk.reason?.failure) throw new Error(`the model failed: ${chunk.reason.failure.code}`)
  }
  return result
}
