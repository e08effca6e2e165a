import { stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { Refusal } from '../../core/folders.ts'
import { Problem } from '../../core/i18n.ts'
import { extrasOf } from '../../core/inbox/messages.ts'
import { kindOf, sniff } from '../../core/media/sniff.ts'
import type { PostOptions } from '../../core/outbox/outbox.ts'
import { type Chat, type Reach, reaches } from '../../core/store/tables.ts'
import { listenerOf } from '../../core/targets.ts'
import { Quota } from './quota.ts'
import type { Services } from './services.ts'
import { type Storage, save } from './storage.ts'

const MAX_MADE_BYTES = 30 * 2 ** 20

/** Whom a tool call is for. */
function callerOf(bot: Bot, session: string): { chat: Chat; reach: Reach; quota: Quota; options: PostOptions } {
  const [chat, own] = [listenerOf(bot, session), bot.chats.byDshId(session)]
  if (!chat || !own) throw new Refusal('This conversation has no chat.')
  const last = bot.conversations.messagesIn(session).at(-1)
  const purpose = last && (last.origin || extrasOf(last).unasked) ? 'unasked' : 'reply'
  const payer = last ? last.contact_id : chat.kind === 'direct' ? chat.contact_id : null
  return { chat, reach: own.reach, quota: new Quota(bot, chat, payer), options: { purpose, messageId: last?.id } }
}

export function addTools(bot: Bot, services: Services, storage: Storage): void {
  const { harness, folders, outbox, log, conversations, chats } = bot
  /** The detail of a failure may name the owner's paths and hosts. */
  const reasonFor = (error: unknown): string => {
    if (error instanceof Problem) return error.message
    log.warn('a media service failed', error)
    return 'The service failed.'
  }

  harness.addTool({
    name: 'parley_send',
    description: 'Send a picture, video, audio or any file to this chat.',
    parameters: z.object({ path: z.string() }),
    reaches,
    repeatable: false,
    async run({ path }, { session }) {
      const { chat, quota, options } = callerOf(bot, session)
      await folders.read(session, path, async (file) => {
        const { size } = await stat(file)
        quota.check('memberBytes', size)
        await outbox.postFile(chat, { path: file, name: basename(path) }, options)
        quota.add('memberBytes', size)
      })
      return 'It is on its way.'
    },
  })

  harness.addTool({
    name: 'parley_draw',
    description: 'Generate a picture and send it to this chat.',
    parameters: z.object({ prompt: z.string().min(1) }),
    reaches,
    repeatable: false,
    offered: () => Boolean(services.of('drawing')),
    run: ({ prompt }, { session, signal }) => {
      const { chat, reach, quota, options } = callerOf(bot, session)
      return storage
        .withScratch(async (folder) => {
          const path = join(folder, 'picture')
          quota.spend('memberCalls')
          await services.draw(prompt, (bytes) => save(bytes, path, MAX_MADE_BYTES), signal)
          const { mediaType, extension } = await sniff(path)
          if (kindOf(mediaType) !== 'picture') throw new Error('media.drawing gave no picture')
          const name = `picture.${extension}`
          await outbox.postFile(chat, { path, name }, options)
          const about = { reach, message_id: null, position: null, media_type: mediaType }
          const kept = await storage.keep(chat, path, name, about).catch(() => undefined)
          if (!kept) return 'It is on its way.'
          return `It is on its way, and saved as ${reach === 'host' ? join(chats.folderOf(chat, reach), kept.path) : kept.path}.`
        })
        .catch((error: unknown) => Promise.reject(new Refusal(`No picture was made. ${reasonFor(error)}`)))
    },
  })

  harness.addTool({
    name: 'parley_speak',
    description: 'Say something aloud in this chat, as audio.',
    parameters: z.object({ text: z.string().min(1).max(2000) }),
    reaches,
    repeatable: false,
    offered: () => Boolean(services.of('speech')),
    run: ({ text }, { session, signal }) => {
      const { chat, quota, options } = callerOf(bot, session)
      return storage
        .withScratch(async (folder) => {
          const path = join(folder, 'speech')
          quota.spend('memberCalls')
          await services.speak(text, (bytes) => save(bytes, path, MAX_MADE_BYTES), signal)
          const { mediaType, extension } = await sniff(path)
          if (kindOf(mediaType) !== 'audio') throw new Error('media.speech gave no audio')
          await outbox.postFile(chat, { path, name: `voice.${extension}`, spoken: text }, options)
          return 'It is on its way.'
        })
        .catch((error: unknown) => {
          signal.throwIfAborted()
          conversations.say(chat, text, options)
          return `${reasonFor(error)} The words were sent as text instead. Say so briefly, and do not repeat them.`
        })
    },
  })
}
