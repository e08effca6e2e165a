import { createHash, createHmac, randomUUID } from 'node:crypto'
import type { webhook } from '@line/bot-sdk'
import { Phone, Simulator, TestClock } from './server.ts'

const hexOf = (name) => createHash('md5').update(name).digest('hex')

class LineChat extends Phone {
  loading = 0
  blocked = false
  size = 1

  constructor(platform, id, source: webhook.Source) {
    super(platform)
    Object.assign(this, { platform, id, source })
  }

  /** Builds an event. One with `repliable` gets a reply token. */
  event(fields, { from = undefined, repliable = true } = {}): webhook.Event {
    const { platform } = this
    const replyToken = repliable ? randomUUID().replaceAll('-', '') : undefined
    if (replyToken) platform.replyTokens.set(replyToken, { chat: this, at: platform.clock.now() })
    const source = from ? { ...this.source, userId: platform.user(from).id } : this.source
    const common = {
      timestamp: platform.clock.now(),
      mode: 'active',
      webhookEventId: randomUUID(),
      deliveryContext: { isRedelivery: false },
    }
    return { ...common, source, replyToken, ...fields }
  }

  async emit(fields, options?) {
    const event = this.event(fields, options)
    await this.deliver(event)
    return event
  }

  /** Also hands an event over again. */
  async deliver(event) {
    const status = await this.platform.post([event])
    if (status !== 200) throw new Error(`The webhook answered ${status}`)
  }

  say(text, { from, ...extra } = {}) {
    return this.emit(
      { type: 'message', message: { type: 'text', id: this.platform.nextId(), quoteToken: 'q', text, ...extra } },
      { from },
    )
  }

  /** A caption is a message of its own. */
  async sendFile({ kind, bytes, name, caption, from }) {
    const id = this.platform.nextId()
    const path = kind === 'sticker' ? `/stickershop/v1/sticker/${id}/android/sticker.png` : `message/${id}/content`
    this.platform.offers.set(path, bytes)
    const own = { contentProvider: { type: 'line' } }
    const content = {
      picture: { type: 'image', ...own },
      video: { type: 'video', ...own },
      voice: { type: 'audio', ...own },
      sticker: { type: 'sticker', packageId: '1', stickerId: id, keywords: ['wave'] },
      file: { type: 'file', fileName: name, fileSize: bytes.length },
    }[kind]
    const event = await this.emit({ type: 'message', message: { id, ...content } }, { from })
    return caption ? this.say(caption, { from }) : event
  }

  /** The app fetches a file from the bot's public address. */
  async nextFile(timeoutMs?) {
    const { message } = await this.nextBubble(timeoutMs)
    const [, name, link] = /^📎 (.*) \(.*\)\n(.*)$/.exec(message.text) ?? []
    const url = message.originalContentUrl ?? link
    if (!url) throw new Error(`Expected a file, and got: ${message.text}`)
    const open = async (address) => address && Buffer.from(await (await this.platform.visit(address)).arrayBuffer())
    const kind = { image: 'picture', text: 'file' }[message.type] ?? message.type
    return { kind, name, url, bytes: await open(url), preview: await open(message.previewImageUrl), message }
  }

  mention(from, text) {
    const mentionees = [{ type: 'user', index: 0, length: 7, userId: this.platform.botId, isSelf: true }]
    return this.say(`@Parley ${text}`, { from, mention: { mentionees } })
  }

  tap(action, from?) {
    return this.emit({ type: 'postback', postback: { data: action.data } }, { from })
  }

  unsend(event) {
    return this.emit({ type: 'unsend', unsend: { messageId: event.message.id } }, { repliable: false })
  }
}

/** LINE's Messaging API, and the webhooks that it sends. */
export default class LineSimulator extends Simulator {
  /** A reply has no way to ask whether it got through. */
  unknowable = ['lose']
  channelId = String(2_000_000_000 + Math.floor(Math.random() * 1e8))
  channelSecret = hexOf(randomUUID())
  pastedToken = `pasted-${randomUUID()}`
  botId = `U${hexOf('bot')}`
  webhookUrl = ''
  replyTokenMs = 60_000
  quota: number | undefined = 200
  used = 0
  /** Pushes that were accepted. */
  pushes = 0
  pushCalls = 0
  /** How many further sends get the short rate limit's 429. */
  rateLimited = 0
  /** LINE may say that the month is spent while the quota shows some left. */
  monthIsSpent = false
  /** Sends with this text are refused as invalid. */
  invalidText: string | undefined
  /** The webhook URL in the console, its switch, and how many further tests of it fail. */
  endpoint: string | undefined
  usesWebhook = true
  unreachableTests = 0
  /** How many further requests for content are told to wait. */
  preparing = 0
  accessTokens = new Map()
  replyTokens = new Map()
  #retryKeys = new Map()
  #chats = new Map()
  #ids = 500000000000000000n

