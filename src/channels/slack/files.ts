import { createReadStream } from 'node:fs'
import type { ChannelEnv, ChatRef, OutFile, Receipt, Send, Source } from '../../core/channel.ts'
import { type Bytes, bytesOf, streamed, trusted, uploaded } from '../../core/media/transfer.ts'
import type { SlackApi } from './api.ts'
import { unlessFinal } from './failures.ts'
import type { History } from './history.ts'
import type { Workspace } from './workspace.ts'

const DOMAINS = ['slack.com', 'slack-gov.com']

interface Needs {
  readonly env: ChannelEnv
  readonly api: SlackApi
  readonly apiUrl: string
  readonly token: string
  readonly workspace: Workspace
  readonly history: History
}

/** Files, both ways. */
export class Files {
  readonly #needs: Needs

  constructor(needs: Needs) {
    this.#needs = needs
  }

  async download({ url = '', type }: Source, signal: AbortSignal): Promise<Bytes> {
    const { env, apiUrl, token } = this.#needs
    const headers = { authorization: `Bearer ${token}` }
    const response = await env.network.fetch(trusted(url, DOMAINS, [apiUrl]), { headers, signal })
    if (response.headers.get('content-type')?.startsWith('text/html') && type !== 'text/html') {
      await response.body?.cancel()
      throw new Error('Slack answered with its sign-in page: the bot token may lack files:read')
    }
    return bytesOf(response)
  }

  /** A shared file carries no key of ours, so a repeat looks for the id of the earlier upload. */
  async send(chat: ChatRef, file: OutFile, { key, firstTriedAt = 0 }: Send, signal: AbortSignal): Promise<Receipt> {
    const { env, api, apiUrl, workspace, history } = this.#needs
    const channel_id = await workspace.channelOf(chat)
    const slot = `upload:${channel_id}:${chat.thread ?? ''}`
    const earlier = env.state.get<{ key: string; id: string }>(slot)
    if (earlier?.key === key && firstTriedAt) {
      const shares = await history.sharesOf(chat, earlier.id, firstTriedAt).catch(unlessFinal)
      if (!shares) return { ids: [], unconfirmed: true }
      if (shares.length > 0) return { ids: shares }
    }
    const { upload_url = '', file_id: id = '' } = await api.call('files.getUploadURLExternal', (client) =>
      client.files.getUploadURLExternal({ filename: file.name, length: file.size }),
    )
    const url = trusted(upload_url, DOMAINS, [apiUrl])
    const body = streamed(createReadStream(file.path), file.size, 'application/octet-stream')
    await uploaded(env.network.fetch(url, { ...body, signal }))
    signal.throwIfAborted()
    env.state.set(slot, { key, id })
    const place = chat.thread ? { channel_id, thread_ts: chat.thread } : { channel_id }
    await api.call('files.completeUploadExternal', (client) =>
      client.files.completeUploadExternal({ files: [{ id, title: file.name }], ...place }),
    )
    return { ids: [] }
  }
}
