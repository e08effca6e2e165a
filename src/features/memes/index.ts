import { basename } from 'node:path'
import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { extrasOf } from '../../core/inbox/messages.ts'
import { fitPicture, PNG_OR_JPEG } from '../../core/media/pictures.ts'
import type { Meme } from '../../core/ports/media.ts'
import { State } from '../../core/store/state.ts'
import { Library } from './library.ts'
import { wishesIn, withoutMarkers } from './markers.ts'
import type { MemesSampleInput, MemesSampleOutput } from './methods.ts'
import { section } from './settings.ts'

/** For an answer that was nothing but a marker that led nowhere. It reads the same in every language. */
const STAND_IN = '🙂'
const PREVIEW = { side: 160, bytes: 50_000, types: PNG_OR_JPEG }

function previewOf({ path }: Meme): Promise<string | null> {
  return fitPicture(path, PREVIEW).then(
    ({ data, mediaType }) => `data:${mediaType};base64,${Buffer.from(data).toString('base64')}`,
    () => null,
  )
}

/** Offers the agent a few pictures on each turn, and sends those that its answer asks for. */
export const memes: Feature = {
  settings: [section],
  start(bot) {
    const { config, notes, conversations, events, outbox, tasks, log, methods } = bot
    const library = new Library(bot)
    /** By session, until its turn ends: the numbers must hold through a restart of the request, or of the bot. */
    const offered = new State(bot.store, 'memes')
    conversations.hide(withoutMarkers)

    notes.add(async ({ session, messages }) => {
      const { enabled, sample: count, perReply } = config.section(section)
      if (!enabled || messages[0]?.origin) return undefined
      const sample = offered.get<Meme[]>(session.dsh_id) ?? (await library.sample(count))
      if (sample.length === 0) return undefined
      offered.set(session.dsh_id, sample)
      const list = sample.map(({ caption }, index) => `#${index + 1} ${caption}`).join('; ')
      return `[Memes for this reply only. When one really fits, write [[meme:#N]], with or without text, at most ${perReply}: ${list}]`
    })

    events.on('ended', ({ chat, session, messages, answer }) => {
      const sample = offered.get<Meme[]>(session.dsh_id)
      if (sample) offered.delete(session.dsh_id)
      const wishes = wishesIn(answer)
      if (wishes.length === 0 || messages[0]?.origin) return
      const asked = messages.some((message) => !extrasOf(message).unasked)
      const options = { purpose: asked ? 'reply' : 'unasked', messageId: messages.at(-1)?.id } as const
      const paths = new Set(wishes.flatMap((wish) => (sample && library.find(wish, sample)?.path) || []))
      const post = (path: string): Promise<unknown> =>
        outbox.postFile(chat, { path, name: basename(path) }, options).then(
          () => true,
          (error: unknown) => log.warn('a meme could not be sent', error),
        )
      const send = async (): Promise<void> => {
        const sent = await Promise.all([...paths].slice(0, config.section(section).perReply).map(post))
        if (!sent.includes(true) && asked && !conversations.visible(answer).trim()) outbox.post(chat, STAND_IN, options)
      }
      // A turn whose end cannot be stored is ended again.
      bot.store.afterCommit(() => tasks.run('sending memes', send))
    })

    const input: z.ZodType<MemesSampleInput> = z.object({ count: z.int().min(0).max(24).optional() }).prefault({})
    methods.add('memes.sample', input, async ({ count = 6 }): Promise<MemesSampleOutput> => {
      const shown = (await library.sample(count)).map(async (meme) => ({
        caption: meme.caption,
        preview: await previewOf(meme),
      }))
      return { total: (await library.all()).length, memes: await Promise.all(shown) }
    })
  },
}
