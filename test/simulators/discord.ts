import { createHash, randomUUID } from 'node:crypto'
import {
  type APIGatewayBotInfo,
  type APIInteractionResponse,
  type APIUser,
  ApplicationFlags,
  ChannelType,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  type RESTPostAPIChannelMessageJSONBody,
  type RESTPutAPIApplicationCommandsJSONBody,
} from 'discord-api-types/v10'
import { DiscordChat } from './discord-chat.ts'
import { Gateway } from './discord-gateway.ts'
import { Simulator, TestClock } from './server.ts'

const EPOCH = 1_420_070_400_000
const NONCE_MS = 3 * 60_000
const WINDOW_MS = 5000

const refuse = (status, code, message = Code[code]) => [{ code, message }, status]
const tooFast = (seconds, headers = {}) => [
  { message: 'You are being rate limited.', retry_after: seconds, global: false },
  429,
  { 'retry-after': String(Math.ceil(seconds)), ...headers },
]

/** Discord's REST API and gateway, for one bot in one server. */
export default class DiscordSimulator extends Simulator {
  users = new Map()
  /** By channel id. */
  chats = new Map()
  interactions = new Map()
  commands: RESTPutAPIApplicationCommandsJSONBody = []
  contentIntent = true
  /** Sends, or edits, that one channel takes in five seconds. */
  perWindow = 5
  /** The next send gets a 429 that asks for this many seconds. */
  retryAfter: number | undefined
  guildId = this.idOf('guild')
  roleId = this.idOf('role')
  bot = this.person('Parley', { bot: true })
  token = this.newToken()
  gateway = new Gateway(this)
  #nonces = new Map()
  #windows = new Map()
  #lastId = 0n

  constructor(clock = new TestClock()) {
    super()
    this.clock = clock
  }

  async stop() {
    this.gateway.close()
    await super.stop()
  }

  newToken() {
    return `${Buffer.from(this.bot.id).toString('base64url')}.G1a2b3.${randomUUID()}`
  }

