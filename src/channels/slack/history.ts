import type { ChatRef, InboundEvent, Remark } from '../../core/channel.ts'
import { type Clock, MINUTE, SECOND } from '../../core/clock.ts'
import { within } from '../../core/tasks.ts'
import type { SlackApi } from './api.ts'
import { unlessFinal } from './failures.ts'
import { decode, isOwn, type Posted, timeOf, toMessage, tsOf } from './messages.ts'
import type { Workspace } from './workspace.ts'

interface Span {
  readonly oldest?: string | undefined
  readonly latest?: string
  /** Stops after one page of this size. */
  readonly limit?: number
}

const PAGE = 200
/** How far our clock may be ahead of Slack's. */
const SKEW_MS = 10 * MINUTE
/** An envelope must be acknowledged within three seconds. */
const QUOTE_MS = 1.5 * SECOND

/** What Slack has kept of a chat. */
export class History {
  readonly #api: SlackApi
  readonly #workspace: Workspace
  readonly #clock: Clock

  constructor(api: SlackApi, workspace: Workspace, clock: Clock) {
    this.#api = api
    this.#workspace = workspace
    this.#clock = clock
  }

  /** Oldest first. A thread always comes with its first message, whatever the span. */
  async #read(channel: string, thread: string | undefined, span: Span): Promise<Posted[]> {
    const messages: Posted[] = []
    let cursor: string | undefined
    do {
      const query = { channel, limit: PAGE, ...span, cursor, include_all_metadata: true }
      const page = await (thread
        ? this.#api.call('conversations.replies', (client) => client.conversations.replies({ ...query, ts: thread }))
        : this.#api.call('conversations.history', (client) => client.conversations.history(query)))
      messages.push(...(page.messages ?? []))
      cursor = page.response_metadata?.next_cursor
    } while (cursor && !span.limit)
    return messages.sort((a, b) => Number(a.ts) - Number(b.ts))
  }

  /** The events that `chat` would have brought since a time, with the replies to what is new at its top level. */
  async since(chat: ChatRef, time: number): Promise<InboundEvent[]> {
    const self = await this.#workspace.self()
    const channel = await this.#workspace.channelOf(chat).catch(unlessFinal)
    if (!channel) return []
    const read = async (thread: string | undefined): Promise<Posted[]> =>
      (await this.#read(channel, thread, { oldest: tsOf(time) }).catch(unlessFinal)) ?? []
    const messages = await read(chat.thread)
    const roots = chat.thread ? [] : messages.filter(({ latest_reply }) => latest_reply)
    for (const { ts } of roots) messages.push(...(await read(ts)))
    const missed = messages.filter(({ ts = '' }) => timeOf(ts) >= time)
    const events: InboundEvent[] = []
    for (const event of missed.flatMap((message) => toMessage(channel, message, self) ?? []))
      events.push(await this.withQuote(event))
    return events
  }

  /** For a message that begins a thread, what came before it is in the channel. */
  async backlog(
    chat: ChatRef,
    { after, before, limit }: { after: string | undefined; before: string; limit: number },
  ): Promise<Remark[]> {
    const self = await this.#workspace.self()
    const span = { oldest: after, latest: before }
    const messages = await (chat.thread === before
      ? this.#read(chat.id, undefined, { ...span, limit })
      : this.#read(chat.id, chat.thread, span))
    return messages
      .filter(({ ts }) => Number(ts) > Number(after ?? 0) && Number(ts) < Number(before))
      .flatMap((message) => toMessage(chat.id, message, self) ?? [])
      .filter(({ text }) => text)
      .map(({ sender, senderName, text, sentAt = 0 }) => ({ sender, senderName, text, sentAt }))
      .slice(-limit)
  }

  /** The id of the message that an earlier try of a send left, if it left one. */
  async copyOf(chat: ChatRef, key: string, firstTriedAt: number): Promise<string | undefined> {
    const messages = await this.#sinceTry(chat, firstTriedAt)
    return messages.find(({ metadata }) => (metadata?.event_payload as { key?: string } | undefined)?.key === key)?.ts
  }

  /** The messages since `firstTriedAt` that show an uploaded file. */
  async sharesOf(chat: ChatRef, fileId: string, firstTriedAt: number): Promise<(string | undefined)[]> {
    const messages = await this.#sinceTry(chat, firstTriedAt)
    return messages.filter(({ files }) => files?.some(({ id }) => id === fileId)).map(({ ts }) => ts)
  }

  async #sinceTry(chat: ChatRef, firstTriedAt: number): Promise<Posted[]> {
    return this.#read(await this.#workspace.channelOf(chat), chat.thread, { oldest: tsOf(firstTriedAt - SKEW_MS) })
  }

  /** Adds the words of the bot's message that a thread hangs off, which was sent in another conversation. Never rejects. */
  async withQuote(event: InboundEvent): Promise<InboundEvent> {
    if (event.type !== 'message' || !event.quote) return event
    const { chat, quote } = event
    const read = async (): Promise<string | undefined> => {
      const [root] = await this.#read(await this.#workspace.channelOf(chat), chat.thread, { limit: 1 })
      return root && isOwn(root, await this.#workspace.self()) ? root.text : undefined
    }
    const text = await within(this.#clock, QUOTE_MS, new AbortController().signal, read).catch(() => undefined)
    return text ? { ...event, quote: { ...quote, text: decode(text) } } : event
  }
}
