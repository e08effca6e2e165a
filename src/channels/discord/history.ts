import { type APIMessage, MessageType, Routes } from 'discord-api-types/v10'
import type { ChatRef, InboundEvent, Remark } from '../../core/channel.ts'
import { absent, type DiscordApi } from './api.ts'
import type { Directory } from './directory.ts'
import { type Inbound, isSpeech, nameOf, readable } from './inbound.ts'
import { idAt, isLater, timeOf } from './snowflake.ts'
import type { Threads } from './threads.ts'

const PAGE = 100

/** Reads what has been said in a channel. */
export class History {
  readonly #api: DiscordApi
  readonly #directory: Directory
  readonly #threads: Threads
  readonly #inbound: Inbound

  constructor(api: DiscordApi, directory: Directory, threads: Threads, inbound: Inbound) {
    this.#api = api
    this.#directory = directory
    this.#threads = threads
    this.#inbound = inbound
  }

  async #page(channel: string, from: { after: string } | { before: string }): Promise<APIMessage[]> {
    const query = new URLSearchParams({ ...from, limit: String(PAGE) })
    const messages = await this.#api.call<APIMessage[]>('GET', Routes.channelMessages(channel), { query })
    return messages.sort((a, b) => (isLater(a.id, b.id) ? 1 : -1))
  }

  /** Every message since a time, oldest first. */
  async since(channel: string, time: number): Promise<APIMessage[]> {
    const messages: APIMessage[] = []
    for (;;) {
      const page = await this.#page(channel, { after: messages.at(-1)?.id ?? idAt(time) })
      messages.push(...page)
      if (page.length < PAGE) return messages
    }
  }

  async missed(chat: ChatRef, since: number): Promise<InboundEvent[]> {
    const events: InboundEvent[] = []
    try {
      const place = await this.#directory.place(await this.#threads.channelOf(chat))
      for (const message of place.isForum ? [] : await this.since(place.id, since)) {
        const event = await this.#inbound.read(message, place)
        if (event) events.push(event)
      }
    } catch (error) {
      absent(error)
    }
    return events
  }

  /** For the message that begins a thread, this is the talk in the channel that led up to it. */
  async backlog(
    chat: ChatRef,
    { after, before, limit }: { after: string | undefined; before: string; limit: number },
  ): Promise<Remark[]> {
    const self = await this.#directory.self()
    const messages = await this.#page(await this.#threads.channelHolding(chat, before), { before })
    return messages
      .flatMap((message) =>
        message.type === MessageType.ThreadStarterMessage ? (message.referenced_message ?? []) : message,
      )
      .filter((message) => isSpeech(message) && message.content && message.author.id !== self)
      .filter(({ id }) => !after || isLater(id, after))
      .slice(-limit)
      .map((message) => ({
        sender: message.author.id,
        senderName: nameOf(message.author),
        text: readable(message),
        sentAt: timeOf(message.id),
      }))
  }
}