  nextId() {
    const now = BigInt(this.clock.now() - EPOCH) << 22n
    this.#lastId = now > this.#lastId ? now : this.#lastId + 1n
    return String(this.#lastId)
  }

  idOf(name) {
    return String(10n ** 17n + BigInt(`0x${createHash('md5').update(name).digest('hex').slice(0, 14)}`))
  }

  account(extra = {}) {
    return { platform: 'discord', token: this.token, apiUrl: `${this.url}/api`, ...extra }
  }

  person(name, fields = {}): APIUser {
    const id = this.idOf(name)
    if (!this.users.has(id))
      this.users.set(id, { id, username: name, global_name: null, discriminator: '0', avatar: null, ...fields })
    return this.users.get(id)
  }

  user(name) {
    const channel = { id: this.idOf(`direct ${name}`), type: ChannelType.DM, recipients: [this.person(name)] }
    return this.chats.get(channel.id) ?? new DiscordChat(this, this.idOf(name), channel)
  }

  group(name, type = ChannelType.GuildText) {
    const id = this.idOf(`#${name}`)
    const channel = { id, type, name, guild_id: this.guildId, parent_id: this.idOf('category') }
    return this.chats.get(id) ?? new DiscordChat(this, id, channel)
  }

  guild() {
    const all = [...this.chats.values()].map(({ channel }) => channel).filter(({ guild_id }) => guild_id)
    // Threads are left out, as archived ones are.
    const channels = all.filter(({ type }) => type !== ChannelType.PublicThread)
    return { id: this.guildId, channels: channels.map(({ guild_id: _, ...channel }) => channel), threads: [] }
  }

  handle(call) {
    const { request, url, json } = call
    if (!url.pathname.startsWith('/api/')) {
      this.require(!request.headers.authorization, 'the token stays off the media host')
      return this.hand(call, url.pathname)
    }
    const { payload_json, 'files[0]': file } = call.body
    const body = payload_json ? { ...JSON.parse(payload_json), file } : call.body
    const path = url.pathname.replace('/api/v10/', '')
    const [area, id, ...rest] = path.split('/').map(decodeURIComponent)
    const route = `${request.method} ${decodeURIComponent(path).replace(/\d{17,}/g, ':id')}`
    if (area === 'interactions') return json(...this.#acknowledge(id, rest[0], body))
    if (request.headers.authorization !== `Bot ${this.token}`) return json(...refuse(401, 0, '401: Unauthorized'))
    if (area !== 'channels') return json(...this.#general(route, id, body))
    const chat = this.chats.get(id)
    if (!chat) return json(...refuse(404, Code.UnknownChannel))
    if (route !== 'POST channels/:id/messages') return json(...this.#inChannel(route, chat, rest, call))
    if (body.flags & MessageFlags.SuppressNotifications) return json(...this.#create(chat, body))
    return this.throughOutage(call, () => this.#create(chat, body))
  }

  #general(route, id, body) {
    switch (route) {
      case 'GET gateway/bot': {
        const { url, sessionsLeft: remaining } = this.gateway
        const session_start_limit = { total: 1000, remaining, reset_after: 3_600_000, max_concurrency: 1 }
        return [{ url, shards: 1, session_start_limit } satisfies APIGatewayBotInfo]
      }
      case 'GET applications/@me': {
        const flags = this.contentIntent ? ApplicationFlags.GatewayMessageContentLimited : 0
        return [{ id: this.bot.id, name: 'Parley app', bot: this.bot, flags }]
      }
      case 'PUT applications/:id/commands':
        for (const { name, description, name_localizations, description_localizations } of body) {
          const named = [name, ...Object.values(name_localizations)].every((text) =>
            /^[-_\p{L}\p{N}]{1,32}$/u.test(text),
          )
          const described = [description, ...Object.values(description_localizations)].every(
            ({ length }) => length <= 100,
          )
          this.require(named && described, `invalid command ${name}`)
        }
        this.commands = body
        return [body]
      case 'GET users/@me':
        return [this.bot]
      case 'GET users/:id':
        return this.users.has(id) ? [this.users.get(id)] : refuse(404, Code.UnknownUser)
      case 'POST users/@me/channels': {
        const user = this.users.get(body.recipient_id)
        return user ? [this.user(user.username).channel] : refuse(400, Code.InvalidRecipients)
      }
      case 'GET guilds/:id/roles':
        return [[{ id: this.idOf('moderators') }, { id: this.roleId, tags: { bot_id: this.bot.id } }]]
      default:
        this.require(false, `unknown route ${route}`)
        return refuse(404, 0)
    }
  }

  #inChannel(route, chat, [, messageId, , emoji], { url, body }) {
    if (route === 'GET channels/:id') return [chat.channel]
    if (route === 'GET channels/:id/messages') return this.#history(chat, url.searchParams)
    if (route === 'POST channels/:id/typing') {
      chat.typing++
      return ['', 204, { 'content-type': 'text/plain' }]
    }
    const message = chat.messages.find(({ id }) => id === messageId)
    if (!message) return refuse(404, Code.UnknownMessage)
    const preview = chat.previews.find(({ id }) => id === messageId)
    switch (route.replace(/reactions\/.*\/@me/, 'reactions')) {
      case 'GET channels/:id/messages/:id':
        return [message]
      case 'POST channels/:id/messages/:id/threads':
        this.require(body.name.length >= 1 && body.name.length <= 100, 'a thread has a name of 1 to 100 characters')
        if (chat.channel.type !== ChannelType.GuildText) return refuse(400, Code.CannotExecuteActionOnThisChannelType)
        if (!chat.threadsAllowed) return refuse(403, Code.MissingPermissions)
        if (this.chats.has(messageId)) return refuse(400, Code.ThreadAlreadyCreatedForMessage)
        return [chat.startThread(body.name, message).channel, 201]
      case 'PATCH channels/:id/messages/:id':
        if (!this.#isValid(body)) return refuse(400, Code.InvalidFormBodyOrContentType)
        return this.#limited(`edit ${chat.channel.id}`, () => {
          preview.texts.push(body.content)
          return Object.assign(message, { content: body.content })
        })
      case 'DELETE channels/:id/messages/:id':
        preview.removed = true
        chat.unsend(message)
        break
      case 'PUT channels/:id/messages/:id/reactions': {
        const { standing, added } = chat.reactions.get(messageId) ?? { standing: new Set(), added: [] }
        chat.reactions.set(messageId, { standing: standing.add(emoji), added: [...added, emoji] })
        break
      }
      case 'DELETE channels/:id/messages/:id/reactions':
        chat.reactions.get(messageId)?.standing.delete(emoji)
        break
      default:
        this.require(false, `unknown route ${route}`)
    }
    return ['', 204, { 'content-type': 'text/plain' }]
  }

  /** A page is the messages next to its anchor, newest first. */
  #history(chat, query) {
    const [limit, after, before] = [Number(query.get('limit') ?? 50), query.get('after'), query.get('before')]
    this.require(limit <= 100 && !(after && before), 'history takes one anchor, and up to 100 messages')
    const page = after
      ? chat.messages.filter(({ id }) => BigInt(id) > BigInt(after)).slice(0, limit)
      : chat.messages.filter(({ id }) => !before || BigInt(id) < BigInt(before)).slice(-limit)
    return [page.toReversed()]
  }

  #isValid({ content, components = [], allowed_mentions, nonce = '', file }: RESTPostAPIChannelMessageJSONBody) {
    const buttons = components.flatMap((row) => row.components)
    const valid =
      (file ? file.bytes.length <= 10 * 2 ** 20 : content.trim().length > 0) &&
      content.length <= 2000 &&
      nonce.length <= 25 &&
      components.length <= 5 &&
      components.every((row) => row.components.length <= 5) &&
      buttons.every(({ label, custom_id }) => label.length <= 80 && custom_id.length <= 100) &&
      new Set(buttons.map(({ custom_id }) => custom_id)).size === buttons.length
    this.require(valid, `invalid message: ${content.slice(0, 200)}`)
    this.require(JSON.stringify(allowed_mentions) === '{"parse":[],"replied_user":false}', 'a message could ping')
    return valid
  }

  /** In real time, which is what the SDK counts in. */
  #limited(bucket, take) {
    const now = performance.now()
    if (!(this.#windows.get(bucket)?.until > now)) this.#windows.set(bucket, { until: now + WINDOW_MS, used: 0 })
    const window = this.#windows.get(bucket)
    const seconds = (window.until - now) / 1000
    const headers = {
      'x-ratelimit-limit': this.perWindow,
      'x-ratelimit-remaining': Math.max(0, this.perWindow - ++window.used),
      'x-ratelimit-reset-after': seconds.toFixed(3),
    }
    return window.used > this.perWindow ? tooFast(seconds, headers) : [take(), 200, headers]
  }

  #create(chat, body: RESTPostAPIChannelMessageJSONBody) {
    const { content, nonce, flags, components = [], message_reference, file } = body
    if (!this.#isValid(body)) return refuse(400, Code.InvalidFormBodyOrContentType)
    this.require(nonce && body.enforce_nonce, 'a message could be shown twice')
    if (chat.refusal) return refuse(403, chat.refusal)
    const silent = flags & MessageFlags.SuppressNotifications
    if (this.retryAfter && !silent) {
      const answer = tooFast(this.retryAfter)
      this.retryAfter = undefined
      return answer
    }
    const earlier = this.#nonces.get(nonce)
    if (earlier && this.clock.now() - earlier.at < NONCE_MS) return [earlier.message]
    return this.#limited(`create ${chat.channel.id}`, () => {
      const attachments = file ? [{ filename: file.name, size: file.bytes.length }] : []
      const message = chat.post(this.bot, content.trim(), { flags, components, attachments })
      const { id } = message
      this.#nonces.set(nonce, { message, at: this.clock.now() })
      const buttons = components.flatMap((row) => row.components)
      if (silent) chat.previews.push({ id, texts: [content], removed: false })
      else
        chat.show({
          id,
          text: message.content,
          buttons,
          replyTo: message_reference?.message_id,
          ...(file && { file: { ...file, kind: 'file' } }),
        })
      return message
    })
  }

  #acknowledge(id, token, body: APIInteractionResponse) {
    const pending = this.interactions.get(id)
    if (pending?.token !== token || performance.now() - pending.at > 3000) return refuse(404, Code.UnknownInteraction)
    if (pending.answer) return refuse(400, Code.InteractionHasAlreadyBeenAcknowledged)
    const message =
      body.data && this.#isValid(body.data) && pending.chat.post(this.bot, body.data.content, { type: 20 })
    pending.answer = { type: body.type, message }
    return [{ interaction: { id, response_message_id: message?.id } }]
  }
}
