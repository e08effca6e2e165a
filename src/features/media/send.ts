import { realpath } from 'node:fs/promises'
import { basename, isAbsolute } from 'node:path'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import type { CommandInfo } from '../../core/commands.ts'
import { locate } from '../../core/folders.ts'
import { Problem } from '../../core/i18n.ts'
import { strings as fileStrings } from '../../core/media/strings.ts'
import { type Delivery, deliveriesOf, type Posted } from '../../core/outbox/deliveries.ts'
import { expand, isWithin } from '../../core/paths.ts'
import type { Chat } from '../../core/store/tables.ts'
import { addressOf, chatsFor } from '../../core/targets.ts'
import { literal } from '../../core/text/parse.ts'
import type { MediaSendInput, MediaSendOutput } from './methods.ts'
import { strings } from './strings.ts'

const info: CommandInfo = {
  name: 'send',
  access: 'owner',
  aliases: { en: [], 'zh-TW': ['傳檔'], 'zh-CN': ['发文件'], ja: ['ファイル送信'], ko: ['파일보내기'] },
  summary: {
    en: 'Send a file from the computer: /send PATH',
    'zh-TW': '傳送電腦上的檔案：/send 路徑',
    'zh-CN': '发送电脑上的文件：/send 路径',
    ja: 'コンピューターのファイルを送る: /send パス',
    ko: '컴퓨터의 파일 보내기: /send 경로',
  },
}

/** The real place of a file that an owner names. Keys and the database do not go to a chat service even then. */
async function sendable({ paths, chats }: Bot, path: string): Promise<string> {
  const name = literal(basename(path))
  const file = await realpath(path).catch(() => Promise.reject(new Problem(fileStrings.notAFile(name))))
  const holds = async (folder: string): Promise<boolean> => isWithin(await realpath(folder).catch(() => folder), file)
  if ((await holds(paths.home)) && !(await holds(chats.root))) throw new Problem(strings.outOfReach(name))
  return file
}

export function addSending(bot: Bot): void {
  const { commands, outbox, reaches, folders, chats, methods } = bot
  const input: z.ZodType<MediaSendInput> = z.object({ to: z.string().optional(), path: z.string().refine(isAbsolute) })
  methods.add('media.send', input, async ({ to = 'owner', path }): Promise<MediaSendOutput> => {
    const file = { path: await sendable(bot, path), name: basename(path) }
    const targets = chatsFor(bot, to)
    const post = async (chat: Chat): Promise<Posted> => ({
      chat,
      id: await outbox.postFile(chat, file, { purpose: 'unasked' }),
    })
    const results = await Promise.allSettled(targets.map(post))
    const failures = results.filter((result) => result.status === 'rejected')
    if (failures.length === targets.length) throw failures[0]?.reason
    const posted = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []))
    const refused = targets
      .filter((_, index) => results[index]?.status === 'rejected')
      .map((chat): Delivery => ({ to: addressOf(bot, chat), state: 'failed', reason: 'rejected' }))
    return { deliveries: [...(await deliveriesOf(bot, posted)), ...refused] }
  })

  commands.add(info, async ({ chat, message, args }) => {
    const path = args.replace(/^["'“`](.*)["'”`]$/s, '$1')
    if (!path) return info.summary
    const post = (file: string): Promise<unknown> =>
      outbox.postFile(chat, { path: file, name: basename(path) }, { messageId: message.id })
    const reach = reaches.for(chat, message.contact_id)
    if (reach === 'host') await post(await sendable(bot, expand(path, chats.cwdOf(chat))))
    else
      await folders.enter(chat, reach, async (folder) =>
        post(await locate(folder, path).catch(() => Promise.reject(new Problem(strings.outOfReach(literal(path)))))),
      )
    return undefined
  })
}