  constructor(clock = new TestClock()) {
    super()
    this.clock = clock
  }

  nextId() {
    return String(++this.#ids)
  }

  account(extra = {}) {
    const { channelId, channelSecret, url } = this
    return { platform: 'line', channelId, channelSecret, apiUrl: url, dataApiUrl: url, ...extra }
  }

  idOf(name, prefix = 'U') {
    return prefix + hexOf(name)
  }

  #chat(id, name, source) {
    if (!this.#chats.has(id)) this.#chats.set(id, Object.assign(new LineChat(this, id, source), { name }))
    return this.#chats.get(id)
  }

  user(name) {
    return this.#chat(this.idOf(name), name, { type: 'user', userId: this.idOf(name) })
  }

  group(name) {
    return this.#chat(this.idOf(name, 'C'), name, { type: 'group', groupId: this.idOf(name, 'C') })
  }

  room(name) {
    return this.#chat(this.idOf(name, 'R'), name, { type: 'room', roomId: this.idOf(name, 'R') })
  }

  /** Stands in for the tunnel. */
  visit(publicUrl, init?) {
    return fetch(new URL(new URL(publicUrl).pathname, this.webhookUrl), init)
  }

  sign(body) {
    return createHmac('sha256', this.channelSecret).update(body).digest('base64')
  }

  async post(events, body = JSON.stringify({ destination: this.botId, events }), signature = this.sign(body)) {
    const response = await fetch(this.webhookUrl, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json', 'x-line-signature': signature },
    })
    await response.arrayBuffer()
    return response.status
  }

