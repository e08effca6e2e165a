import type { BotFullInfo, Chat, ChatMember, ChatMemberUpdated, Message, Update, User } from 'grammy/types'
import type { ChatRef, InboundEvent, Quote } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { type Addresses, messageIdOf } from './addresses.ts'
import { attachmentOf, wordsOf } from './content.ts'

export const UPDATE_TYPES = ['message', 'callback_query', 'my_chat_member', 'stopped_message_generation'] as const

export interface Reader {
  readonly me: BotFullInfo
  readonly addresses: Addresses
  knownChats(): ChatRef[]
}

type Origin = Pick<InboundEvent, 'chat' | 'chatName' | 'sender' | 'senderName'>

/** Replies in an ordinary supergroup carry a thread id too. The General topic has none. */
const topicOf = (message: Partial<Message>): number | undefined =>
  message.is_topic_message ? message.message_thread_id : undefined

/** An update's id may be drawn afresh after a quiet week, so events go by ids that last, where they have them. */
const keyOf = ({ me }: Reader, ...parts: (string | number)[]): string => [me.id, ...parts].join(' ')

function originOf({ addresses }: Reader, chat: Chat, from: User | Chat, topic?: number): Origin {
  return {
    chat: addresses.refOf(chat, topic),
    chatName: chat.title,
    sender: String(from.id),
    senderName: 'title' in from ? from.title : [from.first_name, from.last_name].filter(Boolean).join(' '),
  }
}

function quoteOf({ reply_to_message: original, quote }: Message, me: BotFullInfo): Quote | undefined {
  // Every message in a topic that replies to nothing else replies to the topic's creation.
  if (!original || original.forum_topic_created) return quote && { text: quote.text, ofBot: false }
  const text = quote?.text ?? original.text ?? original.caption
  return { messageId: messageIdOf(original), ...(text && { text }), ofBot: original.from?.id === me.id }
}

function fromMessage(reader: Reader, message: Message): InboundEvent[] {
  const { chat, from, sender_chat, date } = message
  const words = wordsOf(message, reader.me)
  const attachment = attachmentOf(message)
  if (!from || from.id === reader.me.id || !words || !(words.text || attachment)) return []
  const id = messageIdOf(message)
  const base = {
    // For an anonymous admin or a channel, `from` is a stand-in that all of them share.
    ...originOf(reader, chat, sender_chat ?? from, topicOf(message)),
    keys: [keyOf(reader, 'message', id)],
    sentAt: date * SECOND,
    fromBot: sender_chat ? Boolean(message.is_automatic_forward) : from.is_bot,
  }
  // The Start button. What follows it comes from a link that anybody can make, so it is not the person's word.
  if (chat.type === 'private' && /^\/start(\s|$)/.test(words.text))
    return [{ ...base, type: 'joined', keys: [...base.keys, keyOf(reader, 'joined', chat.id, date)] }]
  const quote = quoteOf(message, reader.me)
  return [
    { ...base, ...words, type: 'message', id, ...(quote && { quote }), attachments: attachment ? [attachment] : [] },
  ]
}

const isPresent = (member: ChatMember): boolean =>
  member.status === 'restricted' ? member.is_member : member.status !== 'left' && member.status !== 'kicked'

function fromMembership(reader: Reader, change: ChatMemberUpdated): InboundEvent[] {
  const { chat, from, date } = change
  const present = isPresent(change.new_chat_member)
  if (chat.type === 'channel' || present === isPresent(change.old_chat_member)) return []
  const base = { ...originOf(reader, chat, from), sentAt: date * SECOND }
  // Unblocking the bot also sends /start. They share this key, so that there is one greeting.
  if (present) return [{ ...base, type: 'joined', keys: [keyOf(reader, 'joined', chat.id, date)] }]
  const topics = reader.knownChats().filter(({ id, thread }) => thread && id === base.chat.id)
  return [base.chat, ...topics].map((ref) => ({
    ...base,
    type: 'left',
    chat: ref,
    keys: [keyOf(reader, 'left', chat.id, ref.thread ?? 0, date)],
  }))
}

/** None for an update that asks nothing of us, unknown types included. */
export function toEvents(reader: Reader, update: Update): InboundEvent[] {
  const { message, my_chat_member, callback_query: tap, stopped_message_generation: stop } = update
  if (message) return fromMessage(reader, message)
  if (my_chat_member) return fromMembership(reader, my_chat_member)
  if (tap?.message && tap.data) {
    const origin = originOf(reader, tap.message.chat, tap.from, topicOf(tap.message))
    return [{ ...origin, type: 'tap', value: tap.data, keys: [keyOf(reader, 'tap', tap.id)] }]
  }
  if (stop) {
    const origin = originOf(reader, stop.chat, stop.chat, stop.message_thread_id)
    return [{ ...origin, type: 'tap', value: '/stop', keys: [keyOf(reader, 'stop', stop.chat.id, stop.draft_id)] }]
  }
  return []
}
