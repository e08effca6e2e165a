import { createHash, randomUUID } from 'node:crypto'
import type {
  AppsConnectionsOpenResponse,
  AuthTestResponse,
  BotsInfoResponse,
  ChatPostMessageResponse,
  ChatStartStreamResponse,
  ConversationsHistoryResponse,
  ConversationsInfoResponse,
  ConversationsOpenResponse,
  UsersInfoResponse,
} from '@slack/web-api'
import { manifest } from '../../src/channels/slack/manifest.ts'
import { Simulator, TestClock } from './server.ts'
import { SlackChat } from './slack-chat.ts'
import { SlackSockets } from './slack-socket.ts'

const refuse = (error) => ({ ok: false, error })
const ok = { ok: true }
/** Errs on the side of a ping: Slack does not say which of these it reads inside Markdown. */
const PING = /<@[UW]|<!(here|channel|everyone|subteam)|(?<![\w/])@(here|channel|everyone)\b|\]\([@!]/
/** Slack may return fewer than were asked for. */
const PAGE = 15

const SCOPES = {
  'agents.sessions.setStatus': 'assistant:write',
  'bots.info': 'users:read',
  'chat.postMessage': 'chat:write',
  'conversations.info': 'channels:read',
  'conversations.open': 'im:write',
  'files.completeUploadExternal': 'files:write',
  'files.getUploadURLExternal': 'files:write',
  'reactions.add': 'reactions:write',
  'reactions.remove': 'reactions:write',
  'users.info': 'users:read',
}

/** Slack's Web API and Socket Mode, for one app in one workspace. */
export default class SlackSimulator extends Simulator {
  appId = 'A0PARLEY'
  teamId = 'T0ACME'
  botUser = 'U0PARLEY'
  botId = 'B0PARLEY'
  botToken = `xoxb-${randomUUID()}`
  appToken = `xapp-1-${this.appId}-1-${randomUUID()}`
  scopes = [...manifest.oauth_config.scopes.bot]
  sockets = new SlackSockets(this)
  /** The error that a method answers with. */
  refusals = {}
  /** The `Retry-After` that a method's next call gets, in seconds. */
  limits = {}
  /** Markdown that holds this is refused. */
  invalidText: string | undefined
  /** The methods called, in order. */
  calls = []
  #limitedUntil = {}
  #chats = new Map()
  #uploads = new Map()
  #lastMicros = 0

  constructor(clock = new TestClock()) {
    super()
    this.clock = clock
  }

  get drained() {
    return this.sockets.drained
  }

  async stop() {
    this.sockets.close()
    await super.stop()
  }

  account(extra = {}) {
    return { platform: 'slack', botToken: this.botToken, appToken: this.appToken, apiUrl: `${this.url}/api/`, ...extra }
  }

  nextTs() {
    this.#lastMicros = Math.max(this.#lastMicros + 1, this.clock.now() * 1000)
    return String(this.#lastMicros).replace(/\d{6}$/, '.$&')
  }

  idOf(name, prefix = 'U') {
    return prefix + createHash('md5').update(name).digest('hex').slice(0, 10).toUpperCase()
  }

  #chat(id, channel, name) {
    if (!this.#chats.has(channel)) this.#chats.set(channel, new SlackChat(this, { id, channel, name }))
    return this.#chats.get(channel)
  }

  user(name) {
    return this.#chat(this.idOf(name), this.idOf(name, 'D'), name)
  }

  group(name) {
    return this.#chat(this.idOf(name, 'C'), this.idOf(name, 'C'), name)
  }

  handle(call) {
    const { request, url, raw } = call
    if (!url.pathname.startsWith('/api/')) return this.#transfer(call)
    const method = url.pathname.replace('/api/', '')
    const args = Object.fromEntries(new URLSearchParams(raw.toString()))
    for (const key of ['blocks', 'chunks', 'metadata', 'files']) args[key] &&= JSON.parse(args[key])
    const token = request.headers.authorization?.replace('Bearer ', '')
    const headers = { 'x-oauth-scopes': this.scopes.join(',') }
    const json = (value) => call.json(value, 200, headers)
    this.calls.push(method)

    if (![this.botToken, this.appToken].includes(token)) return json(refuse('invalid_auth'))
    if (method === 'auth.test' && token === this.appToken) return json({ ok: true, app_id: this.appId })
    if ((method === 'apps.connections.open') !== (token === this.appToken))
      return json(refuse('not_allowed_token_type'))
    this.require(!(this.clock.now() < this.#limitedUntil[method]), `${method} waits for Retry-After`)
    const seconds = this.limits[method]
    if (seconds) {
      delete this.limits[method]
      this.#limitedUntil[method] = this.clock.now() + seconds * 1000
      return call.json(refuse('ratelimited'), 429, { 'retry-after': String(seconds) })
    }
    if (this.refusals[method]) return json(refuse(this.refusals[method]))
    if (SCOPES[method] && !this.scopes.includes(SCOPES[method])) return json(refuse('missing_scope'))

    const channel = args.channel ?? args.channel_id
    const chat = this.#chats.get(channel)
    if (channel && !chat) return json(refuse('channel_not_found'))
    const answer = () => this.#methods[method](args, chat)
    // Only final messages carry metadata.
    if (args.metadata || args.files) return this.throughOutage(call, () => [answer(), 200, headers])
    return json(answer())
  }

  #transfer(call) {
    const { request, url, raw, json } = call
    const upload = this.#uploads.get(url.pathname.replace('/upload/', ''))
    if (upload) {
      this.require(raw.length === upload.length, 'an upload has the length that was announced')
      upload.bytes = raw
      return json('OK')
    }
    const mayRead = request.headers.authorization === `Bearer ${this.botToken}` && this.scopes.includes('files:read')
    return mayRead ? this.hand(call, url.pathname) : json('<html>Sign in</html>', 200, { 'content-type': 'text/html' })
  }

  #person(id) {
    return [...this.#chats.values()].find((chat) => chat.id === id)
  }

  #methods = {
    'auth.test': (): AuthTestResponse => ({
      ok: true,
      user: 'parley',
      user_id: this.botUser,
      bot_id: this.botId,
      team: 'Acme',
      team_id: this.teamId,
    }),
    'apps.connections.open': (): AppsConnectionsOpenResponse => ({ ok: true, url: this.sockets.newAddress() }),
    'bots.info': (): BotsInfoResponse => ({ ok: true, bot: { id: this.botId, app_id: this.appId } }),
    'users.info': ({ user }): UsersInfoResponse =>
      this.#person(user)
        ? { ok: true, user: { id: user, profile: { display_name: this.#person(user).name } } }
        : refuse('user_not_found'),
    'conversations.info': (_args, { id, name }): ConversationsInfoResponse => ({ ok: true, channel: { id, name } }),
    'conversations.open': ({ users }): ConversationsOpenResponse =>
      this.#person(users) ? { ok: true, channel: { id: this.#person(users).channel } } : refuse('user_not_found'),
    'conversations.history': (args, { messages }) =>
      this.#page(args, messages.filter(({ ts, thread_ts = ts }) => thread_ts === ts).reverse()),
    'conversations.replies': (args, { messages }) => {
      const root = messages.find(({ ts }) => ts === args.ts)
      const replies = messages.filter((message) => message !== root && message.thread_ts === args.ts)
      return root ? this.#page(args, replies, root) : refuse('thread_not_found')
    },
    'chat.postMessage': (args, chat) => this.#post(args, chat),
    'files.getUploadURLExternal': ({ filename, length }) => {
      const file_id = this.idOf(randomUUID(), 'F')
      this.#uploads.set(file_id, { name: filename, length: Number(length) })
      return { ok: true, file_id, upload_url: `${this.url}/upload/${file_id}` }
    },
    'files.completeUploadExternal': ({ files: [{ id }], thread_ts }, chat) => {
      const { name, bytes } = this.#uploads.get(id)
      this.#uploads.delete(id)
      const { ts } = this.#addOwn(chat, { text: '', files: [{ id, name }], ...(thread_ts && { thread_ts }) })
      chat.show({ ts, thread: thread_ts, file: { kind: 'file', name, bytes } })
      return { ok: true, files: [{ id }] }
    },
    'chat.update': ({ ts, markdown_text }, chat) => {
      const preview = chat.previews.find((preview) => preview.ts === ts && !preview.gone)
      if (!preview) return refuse('message_not_found')
      this.require(!preview.streaming, 'a stream cannot be edited')
      preview.views.push(this.#checked(markdown_text))
      return ok
    },
    'chat.delete': ({ ts }, chat) => {
      const preview = chat.previews.find((preview) => preview.ts === ts)
      this.require(preview, 'only previews are deleted')
      if (preview.gone) return refuse('message_not_found')
      preview.gone = true
      chat.unsend(preview)
      return ok
    },
    'chat.startStream': (
      { thread_ts, chunks, recipient_user_id, recipient_team_id },
      chat,
    ): ChatStartStreamResponse => {
      this.require(thread_ts, 'a stream is in a thread')
      this.require(chat.direct || (recipient_user_id && recipient_team_id), 'a stream in a channel names its recipient')
      const { ts } = this.#addOwn(chat, { text: '', thread_ts })
      const preview = { ts, thread: thread_ts, via: 'stream', streaming: true, views: [], tasks: [], gone: false }
      chat.previews.push(preview)
      this.#append(preview, chunks)
      return { ok: true, ts }
    },
    'chat.appendStream': ({ ts, chunks }, chat) => {
      const preview = chat.previews.find((preview) => preview.ts === ts && preview.streaming)
      return preview ? this.#append(preview, chunks) : refuse('message_not_in_streaming_state')
    },
    'chat.stopStream': ({ ts }, chat) => {
      const preview = chat.previews.find((preview) => preview.ts === ts && preview.streaming)
      if (!preview) return refuse('message_not_in_streaming_state')
      preview.streaming = false
      return ok
    },
    'reactions.add': ({ timestamp, name }, { reactions }) => {
      const names = reactions.get(timestamp) ?? new Set()
      if (names.has(name)) return refuse('already_reacted')
      reactions.set(timestamp, names.add(name))
      return ok
    },
    'reactions.remove': ({ timestamp, name }, { reactions }) =>
      reactions.get(timestamp)?.delete(name) ? ok : refuse('no_reaction'),
    'agents.sessions.setStatus': ({ thread_ts, status }, chat) => {
      this.require(thread_ts && ['active', 'processing'].includes(status), 'a status is of a thread')
      chat.statuses.push(status)
      return ok
    },
  }

  #page(
    { oldest = 0, latest = Infinity, limit, cursor = 0, include_all_metadata },
    all,
    root?,
  ): ConversationsHistoryResponse {
    const within = all.filter(({ ts }) => Number(ts) > Number(oldest) && Number(ts) < Number(latest))
    const end = Number(cursor) + Math.min(Number(limit), PAGE)
    const messages = [...(root && !cursor ? [root] : []), ...within.slice(Number(cursor), end)].map((message) =>
      include_all_metadata === 'true' ? message : { ...message, metadata: undefined },
    )
    return { ok: true, messages, response_metadata: { next_cursor: end < within.length ? String(end) : '' } }
  }

  #checked(text) {
    this.require(text.length > 0 && text.length <= 12_000, `a text of ${text.length} characters`)
    this.require(!PING.test(text), `a ping in ${text.slice(0, 200)}`)
    return text
  }

  #append(preview, chunks) {
    this.require(chunks.length > 0, 'a stream is given something')
    for (const chunk of chunks) {
      if (chunk.type === 'task_update') preview.tasks.push(`${chunk.status}: ${chunk.title}`)
      else preview.views.push(this.#checked((preview.views.at(-1) ?? '') + chunk.text))
    }
    return ok
  }

  /** The bot hears its own messages too. */
  #addOwn(chat, fields) {
    const message = chat.add({ user: this.botUser, bot_id: this.botId, ...fields })
    chat.emit({ ...message, channel: chat.channel, event_ts: message.ts })
    return message
  }

  #post({ thread_ts, markdown_text, text, blocks, metadata, ...options }, chat): ChatPostMessageResponse {
    this.require(!(markdown_text && (text || blocks)), 'markdown_text excludes text and blocks')
    this.require(options.unfurl_links === 'false' && options.unfurl_media === 'false', 'nothing is unfurled')
    this.require(!/[<>]/.test(text ?? ''), 'text is escaped')
    const buttons = blocks?.find(({ type }) => type === 'actions').elements ?? []
    this.require(
      buttons.length <= 25 &&
        new Set(buttons.map(({ action_id }) => action_id)).size === buttons.length &&
        buttons.every((button) => button.text.text.length <= 75 && button.value.length <= 2000),
      'the buttons are within limits',
    )
    const markdown = markdown_text ?? blocks?.[0].text
    if (chat.archived) return refuse('is_archived')
    if (this.invalidText && markdown?.includes(this.invalidText)) return refuse('invalid_blocks')
    const shown = this.#checked(markdown ?? text)
    const { ts } = this.#addOwn(chat, { text: shown, metadata, ...(thread_ts && { thread_ts }) })
    if (metadata) chat.show({ ts, thread: thread_ts, text: shown, plain: !markdown, buttons })
    else chat.previews.push({ ts, thread: thread_ts, via: 'edits', views: [shown], gone: false })
    return { ok: true, ts, channel: chat.channel }
  }
}
