import { type APIMessage, type APIUser, MessageFlags, MessageType, StickerFormatType } from 'discord-api-types/v10'
import type { Attachment, InboundMessage, Quote } from '../../core/channel.ts'
import type { Directory, Place } from './directory.ts'
import { timeOf } from './snowflake.ts'
import type { Threads } from './threads.ts'

const MEDIA: Readonly<Record<string, Attachment['kind']>> = { image: 'picture', video: 'video' }
/** The other format is a script of vector drawings. */
const STICKERS: Readonly<Partial<Record<StickerFormatType, string>>> = {
  [StickerFormatType.PNG]: 'png',
  [StickerFormatType.APNG]: 'png',
  [StickerFormatType.GIF]: 'gif',
}

export const nameOf = ({ global_name, username }: APIUser): string => global_name ?? username

/** As opposed to a notice of Discord's own, such as a pin or a new member. */
export const isSpeech = ({ type }: APIMessage): boolean => type === MessageType.Default || type === MessageType.Reply

/** The text as the app shows it, with names in place of the ids of people and emoji. */
export function readable({ content, mentions }: Pick<APIMessage, 'content' | 'mentions'>): string {
  return content.replace(/<a?(:\w+:)\d+>/g, '$1').replace(/<@!?(\d+)>/g, (whole, id) => {
    const user = mentions.find((mentioned) => mentioned.id === id)
    return user ? `@${nameOf(user)}` : whole
  })
}

function attachmentsOf({ attachments, sticker_items = [], flags }: APIMessage): Attachment[] {
  const spoken = Boolean((flags ?? 0) & MessageFlags.IsVoiceMessage)
  return [
    ...attachments.map(({ content_type, filename, size, url }): Attachment => {
      const kind = MEDIA[content_type?.split('/')[0] ?? ''] ?? 'file'
      return { kind: spoken ? 'voice' : kind, name: filename, size, source: url ? { url } : undefined }
    }),
    ...sticker_items.map(({ id, name, format_type }): Attachment => {
      const extension = STICKERS[format_type]
      return { kind: 'sticker', description: name, source: extension ? { sticker: `${id}.${extension}` } : undefined }
    }),
  ]
}

function quoteOf(message: APIMessage, self: string): Quote | undefined {
  const { referenced_message: quoted, message_reference, message_snapshots } = message
  const forwarded = message_snapshots?.[0]?.message
  if (forwarded) return { text: readable(forwarded), ofBot: false }
  if (quoted) return { messageId: quoted.id, text: readable(quoted), ofBot: quoted.author.id === self }
  const messageId = message.type === MessageType.Reply && message_reference?.message_id
  return messageId ? { messageId } : undefined
}

/** Turns Discord's messages, live or from history, into the core's. */
export class Inbound {
  readonly #directory: Directory
  readonly #threads: Threads

  constructor(directory: Directory, threads: Threads) {
    this.#directory = directory
    this.#threads = threads
  }

  /** Nothing for the bot's own messages, and for those that say nothing that we can read. */
  async read(message: APIMessage, place: Place): Promise<InboundMessage | undefined> {
    const { id, author, content, mentions, mention_roles } = message
    const self = await this.#directory.self()
    if (author.id === self || !isSpeech(message)) return undefined
    const role = place.guild && mention_roles.length > 0 ? await this.#directory.ownRole(place.guild) : undefined
    // Not `mentions`, which also lists the author of a message that is replied to.
    const rest = content.replace(new RegExp(`<@(?:!?${self}${role ? `|&${role}` : ''})> ?`, 'g'), '')
    const mentionsBot = rest !== content
    const text = readable({ content: rest.trim() || content, mentions })
    const quote = quoteOf(message, self)
    const attachments = attachmentsOf(message)
    if (!text && !quote && attachments.length === 0) return undefined
    const chat = this.#threads.chatAt(place, mentionsBot || quote?.ofBot ? id : undefined)
    return {
      type: 'message',
      keys: [id],
      id,
      chat,
      chatName: this.#directory.knownName(chat.id),
      sender: author.id,
      senderName: nameOf(author),
      fromBot: Boolean(author.bot || author.system || message.webhook_id),
      sentAt: timeOf(id),
      text,
      mentionsBot,
      inThread: Boolean(place.parent),
      attachments,
      ...(quote && { quote }),
    }
  }
}
