import type { MediaPort, Picture } from '../../core/ports/media.ts'
import { complete } from '../complete.ts'
import { reachOf } from '../ids.ts'
import { botModel, listModels, modelIn, seesPictures } from '../models.ts'
import type { Agent, Block, Context, ModelChoice, ModelRequest, ModelStream } from '../types.ts'
import type { PortNeeds } from './needs.ts'
import { pictureCopies } from './picture-copies.ts'

/** A tool's result holds blocks of its own. */
type Nested = Block & { readonly content?: readonly Nested[] }

declare module '../types.ts' {
  interface Services {
    attachments: {
      /** Where the local store keeps its files. */
      readonly root?: string
      readonly imageLimits?: Partial<Record<'maxImageBytes' | 'maxImageDimension' | 'maxImagesPerMessage', number>>
      saveImage(image: { data: Uint8Array; mediaType: string }): Promise<unknown>
    }
    dshMeme: {
      search?(search: object): { readonly memes?: readonly { path?: unknown; caption?: unknown; tag?: unknown }[] }
    }
  }
}

/** rc.8's limits. Later releases take more, which would only cost more. */
const LIMITS = { side: 2000, bytes: 3.5 * 2 ** 20, count: 20 }
const MAX_DESCRIPTION_TOKENS = 2000
const UNSEEN: Block = { type: 'text', text: '\n[A picture was here. The present model cannot see it.]' }

const hasPicture = (blocks: readonly Nested[]): boolean =>
  blocks.some(({ type, content }) => type === 'image' || (Array.isArray(content) && hasPicture(content)))

const withoutPictures = (blocks: readonly Nested[]): Nested[] =>
  blocks.map((block) => {
    if (block.type === 'image') return UNSEEN
    return Array.isArray(block.content) ? { ...block, content: withoutPictures(block.content) } : block
  })

async function canSee(ctx: Context, choice: ModelChoice | undefined): Promise<boolean> {
  const info = choice && ctx.get('llm')?.resolveModelInfo(choice.provider, choice.model)
  return seesPictures(await info?.catch(() => undefined))
}

/** On rc.8 one picture in the history fails every request to a model that cannot see. The history itself is kept. */
function hidePicturesFromTextModels(ctx: Context): void {
  async function* adapted(request: ModelRequest, next: () => ModelStream): ModelStream {
    const llm = ctx.get('llm')
    if (!llm || (await canSee(ctx, request))) return yield* next()
    const messages = request.messages.map((message) => ({ ...message, content: withoutPictures(message.content) }))
    yield* llm.stream({ ...request, messages })
  }
  ctx.on(
    'llm/stream',
    (request, next) => {
      const isOurs = request.sessionId && reachOf(ctx, ctx.agents.get(request.sessionId))
      return isOurs && request.messages.some(({ content }) => hasPicture(content)) ? adapted(request, next) : next()
    },
    { global: true },
  )
}

export function mediaPort(needs: PortNeeds): MediaPort {
  const { ctx, config, log } = needs
  hidePicturesFromTextModels(ctx)
  return {
    copies: pictureCopies(needs),
    pictureBounds() {
      const { maxImageBytes = LIMITS.bytes, maxImageDimension = LIMITS.side } =
        ctx.get('attachments')?.imageLimits ?? {}
      return { side: Math.min(LIMITS.side, maxImageDimension), bytes: Math.min(LIMITS.bytes, maxImageBytes) }
    },
    async eyes() {
      const [attachments, own] = [ctx.get('attachments'), botModel(ctx, config)?.provider]
      const choice = (await listModels(ctx)).find((offer) => offer.provider === own && offer.seesPictures)
      if (!attachments || !choice) return undefined
      return async ({ data, mediaType }, text, signal) => {
        const pictures = [{ type: 'image', attachment: await attachments.saveImage({ data, mediaType }) }]
        const request = { system: 'You describe pictures.', text, maxTokens: MAX_DESCRIPTION_TOKENS, signal }
        return (await complete(ctx, request, { choice, pictures })).text.trim()
      }
    },
    memes(search) {
      try {
        return (ctx.get('dshMeme')?.search?.(search).memes ?? []).flatMap(({ path, caption, tag }) =>
          typeof path === 'string' ? { path, caption: String(caption || tag || '') } : [],
        )
      } catch (error) {
        log.warn('dsh-meme could not be searched', error)
        return []
      }
    },
  }
}

/** The content blocks for a prompt's pictures. One that the model cannot be shown is put into words. */
export async function pictureBlocks(ctx: Context, agent: Agent, pictures: readonly Picture[]): Promise<Block[]> {
  if (pictures.length === 0) return []
  const attachments = (await canSee(ctx, modelIn(ctx, agent))) ? ctx.get('attachments') : undefined
  const room = attachments?.imageLimits?.maxImagesPerMessage ?? LIMITS.count
  const blocks = pictures.map(async ({ data, mediaType, label, describe }, index) => {
    const attachment = index < room && (await attachments?.saveImage({ data, mediaType }).catch(() => undefined))
    return attachment
      ? [
          { type: 'text', text: `\n\n${label}` },
          { type: 'image', attachment },
        ]
      : [{ type: 'text', text: `\n\n${label}\n${await describe()}` }]
  })
  return (await Promise.all(blocks)).flat()
}
