import type { ActionsBlock, KnownBlock } from '@slack/types'
import { type Button, type ChatRef, type Part, type Receipt, type Send, SendError } from '../../core/channel.ts'
import { snippet } from '../../core/text/words.ts'
import type { SlackApi } from './api.ts'
import { codeOf, failureOf } from './failures.ts'
import type { History } from './history.ts'
import { toPlain } from './markup.ts'
import type { Workspace } from './workspace.ts'

type Content = { markdown_text: string } | { text: string; mrkdwn: false; blocks?: KnownBlock[] }

/** Refusals of what a message holds, as opposed to where it goes. */
const BAD_CONTENT = /blocks|markdown|^(msg_too_long|no_text|invalid_arguments)$/

export const NO_UNFURLS = { unfurl_links: false, unfurl_media: false } as const

function actionsOf(buttons: readonly Button[]): ActionsBlock {
  return {
    type: 'actions',
    elements: buttons.map(({ label, value }, index) => ({
      type: 'button',
      action_id: `button-${index}`,
      text: { type: 'plain_text', text: snippet(label, 75) || '…' },
      value,
    })),
  }
}

function contentOf({ text, buttons = [] }: Part): Content {
  if (buttons.length === 0) return { markdown_text: text }
  // Beside blocks, `text` is what the notification shows.
  return { text: toPlain(text), mrkdwn: false, blocks: [{ type: 'markdown', text }, actionsOf(buttons)] }
}

/** Posts each send once. Slack has no idempotency key, so the key rides in the message, where a repeat looks for it. */
export class Sender {
  readonly #api: SlackApi
  readonly #workspace: Workspace
  readonly #history: History

  constructor(api: SlackApi, workspace: Workspace, history: History) {
    this.#api = api
    this.#workspace = workspace
    this.#history = history
  }

  async send(chat: ChatRef, { parts: [part], key, firstTriedAt }: Send, signal: AbortSignal): Promise<Receipt> {
    if (!part) return { ids: [] }
    const channel = await this.#workspace.channelOf(chat)
    if (firstTriedAt !== undefined) {
      try {
        const copy = await this.#history.copyOf(chat, key, firstTriedAt)
        if (copy) return { ids: [copy] }
      } catch (error) {
        if (failureOf(error).kind !== 'rejected') throw error
        // History will never tell, and a second copy is worse than a doubt.
        return { ids: [], unconfirmed: true }
      }
    }
    const metadata = { event_type: 'parley_message', event_payload: { key } }
    const post = async (content: Content): Promise<Receipt> => {
      // Once the core has given up on this try, it may begin another.
      signal.throwIfAborted()
      const { ts } = await this.#api.call(`chat.postMessage ${channel}`, (client) =>
        client.chat.postMessage({ channel, thread_ts: chat.thread, metadata, ...NO_UNFURLS, ...content }),
      )
      return { ids: [ts] }
    }
    try {
      return await post(contentOf(part))
    } catch (error) {
      if (codeOf(error) === 'missing_scope') throw new SendError('login', 'The bot token lacks chat:write')
      if (!BAD_CONTENT.test(codeOf(error))) throw error
      return post({ text: toPlain(part.text), mrkdwn: false })
    }
  }
}
