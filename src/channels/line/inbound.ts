import type { webhook } from '@line/bot-sdk'
import type { Attachment, ChatRef, InboundEvent, InboundMessage } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'

/** LINE says "within one minute". The rest is for the trip there and back. */
const REPLY_TOKEN_MS = 58 * SECOND

const MEDIA = { image: 'picture', video: 'video', audio: 'voice' } as const

function chatOf(source: webhook.Source): ChatRef | undefined {
  const id = source.type === 'group' ? source.groupId : source.type === 'room' ? source.roomId : source.userId
  return id ? { kind: source.type === 'user' ? 'direct' : 'group', id } : undefined
}

function contentOf(
  message: webhook.MessageContent,
): Pick<InboundMessage, 'text' | 'mentionsBot' | 'attachments'> | undefined {
  const attached = (kind: Attachment['kind'], ...about: (string | number | undefined)[]) => ({
    text: '',
    attachments: [{ kind, description: about.filter((part) => part !== undefined).join(', ') }],
  })
  const source = { message: message.id }
  switch (message.type) {
    case 'text': {
      const own = (message.mention?.mentionees ?? []).filter(
        (mentionee) => mentionee.type === 'user' && mentionee.isSelf,
      )
      const rest = own
        .sort((a, b) => b.index - a.index)
        .reduce((text, { index, length }) => text.slice(0, index) + text.slice(index + length), message.text)
      return { text: (own.length > 0 && rest.trim()) || message.text, mentionsBot: own.length > 0 }
    }
    case 'image':
    case 'video':
    case 'audio':
      // An external provider's address is anybody's to choose.
      return message.contentProvider?.type === 'external'
        ? attached(MEDIA[message.type])
        : { text: '', attachments: [{ kind: MEDIA[message.type], source }] }
    case 'file':
      return { text: '', attachments: [{ kind: 'file', name: message.fileName, size: message.fileSize, source }] }
    case 'location':
      return attached('location', message.title, message.address, message.latitude, message.longitude)
    case 'sticker': {
      const description = [message.text ?? [], message.keywords ?? []].flat().join(', ')
      return { text: '', attachments: [{ kind: 'sticker', description, source: { sticker: message.stickerId } }] }
    }
    default:
      return undefined
  }
}

/** Nothing for an event that asks nothing of us, unknown types included. */
export function toEvent(event: webhook.Event): InboundEvent | undefined {
  const chat = event.source && chatOf(event.source)
  // In standby another module has the chat, and we must stay silent.
  if (!chat || event.mode === 'standby') return undefined
  const token = 'replyToken' in event ? event.replyToken : undefined
  const base = {
    keys: event.webhookEventId ? [event.webhookEventId] : [],
    chat,
    sentAt: event.timestamp,
    ...(event.source?.userId && { sender: event.source.userId }),
    ...(token && { grant: { token, sends: 1, lifeMs: REPLY_TOKEN_MS } }),
  }
  switch (event.type) {
    case 'message': {
      const { message } = event
      const content = contentOf(message)
      const messageId = 'quotedMessageId' in message ? message.quotedMessageId : undefined
      if (typeof content?.text !== 'string') return undefined
      return { ...base, type: 'message', id: message.id, ...content, ...(messageId && { quote: { messageId } }) }
    }
    case 'postback':
      return { ...base, type: 'tap', value: String(event.postback.data) }
    case 'follow':
    case 'join':
      return { ...base, type: 'joined' }
    case 'unfollow':
    case 'leave':
      return { ...base, type: 'left' }
    case 'unsend':
      return { ...base, type: 'unsent', id: event.unsend.messageId }
    default:
      return undefined
  }
}