  handle(call) {
    const { request, url, raw, body, json } = call
    const path = url.pathname.replace('/v2/bot/', '')
    if (path === '/oauth2/v3/token') {
      const form = new URLSearchParams(raw.toString())
      const valid =
        form.get('grant_type') === 'client_credentials' &&
        form.get('client_id') === this.channelId &&
        form.get('client_secret') === this.channelSecret
      if (!valid) return json({ error: 'invalid_client' }, 400)
      const access_token = `issued-${randomUUID()}`
      this.accessTokens.set(access_token, this.clock.now() + 900_000)
      return json({ access_token, expires_in: 900, token_type: 'Bearer' })
    }
    if (path.startsWith('/stickershop/')) return this.hand(call, path)
    const token = request.headers.authorization?.replace('Bearer ', '')
    if (token !== this.pastedToken && !(this.accessTokens.get(token) > this.clock.now()))
      return json({ message: 'Authentication failed' }, 401)

    const [area, id, detail, member] = path.split('/')
    const chat = this.#chats.get(id)
    if (path === 'message/reply' || path === 'message/push')
      return this.throughOutage(call, () => this.#send(path, body, request.headers['x-line-retry-key']))
    if (detail === 'content') return this.preparing-- > 0 ? json({}, 202) : this.hand(call, path)
    if (path === 'message/quota')
      return json(this.quota === undefined ? { type: 'none' } : { type: 'limited', value: this.quota })
    if (path === 'message/quota/consumption') return json({ totalUsage: this.used })
    if (path === 'channel/webhook/endpoint') {
      this.require(request.method === 'GET' || body.endpoint.startsWith('https://'), 'a webhook URL is HTTPS')
      this.endpoint = body.endpoint ?? this.endpoint
      return this.endpoint
        ? json({ endpoint: this.endpoint, active: this.usesWebhook })
        : json({ message: 'Not found' }, 404)
    }
    if (path === 'channel/webhook/test') {
      const success = !(this.unreachableTests > 0 && this.unreachableTests--)
      return json({ success, statusCode: success ? 200 : 0, reason: success ? 'OK' : 'COULD_NOT_CONNECT' })
    }
    if (path === 'info')
      return json({
        userId: this.botId,
        basicId: '@parley',
        displayName: 'Parley',
        chatMode: 'bot',
        markAsReadMode: 'auto',
      })
    if (path === 'chat/loading/start') {
      this.require(
        body.chatId.startsWith('U') && body.loadingSeconds % 5 === 0 && body.loadingSeconds <= 60,
        'the loading animation is one-to-one, in steps of 5 s',
      )
      this.#chats.get(body.chatId).loading++
      return json({}, 202)
    }
    if (area === 'profile' && chat) return json({ userId: id, displayName: chat.name })
    if (detail === 'summary') return json({ groupId: id, groupName: chat.name })
    if (detail === 'members') return json({ count: chat.size })
    if (detail === 'member') return json({ userId: member, displayName: this.#chats.get(member).name })
    this.require(area === 'profile', `unknown path ${path}`)
    json({ message: 'Not found' }, 404)
  }

  #isValid({ type, text, template, quickReply, originalContentUrl, previewImageUrl, duration }) {
    const isPublic = (url) => url?.startsWith('https://') && url.length <= 2000
    if (type === 'audio') return isPublic(originalContentUrl) && Number.isInteger(duration) && duration > 0
    if (type === 'image' || type === 'video') return isPublic(originalContentUrl) && isPublic(previewImageUrl)
    const actions = template?.actions ?? quickReply?.items.map(({ action }) => action) ?? []
    const fits =
      type === 'template'
        ? template.text.length <= 160 && actions.length <= 4
        : type === 'text' && text.length > 0 && text.length <= 5000
    return (
      fits && actions.length <= 13 && actions.every(({ label, data }) => [...label].length <= 20 && data.length <= 300)
    )
  }

  #send(path, { replyToken, to, messages }, retryKey) {
    const valid = messages.length >= 1 && messages.length <= 5 && messages.every((message) => this.#isValid(message))
    this.require(valid, `invalid messages: ${JSON.stringify(messages).slice(0, 200)}`)
    if (!valid || messages.some(({ text }) => this.invalidText && text?.includes(this.invalidText)))
      return [{ message: 'The request body has 1 error(s)' }, 400]
    if (this.rateLimited > 0 && this.rateLimited--)
      return [{ message: 'The API rate limit has been exceeded. Try again later.' }, 429]
    if (path === 'message/reply') {
      this.require(!retryKey, 'a reply takes no retry key')
      const grant = this.replyTokens.get(replyToken)
      this.replyTokens.delete(replyToken)
      if (!grant || this.clock.now() - grant.at > this.replyTokenMs) return [{ message: 'Invalid reply token' }, 400]
      return [this.#show(grant.chat, messages, 'reply')]
    }
    this.pushCalls++
    this.require(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(retryKey), 'a push carries a UUID as its retry key')
    const earlier = this.#retryKeys.get(retryKey)
    if (earlier) {
      this.require(earlier.body === JSON.stringify(messages), 'a repeated push is unchanged')
      return [
        { message: 'The retry key is already accepted', ...earlier.sent },
        409,
        { 'x-line-accepted-request-id': 'first' },
      ]
    }
    const chat = this.#chats.get(to)
    // LINE takes a push to somebody who is no friend of the bot, and neither delivers nor counts it.
    if (!chat) return [{ sentMessages: messages.map(() => ({ id: this.nextId() })) }]
    if (this.monthIsSpent || this.used + chat.size > (this.quota ?? Number.POSITIVE_INFINITY))
      return [{ message: 'You have reached your monthly limit.' }, 429]
    this.used += chat.size
    this.pushes++
    const sent = this.#show(chat, messages, 'push')
    this.#retryKeys.set(retryKey, { body: JSON.stringify(messages), sent })
    return [sent]
  }

  #show(chat, messages, via) {
    const sentMessages = messages.map((message, index) => {
      const id = this.nextId()
      // Only the last bubble's quick replies show.
      const quick = index === messages.length - 1 ? message.quickReply?.items.map(({ action }) => action) : undefined
      if (!chat.blocked)
        chat.show({
          id,
          via,
          text: message.text ?? message.template?.text,
          buttons: message.template?.actions ?? quick ?? [],
          message,
        })
      return { id }
    })
    return { sentMessages }
  }
}
