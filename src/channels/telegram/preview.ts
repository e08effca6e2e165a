import { randomInt } from 'node:crypto'
import { type Channel, type ChatRef, SendError } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { type Addresses, locate, messageIdOf } from './addresses.ts'
import { isRefusal, Refusal, type TelegramApi } from './api.ts'
import { formatted, markup } from './markup.ts'

/** A draft expires after 30 s. */
const DRAFT_TIMING = { firstMs: 100, everyMs: 700, refreshMs: 20 * SECOND }
/** A group takes 20 messages a minute, edits included, and the answer needs some of them. */
const EDIT_TIMING = { firstMs: 1.5 * SECOND, everyMs: 4 * SECOND }

const link_preview_options = { is_disabled: true }

/** For a call that can be made twice with no harm done. */
function repeatable(error: unknown): never {
  throw error instanceof SendError && error.kind === 'unknown' ? new SendError('retry', error.message) : error
}

/** Drafts in private chats. Groups have none, and get a silent message that is edited. */
export function previewOf(api: TelegramApi, addresses: Addresses): NonNullable<Channel['preview']> {
  async function draft(chat: ChatRef, html: string, handle = String(randomInt(1, 2 ** 31))): Promise<string> {
    await addresses
      .at(chat, (address) =>
        formatted(html, (content) =>
          api.call('sendMessageDraft', { ...address, ...content, draft_id: Number(handle), can_stop: true }),
        ),
      )
      .catch(repeatable)
    return handle
  }

  async function post(chat: ChatRef, html: string): Promise<string> {
    const sent = await addresses.at(chat, (address) =>
      formatted(html, (content) =>
        api.call('sendMessage', { ...address, ...content, link_preview_options, disable_notification: true }),
      ),
    )
    return messageIdOf(sent)
  }

  async function edit(html: string, handle: string): Promise<string> {
    await formatted(html, (content) =>
      api.call('editMessageText', { ...locate(handle), ...content, link_preview_options }),
    ).catch((error: unknown) => isRefusal(error, /not modified/) || repeatable(error))
    return handle
  }

  return {
    timing: ({ kind }) => (kind === 'direct' ? DRAFT_TIMING : EDIT_TIMING),

    show(chat, { text, progress }, handle) {
      const html = [text, progress && markup.emphasis(markup.text(progress))].filter(Boolean).join('\n\n')
      if (chat.kind === 'direct') return draft(chat, html, handle)
      return handle === undefined ? post(chat, html) : edit(html, handle)
    },

    async remove(chat, handle) {
      // A draft cannot be deleted. It goes with the bot's next message, or when it expires.
      if (chat.kind === 'direct') return
      await api.call('deleteMessage', locate(handle)).catch((error: unknown) => {
        if (!(error instanceof Refusal && error.kind === 'rejected')) throw error
      })
    },
  }
}
