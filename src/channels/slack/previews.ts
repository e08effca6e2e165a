import type { AnyChunk } from '@slack/types'
import type { ChatRef, PreviewView } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { snippet } from '../../core/text/words.ts'
import type { SlackApi } from './api.ts'
import { codeOf, failureOf, unlessFinal } from './failures.ts'
import { defuseStream, markdown } from './markup.ts'
import { NO_UNFURLS } from './outbound.ts'
import type { Workspace } from './workspace.ts'

/** What a stream has been given so far. */
interface Streamed {
  readonly text: string
  readonly progress: string | undefined
}

const STREAM_LENGTH = 12_000

function parse(handle: string): { streams: boolean; channel: string; ts: string } {
  const [kind, channel = '', ts = ''] = handle.split(':')
  return { streams: kind === 'stream', channel, ts }
}

/** Nothing if `next` cannot be had by appending. */
function chunksBetween(shown: Streamed, next: Streamed): AnyChunk[] | undefined {
  if (!next.text.startsWith(shown.text) || next.text.length > STREAM_LENGTH) return undefined
  const chunks: AnyChunk[] = []
  const title = next.progress ?? shown.progress
  if (title && next.progress !== shown.progress) {
    const status = next.progress ? 'in_progress' : 'complete'
    chunks.push({ type: 'task_update', id: 'tool', title: snippet(defuseStream(title), 250), status })
  }
  if (next.text !== shown.text) chunks.push({ type: 'markdown_text', text: next.text.slice(shown.text.length) })
  return chunks
}

/** A stream for as long as Slack and the text allow one, and otherwise a message that is edited. */
export class Previews {
  readonly #api: SlackApi
  readonly #workspace: Workspace
  readonly #streams = new Map<string, Streamed>()

  constructor(api: SlackApi, workspace: Workspace) {
    this.#api = api
    this.#workspace = workspace
  }

  /** A preview is a message too, so a quick answer gets none. A workspace may edit 50 times a minute, and append 100. */
  timing({ thread }: ChatRef): { firstMs: number; everyMs: number } {
    return { firstMs: 0.7 * SECOND, everyMs: (thread ? 1.2 : 1.5) * SECOND }
  }

  async show(chat: ChatRef, view: PreviewView, handle: string | undefined): Promise<string> {
    if (handle && !parse(handle).streams) return (await this.#edit(handle, view)) ?? this.#post(chat, view)
    const next = { text: defuseStream(view.markdown), progress: view.progress }
    const stream = await (handle ? this.#append(handle, next) : this.#start(chat, next, view.requester))
    if (!stream) return this.#post(chat, view)
    this.#streams.set(stream, next)
    return stream
  }

  async remove(_chat: ChatRef, handle: string): Promise<void> {
    const { streams, channel, ts } = parse(handle)
    this.#streams.delete(handle)
    // Stopping has a far lower rate limit than deleting, which must not wait for it.
    if (streams)
      await this.#api.call('chat.stopStream', (client) => client.chat.stopStream({ channel, ts })).catch(() => {})
    await this.#api.call('chat.delete', (client) => client.chat.delete({ channel, ts })).catch(unlessFinal)
  }

  async #start(chat: ChatRef, first: Streamed, requester: string | undefined): Promise<string | undefined> {
    const { thread: thread_ts } = chat
    const chunks = chunksBetween({ text: '', progress: undefined }, first)
    if (!thread_ts || !chunks) return undefined
    const channel = await this.#workspace.channelOf(chat)
    const { team } = await this.#workspace.self()
    const recipient = chat.kind === 'group' && { recipient_user_id: requester, recipient_team_id: team }
    try {
      const { ts } = await this.#api.call('chat.startStream', (client) =>
        client.chat.startStream({ channel, thread_ts, chunks, ...recipient }),
      )
      return `stream:${channel}:${ts}`
    } catch (error) {
      return failureOf(error).kind === 'retry' ? undefined : unlessFinal(error)
    }
  }

  async #append(handle: string, next: Streamed): Promise<string | undefined> {
    const { channel, ts } = parse(handle)
    const shown = this.#streams.get(handle)
    const chunks = shown && chunksBetween(shown, next)
    if (!chunks) return undefined
    if (chunks.length === 0) return handle
    try {
      await this.#api.call('chat.appendStream', (client) => client.chat.appendStream({ channel, ts, chunks }))
      return handle
    } catch (error) {
      // The person has pressed stop, and does not want to see it go on in another message.
      if (codeOf(error) === 'stopped_by_user') throw error
      return unlessFinal(error)
    }
  }

  async #post(chat: ChatRef, view: PreviewView): Promise<string> {
    const channel = await this.#workspace.channelOf(chat)
    const { ts } = await this.#api.call(`chat.postMessage ${channel}`, (client) =>
      client.chat.postMessage({ channel, thread_ts: chat.thread, markdown_text: wholeOf(view), ...NO_UNFURLS }),
    )
    return `message:${channel}:${ts}`
  }

  async #edit(handle: string, view: PreviewView): Promise<string | undefined> {
    const { channel, ts } = parse(handle)
    try {
      await this.#api.call('chat.update', (client) => client.chat.update({ channel, ts, markdown_text: wholeOf(view) }))
      return handle
    } catch (error) {
      if (codeOf(error) !== 'message_not_found') throw error
      return undefined
    }
  }
}

function wholeOf({ text, progress }: PreviewView): string {
  return [text, progress && markdown.emphasis(markdown.text(progress))].filter(Boolean).join('\n\n')
}
