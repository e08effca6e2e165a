import { randomUUID } from 'node:crypto'
import { Phone, Simulator, TestClock } from './server.ts'
import { IlinkCdn } from './wechat-cdn.ts'

const DAY = 24 * 3600_000

/** Ids leave as bare 64-bit numbers. */
const withBareIds = (value) => JSON.stringify(value).replace(/"(message_id|svr_id|msg_id)":"(\d+)"/g, '"$1":$2')

class WeChatPhone extends Phone {
  /** Sends since this person last wrote, and when that was. */
  sends = 0
  wroteAt = 0
  blockedUntil = 0
  recentSends = []
  typing = []
  contextToken = ''

  constructor(platform, bot, id) {
    super(platform)
    Object.assign(this, { platform, bot, id })
  }

  /** Returns the message, which `deliver` can hand over again. */
  say(text, extra = {}) {
    const { platform } = this
    this.sends = 0
    this.wroteAt = Math.max(platform.clock.now(), this.wroteAt + 1)
    this.contextToken = `ctx-${randomUUID()}`
    const message = {
      message_id: platform.nextId(),
      from_user_id: this.id,
      to_user_id: this.bot.id,
      create_time_ms: this.wroteAt,
      message_type: 1,
      message_state: 2,
      context_token: this.contextToken,
      item_list: [{ type: 1, text_item: { text }, ref_msg: extra.ref_msg }],
      ...extra,
      ref_msg: undefined,
    }
    this.deliver(message)
    return message
  }

  /** A sticker comes as a picture, and a caption as a message of its own. */
  sendFile({ kind, bytes, name, caption, encoding }) {
    const [type, key] = { voice: [3, 'voice_item'], file: [4, 'file_item'], video: [5, 'video_item'] }[kind] ?? [
      2,
      'image_item',
    ]
    const about = kind === 'file' && { file_name: name, len: String(bytes.length) }
    const message = this.say('', {
      item_list: [{ type, [key]: { ...this.platform.cdn.offer(bytes, encoding), ...about } }],
    })
    return caption ? this.say(caption) : message
  }

  /** Quotes by id alone, as newer apps do. */
  quote(id, text, partial_text?) {
    return this.say(text, { ref_msg: { svr_id: id, partial_text } })
  }

  deliver(message) {
    this.bot.queue.push(message)
    this.platform.flush(this.bot)
  }
}

/** Tencent's iLink, with the limits and the faults that have been reported of it. */
export default class IlinkSimulator extends Simulator {
  cdn = new IlinkCdn(this)
  bots = new Map()
  calls = []

  sendsPerMessage = 10
  windowMs = DAY
  maxText = 4000
  /** A third send within a second blocks the chat for an hour. */
  blocksBursts = false
  /** Every send gets `ret: -2`. */
  refusesSends = false
  omitsRet = false
  omitsMessageId = false
  /** What a poll meets: `403`, `hang` (it never returns) or `500`. */
  pollFault: '403' | 'hang' | '500' | undefined
  /** A poll is held as usual, and meets its fault only when it is answered. */
  faultsLate = false
  /** A second poller takes the messages, and nobody sees an error. */
  stolen = false
  holdMs = 35_000

  /** The statuses that the next login's polls get, in turn, before `confirmed`. */
  loginScript = []
  pin = '4821'
  scanner = 'scanner@im.wechat'
  redirectHost: string | undefined
  qrCodes = 0
  #ids = 7497484083968569736n

  constructor(clock = new TestClock()) {
    super()
    this.clock = clock
    this.bot = this.addBot()
  }

