import { randomUUID } from 'node:crypto'
import type { Chat, ChatMember, Message, MessageEntity, Update } from 'grammy/types'
import { Phone } from './server.ts'

const DRAFT_MS = 30_000

function entitiesOf(text): MessageEntity[] {
  return [...text.matchAll(/(?<![\w/])\/\w+(?:@\w+)?(?![\w/])|(?<!\w)@\w+/g)].map(({ 0: word, index }) => ({
    type: word.startsWith('/') ? 'bot_command' : 'mention',
    offset: index,
    length: word.length,
  }))
}

/** A private chat, a group, or one topic of either. `bubbles` holds the bot's notifying messages alone. */
export class TelegramChat extends Phone {
  /** Drafts and silent messages, each with every text that it has shown. */
  previews = []
  typing = 0
  blocked = false
  deleted = false

  /** A chat and its topics share `room`: the chat on the wire, its messages by number, and its rate. */
  constructor(platform, bot, room, thread?) {
    super(platform)
    Object.assign(this, { platform, bot, room, thread, id: String(room.chat.id) })
    room.topics.set(thread, this)
  }

  /** The previews that the phone shows now. */
  get standing() {
    const now = this.platform.clock.now()
    return this.previews.filter(({ gone, draftId, shownAt }) => !gone && !(draftId && now - shownAt > DRAFT_MS))
  }

  /** Waits for a standing preview whose latest text includes `words`. */
  previewing(words) {
    return this.platform.until(
      () => this.standing.find(({ texts }) => texts.at(-1).includes(words)),
      `a preview with ${words}`,
    )
  }

  /** Every reaction that the bot has put on a message, in order. */
  reactionsTo({ message }) {
    return this.room.messages.get(message.message_id).reactions
  }

  /** Adds a message to the chat's history. */
  record(fields): Message {
    const { chat, messages } = this.room
    const topic = this.thread && { message_thread_id: this.thread, is_topic_message: true }
    const message = { message_id: messages.size + 1, date: this.platform.date, chat, ...topic, ...fields }
    messages.set(message.message_id, { message, reactions: [] })
    return message
  }

  /** Opens a new topic. */
  topic(name, from = this.bot.user) {
    const created = this.record({ from, forum_topic_created: { name, icon_color: 0x6fb9f0 } })
    return Object.assign(new TelegramChat(this.platform, this.bot, this.room, created.message_id), { created })
  }

  #sender(from) {
    return this.platform.person(from ?? this.room.chat.first_name)
  }

  /** Also hands an update over again. */
  deliver(update: Omit<Update, 'update_id'>) {
    this.platform.enqueue(this.bot, update)
    return update
  }

  post({ from, ...fields }) {
    const caption = fields.caption && { caption_entities: entitiesOf(fields.caption) }
    const message = this.record({ from: this.#sender(from), reply_to_message: this.created, ...caption, ...fields })
    return this.deliver({ message })
  }

  say(text, extra = {}) {
    return this.post({ text, entities: entitiesOf(text), ...extra })
  }

  sendFile({ kind, bytes, name, ...extra }) {
    const file = { file_id: randomUUID(), file_size: bytes.length }
    this.platform.offers.set(file.file_id, bytes)
    const content = {
      picture: { photo: [{ file_id: 'thumbnail' }, file] },
      sticker: { sticker: { ...file, emoji: '👋' } },
      file: { document: { ...file, file_name: name } },
    }[kind] ?? { [kind]: file }
    return this.post({ ...content, ...extra })
  }

  mention(from, text, extra = {}) {
    return this.say(`@${this.bot.user.username} ${text}`, { from, ...extra })
  }

  /** Replies to a bubble or an update. Outside topics, a supergroup gives a reply a thread id of its own. */
  reply({ message }, text, extra = {}) {
    const chain = this.room.chat.type === 'supergroup' && !this.thread && { message_thread_id: message.message_id }
    return this.say(text, { reply_to_message: message, ...chain, ...extra })
  }

  tap({ message, buttons }, index, from?) {
    const data = buttons[index].callback_data
    const id = randomUUID()
    this.platform.unansweredTaps.add(id)
    return this.deliver({ callback_query: { id, from: this.#sender(from), message, chat_instance: this.id, data } })
  }

  pressStop() {
    const draft = this.standing.find(({ canStop }) => canStop)
    draft.gone = true
    const stopped = { chat: this.room.chat, message_thread_id: this.thread, draft_id: draft.draftId }
    return this.deliver({ stopped_message_generation: stopped })
  }

  /** Adds, removes, promotes, blocks or unblocks the bot. */
  setStatus(before: ChatMember['status'], after: ChatMember['status'], from?) {
    const { user } = this.bot
    for (const topic of this.room.topics.values()) topic.blocked = after === 'kicked' || after === 'left'
    const change = { old_chat_member: { user, status: before }, new_chat_member: { user, status: after } }
    return this.deliver({
      my_chat_member: { chat: this.room.chat, from: this.#sender(from), date: this.platform.date, ...change },
    })
  }

  /** Makes the group a supergroup. Returns the way to tell the bot. */
  upgrade(from) {
    const old: Chat = this.room.chat
    const chat: Chat = { id: old.id - 1e12, type: 'supergroup', title: old.title }
    const farewell = this.record({ from: this.#sender(from), migrate_to_chat_id: chat.id })
    Object.assign(this.room, { chat, messages: new Map() })
    this.bot.rooms.set(chat.id, this.room)
    return () => {
      this.deliver({ message: farewell })
      this.post({ from, migrate_from_chat_id: old.id })
    }
  }
}
