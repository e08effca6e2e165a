import type { Attachment, ChatRef, InboundMessage } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import type { Identity } from './identity.ts'
import { isDirect } from './workspace.ts'

/** What events and history have in common. The SDK types each source, and each subtype, apart. */
export interface Posted {
  readonly ts?: string
  readonly thread_ts?: string
  readonly subtype?: string
  readonly user?: string
  readonly bot_id?: string
  readonly username?: string
  readonly bot_profile?: { readonly name?: string }
  readonly parent_user_id?: string
  readonly latest_reply?: string
  readonly text?: string
  readonly files?: readonly {
    readonly id?: string
    readonly name?: string | null
    readonly mimetype?: string
    readonly subtype?: string
    readonly size?: number
    readonly url_private_download?: string
    readonly transcription?: { readonly status?: string; readonly preview?: { content?: string; has_more?: boolean } }
  }[]
  readonly metadata?: { readonly event_payload?: object }
}

/** The other subtypes are notices, such as somebody joining. */
const SPOKEN = new Set([undefined, 'file_share', 'thread_broadcast', 'me_message', 'bot_message'])
const MEDIA: Readonly<Record<string, Attachment['kind']>> = { image: 'picture', video: 'video', audio: 'voice' }
const ENTITIES: Readonly<Record<string, string>> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' }

export const timeOf = (ts: string): number => Math.round(Number(ts) * SECOND)
export const tsOf = (time: number): string => (time / SECOND).toFixed(6)

export const isOwn = ({ user, bot_id }: Posted, self: Identity): boolean => user === self.user || bot_id === self.bot

/** The thread that a message is a reply in. A thread's first message names itself as its thread. */
export const parentOf = ({ ts, thread_ts }: Posted): string | undefined => (thread_ts === ts ? undefined : thread_ts)

export function chatAt(channel: string, user: string, thread: string | undefined): ChatRef {
  const place = isDirect(channel) ? ({ kind: 'direct', id: user } as const) : ({ kind: 'group', id: channel } as const)
  return { ...place, ...(thread && { thread }) }
}

/** In a channel, a message at the top level is answered in a thread of its own. */
export function chatOf(channel: string, message: Posted): ChatRef {
  return chatAt(channel, message.user ?? '', parentOf(message) ?? (isDirect(channel) ? undefined : message.ts))
}

function spell(target: string, label: string | undefined): string {
  if (/^[@#]/.test(target)) return label ? target.charAt(0) + label : target
  if (target.startsWith('!')) return label ?? `@${target.slice(1)}`
  if (!label) return target
  // Slack makes a link of whatever looks like an address, and keeps what was typed as its label.
  return [target, target.replace(/^\w+:(\/\/)?/, '')].includes(label) ? label : `${label} (${target})`
}

/** Slack's text as the person saw it. */
export function decode(text: string): string {
  return text
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_whole, target: string, label?: string) => spell(target, label))
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity)
}

/** Nothing for our own messages and for notices. */
export function toMessage(channel: string, message: Posted, self: Identity): InboundMessage | undefined {
  const { ts, text = '', files = [], bot_id } = message
  const sender = message.user ?? bot_id
  if (!ts || !sender || !SPOKEN.has(message.subtype) || isOwn(message, self)) return undefined
  const rest = text.replace(new RegExp(`<@${self.user}(?:\\|[^<>]*)?>[:,]? ?`, 'g'), '')
  const mentionsBot = rest !== text
  const parent = parentOf(message)
  const attachments = files.map(
    ({ name, mimetype: type = '', subtype, size, url_private_download: url, transcription }): Attachment => ({
      kind: subtype === 'slack_audio' ? 'voice' : (MEDIA[type.split('/')[0] ?? ''] ?? 'file'),
      name: name ?? undefined,
      size,
      source: url ? { url, type } : undefined,
      transcript: transcription?.preview?.has_more ? undefined : transcription?.preview?.content,
    }),
  )
  if (!text && attachments.length === 0) return undefined
  return {
    type: 'message',
    // Not the event's id: a mention arrives as two events, and once more from history.
    keys: [`${channel}:${ts}`],
    chat: chatOf(channel, message),
    id: ts,
    sender,
    senderName: message.bot_profile?.name ?? message.username,
    fromBot: Boolean(bot_id) || sender === 'USLACKBOT',
    sentAt: timeOf(ts),
    text: decode(rest).trim() || (mentionsBot ? `@${self.name}` : ''),
    mentionsBot,
    inThread: parent !== undefined,
    attachments,
    ...(parent && message.parent_user_id === self.user && { quote: { messageId: parent, ofBot: true } }),
  }
}