  nextId() {
    return String(++this.#ids)
  }

  addBot(user?) {
    const bot = {
      id: `${randomUUID().slice(0, 12)}@im.bot`,
      token: `wx-${randomUUID()}`,
      user,
      queue: [],
      phones: new Map(),
      clientIds: new Map(),
      stale: false,
      polls: 0,
    }
    this.bots.set(bot.token, bot)
    return bot
  }

  account(extra = {}, bot = this.bot) {
    return { platform: 'wechat', token: bot.token, botId: bot.id, apiUrl: this.url, cdnUrl: this.cdn.url, ...extra }
  }

  idOf(name) {
    return name.includes('@') ? name : `${name}@im.wechat`
  }

  user(name, bot = this.bot) {
    const id = this.idOf(name)
    if (!bot.phones.has(id)) bot.phones.set(id, new WeChatPhone(this, bot, id))
    return bot.phones.get(id)
  }

  get drained() {
    return [...this.bots.values()].every(({ queue, acknowledged = 0, stale }) => stale || acknowledged === queue.length)
  }

  expire(bot = this.bot) {
    bot.stale = true
    this.flush(bot)
  }

  /** Answers the poll that is being held. */
  flush(bot) {
    bot.answerPoll?.()
  }

  handle(call) {
    const { request, url, body, json } = call
    if (url.pathname.startsWith('/c2c/')) return this.cdn.handle(call)
    const path = url.pathname.replace('/ilink/bot/', '')
    const { headers } = request
    this.calls.push(path)
    this.require(
      headers['ilink-app-id'] === 'bot' && /^\d+$/.test(headers['ilink-app-clientversion']),
      `${path}: iLink-App headers`,
    )
    if (path === 'get_qrcode_status') return json(this.#loginStatus(url))
    this.require(
      headers.authorizationtype === 'ilink_bot_token' && /^\d+$/.test(atob(headers['x-wechat-uin'])),
      `${path}: POST headers`,
    )
    if (path === 'get_bot_qrcode') {
      this.require(!headers.authorization && !body.base_info, 'a login carries no credentials')
      this.heldTokens = body.local_token_list
      const qrcode = `qr${++this.qrCodes}`
      return json(
        url.searchParams.get('bot_type') === '3'
          ? { qrcode, qrcode_img_content: `https://liteapp.weixin.qq.com/q/${qrcode}` }
          : { ret: 2 },
      )
    }
    this.require(/^\d+\.\d+\.\d+/.test(body.base_info?.channel_version), `${path}: base_info`)
    const bot = this.bots.get(headers.authorization?.replace('Bearer ', ''))
    if (!bot || bot.stale) return json({ errcode: -14, errmsg: 'session timeout' })
    const ok = this.omitsRet ? {} : { ret: 0 }
    switch (path) {
      case 'getupdates':
        return this.#poll(call, bot, ok)
      case 'sendmessage':
        return this.throughOutage(call, () => [withBareIds(this.#send(bot, body.msg, ok))])
      case 'getconfig':
        return json({ ...ok, typing_ticket: `ticket-${body.ilink_user_id}` })
      case 'sendtyping':
        this.require(body.typing_ticket === `ticket-${body.ilink_user_id}`, 'typing ticket')
        this.user(body.ilink_user_id, bot).typing.push(body.status)
        return json(ok)
      case 'getuploadurl':
        return json({ ...ok, ...this.cdn.reserve(body) })
      default:
        this.require(path.startsWith('msg/notify'), `unknown path ${path}`)
        return json(ok)
    }
  }

  /** A message stays on offer until a poll brings a cursor that is past it. */
  #poll({ response, body, json }, bot, ok) {
    bot.polls++
    if (this.pollFault === 'hang') return
    if (this.pollFault && !this.faultsLate) return json({}, Number(this.pollFault))
    const from = Number(body.get_updates_buf.replace('cursor-', '') || 0)
    bot.acknowledged = from
    const answer = () => {
      release()
      if (this.pollFault && this.faultsLate) return json({}, Number(this.pollFault))
      if (bot.stale) return json({ ret: -14, errmsg: 'session timeout' })
      const msgs = this.stolen ? [] : bot.queue.slice(from)
      json(
        withBareIds({
          ...ok,
          msgs,
          get_updates_buf: from < bot.queue.length ? `cursor-${bot.queue.length}` : '',
          longpolling_timeout_ms: this.holdMs,
        }),
      )
    }
    const timer = setTimeout(answer, this.holdMs)
    const release = () => {
      clearTimeout(timer)
      if (bot.answerPoll === answer) bot.answerPoll = undefined
    }
    response.on('close', release)
    bot.answerPoll = answer
    if (from < bot.queue.length) answer()
  }

  #send(bot, msg, ok) {
    const phone = this.user(msg.to_user_id, bot)
    const [item] = msg.item_list
    const now = this.clock.now()
    this.require(
      msg.client_id && msg.message_type === 2 && msg.message_state === 2 && msg.item_list.length === 1,
      'the shape of a send',
    )
    if (bot.clientIds.has(msg.client_id)) return { ...ok, message_id: bot.clientIds.get(msg.client_id) }
    phone.recentSends = [...phone.recentSends.filter((at) => now - at < 1000), now]
    if (this.blocksBursts && phone.recentSends.length > 2) phone.blockedUntil = now + 3600_000
    const text = item.text_item?.text
    const spent = phone.sends >= this.sendsPerMessage || now - phone.wroteAt > this.windowMs || now < phone.blockedUntil
    if (this.refusesSends || spent || text?.length > this.maxText) {
      this.failedSends++
      return { ret: -2, errmsg: 'prepare failed' }
    }
    phone.sends++
    const id = this.nextId()
    bot.clientIds.set(msg.client_id, id)
    // A voice item is accepted, and never shown.
    if (item.type !== 3) phone.show({ id, text, item, file: this.cdn.fileOf(item), contextToken: msg.context_token })
    return this.omitsMessageId ? ok : { ...ok, message_id: id }
  }

  #loginStatus(url) {
    const [status = 'confirmed'] = this.loginScript
    if (status.includes('need_verifycode')) {
      if (url.searchParams.get('verify_code') !== this.pin) return { status }
      this.loginScript.shift()
      return { status: 'scaned' }
    }
    this.loginScript.shift()
    if (status === 'scaned_but_redirect') return { status, redirect_host: this.redirectHost ?? new URL(this.url).host }
    if (status !== 'confirmed') return { status }
    for (const old of this.bots.values()) if (old.user === this.scanner) this.expire(old)
    this.bot = this.addBot(this.scanner)
    return {
      status,
      bot_token: this.bot.token,
      ilink_bot_id: this.bot.id,
      baseurl: this.url,
      ilink_user_id: this.scanner,
    }
  }
}
