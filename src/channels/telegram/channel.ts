import type { Message, ReactionTypeEmoji } from 'grammy/types'
import type { Channel, ChannelEnv, ChatRef, Mark, Part } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { snippet } from '../../core/text/words.ts'
import { Addresses, locate, messageIdOf } from './addresses.ts'
import { TelegramApi } from './api.ts'
import { formatted, markup } from './markup.ts'
import { download, sendFile } from './media.ts'
import { publishMenu } from './menu.ts'
import { Poller } from './poll.ts'
import { previewOf } from './preview.ts'
import type { Settings } from './settings.ts'
import { strings } from './strings.ts'

/** Reactions come from a fixed list, which has no tick, cross or stop sign. */
const REACTIONS: Readonly<Record<Mark, ReactionTypeEmoji['emoji']>> = {
  taken: '👀',
  done: '👌',
  failed: '💔',
  stopped: '😴',
  quiet: '🫡',
}

const LABEL_LENGTH = 60

export async function openTelegram(settings: Settings, env: ChannelEnv): Promise<Channel> {
  const api = new TelegramApi(await env.reveal('token', settings.token), settings.apiUrl, env)
  const addresses = new Addresses(env.state, settings.groups)
  const poller = new Poller(api, env, addresses)

  function post(chat: ChatRef, part: Part, replyTo: string | undefined, signal: AbortSignal): Promise<Message> {
    const original = replyTo ? locate(replyTo) : undefined
    const inline_keyboard = part.buttons?.map(({ label, value }) => [
      { text: snippet(label, LABEL_LENGTH) || '…', callback_data: value },
    ])
    return addresses.at(chat, (address) => {
      if (part.file) return sendFile(api, address, part.file, signal)
      const extras = {
        link_preview_options: { is_disabled: true },
        reply_markup: inline_keyboard && { inline_keyboard },
        ...(original?.chat_id === address.chat_id && {
          reply_parameters: { message_id: original.message_id, allow_sending_without_reply: true },
        }),
      }
      return formatted(part.text, (content) => api.call('sendMessage', { ...address, ...content, ...extras }, signal))
    })
  }

  return {
    // Telegram counts after it has parsed the tags, so whatever fits with them fits.
    text: { markup, maxLength: 4096, bubbleSize: 3800, partsPerSend: 1 },
    repeatableMs: 0,
    pace: { burst: 3, gapMs: SECOND },
    buttons: { max: 20 },
    files: { maxBytes: 50 * 2 ** 20, download: (source, signal) => download(api, source, signal) },
    typing: {
      everyMs: 4.5 * SECOND,
      async show(chat) {
        await addresses.at(chat, (address) => api.call('sendChatAction', { ...address, action: 'typing' }))
      },
    },
    preview: previewOf(api, addresses),
    notes: () => (poller.me && !poller.me.can_read_all_group_messages ? [strings.privacyMode] : []),
    run: () => poller.run(() => env.spawn('command menu', () => publishMenu(api, env))),

    async send(chat, { parts, replyTo }, signal) {
      const ids: string[] = []
      for (const part of parts) ids.push(messageIdOf(await post(chat, part, replyTo, signal)))
      return { ids }
    },

    async mark(_chat, messageId, mark) {
      const reaction = [{ type: 'emoji', emoji: REACTIONS[mark] } as const]
      await api.call('setMessageReaction', { ...locate(messageId), reaction })
    },
  }
}
