import { createHash, randomUUID } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import {
  type APIActionRowComponent,
  type APIAllowedMentions,
  type APIButtonComponent,
  type APIMessage,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RESTPostAPIChannelMessageJSONBody,
  Routes,
} from 'discord-api-types/v10'
import {
  type Button,
  type ChannelEnv,
  type ChatRef,
  type OutFile,
  type Part,
  type PreviewView,
  type Receipt,
  type Send,
  SendError,
} from '../../core/channel.ts'
import { MINUTE } from '../../core/clock.ts'
import { type Bytes, multipart, transferMs } from '../../core/media/transfer.ts'
import { snippet } from '../../core/text/words.ts'
import { absent, type DiscordApi, Refusal } from './api.ts'
import type { Directory } from './directory.ts'
import type { History } from './history.ts'
import { markup } from './markup.ts'
import { isLater } from './snowflake.ts'
import type { Threads } from './threads.ts'

export const NOBODY: APIAllowedMentions = { parse: [], replied_user: false }
/** Discord remembers a nonce for "a few minutes". */
const NONCE_MS = 2 * MINUTE
const CLOCK_SKEW_MS = 5 * MINUTE
const ROW = 5

function rowsOf(buttons: readonly Button[]): APIActionRowComponent<APIButtonComponent>[] {
  return Array.from({ length: Math.ceil(buttons.length / ROW) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons.slice(row * ROW, (row + 1) * ROW).map(({ label, value }) => ({
      type: ComponentType.Button,
      style: ButtonStyle.Secondary,
      label: snippet(label, 80) || '…',
      custom_id: value,
    })),
  }))
}

/** Writes the bot's messages and previews. */
export class Outbound {
  readonly #env: ChannelEnv
  readonly #api: DiscordApi
  readonly #directory: Directory
  readonly #threads: Threads
  readonly #history: History

  constructor(env: ChannelEnv, api: DiscordApi, directory: Directory, threads: Threads, history: History) {
    this.#env = env
    this.#api = api
    this.#directory = directory
    this.#threads = threads
    this.#history = history
  }

  async #create(
    channel: string,
    key: string,
    content: RESTPostAPIChannelMessageJSONBody,
    signal?: AbortSignal,
    file?: OutFile,
  ): Promise<APIMessage> {
    const nonce = createHash('sha256').update(key).digest('base64url').slice(0, 25)
    const body = { ...content, allowed_mentions: NOBODY, nonce, enforce_nonce: true }
    const route = Routes.channelMessages(channel)
    if (!file) return this.#api.call('POST', route, { body, signal })
    const payload_json = JSON.stringify({ ...body, attachments: [{ id: 0, filename: file.name }] })
    const form = multipart({ payload_json }, 'files[0]', file)
    // Whole, because the SDK sends it again after a rate limit. Discord takes only small files.
    const whole = { body: await buffer(form.body as Bytes), headers: form.headers as Record<string, string> }
    return this.#api.call('POST', route, { ...whole, passThroughBody: true, signal }, transferMs(file.size))
  }

  async send(chat: ChatRef, { parts, key, replyTo, firstTriedAt }: Send, signal: AbortSignal): Promise<Receipt> {
    const { clock, state } = this.#env
    const part = parts[0] as Part
    const { text, file, buttons = [] } = part
    const channel = await this.#threads.open(chat)
    let id: string | undefined
    if (firstTriedAt !== undefined && clock.now() - firstTriedAt > NONCE_MS) {
      try {
        id = await this.#findEarlier(channel, key, part, firstTriedAt)
      } catch (error) {
        if (error instanceof Refusal && error.status === 403) return { ids: [], unconfirmed: true }
        throw error
      }
    }
    const body: RESTPostAPIChannelMessageJSONBody = {
      content: text,
      components: rowsOf(buttons),
      flags: MessageFlags.SuppressEmbeds,
      // A thread shows the message that it was made from already.
      ...(replyTo && replyTo !== channel && { message_reference: { message_id: replyTo, fail_if_not_exists: false } }),
    }
    id ??= (await this.#create(channel, key, body, signal, file)).id
    state.set(`last-sent:${channel}`, { key, id })
    return { ids: [id] }
  }

  /** History has no nonces, so a send is known by its words, and told from an earlier one like it by its place. */
  async #findEarlier(channel: string, key: string, { text, file }: Part, triedAt: number): Promise<string | undefined> {
    const last = this.#env.state.get<{ key: string; id: string }>(`last-sent:${channel}`)
    if (last?.key === key) return last.id
    const self = await this.#directory.self()
    return (await this.#history.since(channel, triedAt - CLOCK_SKEW_MS)).find(
      ({ id, author, content, flags, attachments }) =>
        author.id === self &&
        content.trim() === text.trim() &&
        attachments[0]?.size === file?.size &&
        !((flags ?? 0) & MessageFlags.SuppressNotifications) &&
        (!last || isLater(id, last.id)),
    )?.id
  }

  async showPreview(chat: ChatRef, { text, progress }: PreviewView, handle: string | undefined): Promise<string> {
    const content = [text, progress && `-# ${markup.text(snippet(progress, 95))}`].filter(Boolean).join('\n')
    const channel = await this.#threads.open(chat)
    if (handle) {
      try {
        const body = { content, allowed_mentions: NOBODY }
        return (await this.#api.call<APIMessage>('PATCH', Routes.channelMessage(channel, handle), { body })).id
      } catch (error) {
        // Somebody deleted it.
        if (!(error instanceof Refusal && error.status === 404)) throw error
      }
    }
    const key = randomUUID()
    const create = (): Promise<APIMessage> =>
      this.#create(channel, key, { content, flags: MessageFlags.SuppressEmbeds | MessageFlags.SuppressNotifications })
    // A preview whose id we never learn could not be removed. Under the same nonce, asking again tells it.
    const created = await create().catch((error: unknown) =>
      error instanceof SendError && error.kind === 'unknown' ? create() : Promise.reject(error),
    )
    return created.id
  }

  async removePreview(chat: ChatRef, handle: string): Promise<void> {
    await this.#api.call('DELETE', Routes.channelMessage(await this.#threads.channelOf(chat), handle)).catch(absent)
  }
}
