import { randomUUID } from 'node:crypto'
import {
  type APIChannel,
  type APIMessage,
  ChannelType,
  type GatewayMessageCreateDispatchData,
  type GatewayMessageDeleteDispatchData,
  InteractionType,
  MessageFlags,
  MessageType,
  StickerFormatType,
} from 'discord-api-types/v10'
import { Phone, TYPICAL } from './server.ts'

/** A direct chat, a server channel or a thread. Its `id` is the one that the bot's traces show. */
export class DiscordChat extends Phone {
  /** Everything that stands in the channel, oldest first. */
  messages: APIMessage[] = []
  /** The bot's silent messages, each with every text that it has had. */
  previews = []
  /** The bot's reactions by message id: those that stand, and all that it ever added. */
  reactions = new Map()
  typing = 0
  threadsAllowed = true
  /** The error code with which sends are refused. */
  refusal: number | undefined

  constructor(platform, id, channel: APIChannel) {
    super(platform)
    Object.assign(this, { platform, id, channel })
    platform.chats.set(channel.id, this)
  }

  get #guild() {
    return this.channel.guild_id ? { guild_id: this.channel.guild_id } : {}
  }

  #person(from) {
    return this.channel.recipients?.[0] ?? this.platform.person(from)
  }

  post(author, content, fields: Partial<APIMessage> = {}): APIMessage {
    const { platform } = this
    const message: APIMessage = {
      id: platform.nextId(),
      channel_id: this.channel.id,
      type: MessageType.Default,
      author,
      content,
      timestamp: new Date(platform.clock.now()).toISOString(),
      edited_timestamp: null,
      tts: false,
      pinned: false,
      mention_everyone: false,
      mentions: [...content.matchAll(/<@!?(\d+)>/g)].flatMap(([, id]) => platform.users.get(id) ?? []),
      mention_roles: [...content.matchAll(/<@&(\d+)>/g)].map(([, id]) => id),
      attachments: [],
      embeds: [],
      ...fields,
    }
    this.messages.push(message)
    this.deliver(message)
    return message
  }

  /** Also hands a message over again. Only the gateway says which server it is from. */
  deliver(message) {
    const event: GatewayMessageCreateDispatchData = { ...message, ...this.#guild }
    this.platform.gateway.dispatch('MESSAGE_CREATE', event)
  }

  say(text, { from = undefined, replyTo = undefined, ...fields } = {}) {
    const quoted = this.messages.find(({ id }) => id === replyTo?.id)
    const reply = quoted && {
      type: MessageType.Reply,
      message_reference: { message_id: quoted.id, channel_id: this.channel.id },
      referenced_message: quoted,
      mentions: [quoted.author],
    }
    return this.post(this.#person(from), text, { ...reply, ...fields })
  }

  sendFile({ kind, bytes, name = TYPICAL[kind][1], caption = '', from }) {
    const id = this.platform.nextId()
    const path = kind === 'sticker' ? `/stickers/${id}.png` : `/attachments/${id}`
    this.platform.offers.set(path, bytes)
    if (kind === 'sticker')
      return this.say(caption, { from, sticker_items: [{ id, name: 'wave', format_type: StickerFormatType.PNG }] })
    const file = {
      id,
      filename: name,
      content_type: TYPICAL[kind][0],
      size: bytes.length,
      url: this.platform.url + path,
    }
    return this.say(caption, { from, attachments: [file], flags: kind === 'voice' ? MessageFlags.IsVoiceMessage : 0 })
  }

  mention(from, text, fields = {}) {
    return this.say(`<@${this.platform.bot.id}> ${text}`, { from, ...fields })
  }

  unsend({ id }) {
    this.messages = this.messages.filter((message) => message.id !== id)
    const event: GatewayMessageDeleteDispatchData = { id, channel_id: this.channel.id, ...this.#guild }
    this.platform.gateway.dispatch('MESSAGE_DELETE', event)
  }

  /** Resolves with the bot's acknowledgement. */
  #interact(type, data, from) {
    const { platform, channel } = this
    const user = this.#person(from)
    const [id, token] = [platform.nextId(), randomUUID()]
    const pending = { chat: this, token, at: performance.now() }
    platform.interactions.set(id, pending)
    const who = channel.guild_id ? { member: { user } } : { user }
    const interaction = { id, token, type, data, channel, application_id: platform.bot.id, ...this.#guild, ...who }
    platform.gateway.dispatch('INTERACTION_CREATE', interaction)
    return platform.until(() => pending.answer, 'the interaction to be acknowledged')
  }

  tap({ custom_id }, from?) {
    return this.#interact(InteractionType.MessageComponent, { custom_id, component_type: 2 }, from)
  }

  command(name, from?) {
    return this.#interact(InteractionType.ApplicationCommand, { name, type: 1 }, from)
  }

  /** A thread from a message, or a forum post if there is none. */
  startThread(name, starter?, type = ChannelType.PublicThread) {
    const { platform } = this
    const id = starter?.id ?? platform.nextId()
    const channel = { id, name, type, parent_id: this.channel.id, ...this.#guild }
    const thread = new DiscordChat(platform, this.id, channel)
    platform.gateway.dispatch('THREAD_CREATE', channel)
    if (starter)
      thread.post(starter.author, '', { type: MessageType.ThreadStarterMessage, referenced_message: starter })
    return thread
  }

  /** Waits for the bot to make it. */
  threadOf({ id }) {
    return this.platform.until(() => this.platform.chats.get(id), 'a thread')
  }

  remove() {
    this.platform.chats.delete(this.channel.id)
    this.platform.gateway.dispatch('THREAD_DELETE', this.channel)
  }

  /** Waits until `emoji` is the bot's only reaction to the message. Returns all that it has added. */
  async marked({ id }, emoji) {
    await this.platform.until(() => [...(this.reactions.get(id)?.standing ?? [])].join() === emoji, `the mark ${emoji}`)
    return this.reactions.get(id).added
  }
}
