import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10'
import type { ChannelEnv, ChatRef } from '../../core/channel.ts'
import { HOUR } from '../../core/clock.ts'
import { snippet } from '../../core/text/words.ts'
import { type DiscordApi, Refusal } from './api.ts'
import type { ChannelData, Directory, Place } from './directory.ts'
import { strings } from './strings.ts'

/** After this long without a word from the bot, a channel that refused a thread is asked again. */
const SHARED_FOR_MS = HOUR

const hasCode = (error: unknown, code: RESTJSONErrorCodes): boolean => error instanceof Refusal && error.code === code

/**
 * Maps chats to Discord's channels and back. A message to the bot in a server channel begins a chat whose thread
 * has that message's id, and is made on first use. Where it cannot be made, the chat goes on in the channel itself.
 */
export class Threads {
  readonly #env: ChannelEnv
  readonly #api: DiscordApi
  readonly #directory: Directory
  readonly #opening = new Map<string, Promise<string>>()

  constructor(env: ChannelEnv, api: DiscordApi, directory: Directory) {
    this.#env = env
    this.#api = api
    this.#directory = directory
  }

  /** The chat that something in `place` belongs to. `opener` is the id of a message that is addressed to the bot. */
  chatAt({ id, user, parent }: Place, opener?: string): ChatRef {
    if (user) return { kind: 'direct', id: user }
    if (parent) return { kind: 'group', id: parent, thread: id }
    const shared = this.#env.state.get<{ thread: string; at: number }>(`shared:${id}`)
    const thread = shared && this.#env.clock.now() - shared.at < SHARED_FOR_MS ? shared.thread : opener
    return { kind: 'group', id, ...(thread && { thread }) }
  }

  /** The channel that `chat` is in, which for a thread may not exist yet. */
  async channelOf(chat: ChatRef): Promise<string> {
    if (chat.kind === 'direct') return this.#directory.direct(chat.id)
    return chat.thread && !this.#wasRefused(chat.thread) ? chat.thread : chat.id
  }

  /** The message that a thread was made from is outside it, unless it is a forum post. */
  async channelHolding(chat: ChatRef, messageId: string): Promise<string> {
    const outside = messageId === chat.thread && !(await this.#directory.place(chat.id)).isForum
    return outside ? chat.id : this.channelOf(chat)
  }

  /** The channel in which to write to `chat`. */
  async open(chat: ChatRef): Promise<string> {
    const { id, thread } = chat
    if (!thread) return this.channelOf(chat)
    if (this.#wasRefused(thread)) return this.#share(id, thread)
    const opening = this.#opening.get(thread) ?? this.#ensure(id, thread).finally(() => this.#opening.delete(thread))
    this.#opening.set(thread, opening)
    return opening
  }

  #wasRefused(thread: string): boolean {
    return this.#env.state.get(`threadless:${thread}`) === true
  }

  #share(channel: string, thread: string): string {
    this.#env.state.set(`shared:${channel}`, { thread, at: this.#env.clock.now() })
    return channel
  }

  async #ensure(channel: string, thread: string): Promise<string> {
    try {
      return (await this.#directory.place(thread)).id
    } catch (error) {
      if (!hasCode(error, RESTJSONErrorCodes.UnknownChannel)) throw error
    }
    const body = { name: await this.#titleOf(channel, thread) }
    try {
      this.#directory.learn(await this.#api.call<ChannelData>('POST', Routes.threads(channel, thread), { body }))
    } catch (error) {
      if (hasCode(error, RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage)) return thread
      // With no such message, this was a thread of its own that has been deleted. What was meant for it stays unsent.
      if (!(error instanceof Refusal) || error.status === 404) throw error
      this.#env.state.set(`threadless:${thread}`, true)
      return this.#share(channel, thread)
    }
    return thread
  }

  async #titleOf(channel: string, messageId: string): Promise<string> {
    const message = await this.#api
      .call<APIMessage>('GET', Routes.channelMessage(channel, messageId))
      .catch((error: unknown) =>
        hasCode(error, RESTJSONErrorCodes.UnknownMessage) ? Promise.reject(error) : undefined,
      )
    const words = message?.content.replace(/<(?:@[!&]?|#|a?:\w+:)\d+>/g, '') ?? ''
    return snippet(words, 60) || strings.untitled[this.#env.language]
  }
}
