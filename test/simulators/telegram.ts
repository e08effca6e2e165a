import { createHash, randomUUID } from 'node:crypto'
import type { ApiError, BotFullInfo, Chat, Opts, Update, User, WebhookInfo } from 'grammy/types'
import { Simulator, TestClock } from './server.ts'
import { TelegramChat } from './telegram-chat.ts'
import { readText } from './telegram-html.ts'

/** Part of Telegram's fixed list. */
const REACTIONS = new Set(['👀', '🫡', '👍', '👎', '👌', '🎉', '🤔', '😢', '💔', '😴', '✍', '⚡', '💯', '🐳'])
const FILE_KINDS = {
  sendPhoto: 'picture',
  sendAnimation: 'picture',
  sendVideo: 'video',
  sendVoice: 'voice',
  sendAudio: 'audio',
  sendDocument: 'file',
}

const numberOf = (name) => 1e9 + createHash('md5').update(name).digest().readUInt32BE()

class Refused extends Error {
  constructor(error_code, description, parameters?) {
    super(description)
    this.answer = [{ ok: false, error_code, description, parameters } satisfies ApiError, error_code]
  }
}

/** Telegram's Bot API. */
export default class TelegramSimulator extends Simulator {
  /** A send has no key, and a bot cannot read a chat back. */
  unknowable = ['drop', 'lose']
  bots = []
  unansweredTaps = new Set()
  /** What a poll meets: `hang` (it never returns) or a gateway's `502` page. */
  pollFault: 'hang' | '502' | undefined
  /** HTML with this in it is refused as unparsable. */
  unparsable: string | undefined
  perMinute = { private: 60, group: 20, supergroup: 20 }
  /** Until this time, sends get 429. */
  floodedUntil = 0
  floodRefusals = 0
  /** Photos are refused for their shape. */
  refusesPhotos = false

  constructor(clock = new TestClock()) {
    super()
    this.clock = clock
    this.bot = this.addBot('ParleyBot')
  }

  get date() {
    return Math.floor(this.clock.now() / 1000)
  }

  get drained() {
    return this.bots.every(({ queue }) => queue.length === 0)
  }

  addBot(username) {
    const user: User = { id: numberOf(username), is_bot: true, first_name: username, username }
    const bot = {
      user,
      token: `${user.id}:AA${randomUUID()}`,
      privacyMode: false,
      webhook: '',
      menus: new Map(),
      rooms: new Map(),
      queue: [],
      nextUpdateId: 700_000,
      /** The poll that is being held. */
      poll: undefined,
      hungPolls: 0,
    }
    this.bots.push(bot)
    return bot
  }

  account(extra = {}, bot = this.bot) {
    return { platform: 'telegram', token: bot.token, apiUrl: this.url, ...extra }
  }

  idOf(name) {
    return String(numberOf(name))
  }

  /** As on Telegram, a name that ends in "bot" is a bot's. */
  person(name): User {
    return { id: numberOf(name), is_bot: /bot$/i.test(name), first_name: name }
  }

  #chat(bot, chat: Chat) {
    if (bot.rooms.has(chat.id)) return bot.rooms.get(chat.id).topics.get(undefined)
    const room = { chat, topics: new Map(), messages: new Map(), sends: [] }
    bot.rooms.set(chat.id, room)
    return new TelegramChat(this, bot, room)
  }

  user(name, bot = this.bot) {
    return this.#chat(bot, { id: numberOf(name), type: 'private', first_name: name })
  }

  /** In a forum, this is the General topic. */
  group(title, kind: 'group' | 'supergroup' | 'forum' = 'supergroup') {
    if (kind === 'group') return this.#chat(this.bot, { id: -numberOf(title), type: 'group', title })
    const forum = kind === 'forum' && { is_forum: true }
    return this.#chat(this.bot, { id: -1e12 - numberOf(title), type: 'supergroup', title, ...forum })
  }

  enqueue(bot, update) {
    const [type] = Object.keys(update)
    if (bot.allowed?.length && !bot.allowed.includes(type)) return
    bot.queue.push({ ...update, update_id: bot.nextUpdateId++ } satisfies Update)
    bot.poll?.answer()
  }

  /** Gives the bot a new token. */
  revoke(bot = this.bot) {
    bot.token = `${bot.user.id}:AA${randomUUID()}`
    bot.poll?.refuse(401, 'Unauthorized')
  }

  setWebhook(url, bot = this.bot) {
    bot.webhook = url
    if (url) bot.poll?.refuse(409, 'Conflict: terminated by setWebhook request')
  }

  /** What a newer poll does to the one that is being held. */
  displacePoll(bot = this.bot) {
    bot.poll?.refuse(
      409,
      'Conflict: terminated by other getUpdates request; make sure that only one bot instance is running',
    )
  }

  handle(call) {
    const { url, body, json } = call
    const [, owner, stored] = /^\/file\/bot(.*)\/files\/(.*)$/.exec(url.pathname) ?? []
    if (this.bots.some(({ token }) => token === owner)) return this.hand(call, stored)
    const [, token, method] = /^\/bot(\d+:[\w-]+)\/(\w+)$/.exec(url.pathname) ?? []
    if (!token) return json(...new Refused(404, 'Not Found').answer)
    const bot = this.bots.find((candidate) => candidate.token === token)
    if (!bot) return json(...new Refused(401, 'Unauthorized').answer)
    if (method === 'getUpdates') return this.#poll(call, bot, body)
    const take = () => {
      try {
        return [{ ok: true, result: this.#run(bot, method, body) }]
      } catch (error) {
        if (error instanceof Refused) return error.answer
        throw error
      }
    }
    const notifies = FILE_KINDS[method] || (method === 'sendMessage' && !body.disable_notification)
    return notifies ? this.throughOutage(call, take) : json(...take())
  }

  /** An update stays on offer until a poll brings an offset that is past it. */
  #poll({ response, json }, bot, { offset = 0, timeout = 0, limit = 100, allowed_updates }: Opts<'getUpdates'>) {
    if (this.pollFault === 'hang') return void bot.hungPolls++
    if (this.pollFault) return json('<html>Bad Gateway</html>', 502, { 'content-type': 'text/html' })
    if (bot.webhook)
      return json(...new Refused(409, "Conflict: can't use getUpdates method while webhook is active").answer)
    this.displacePoll(bot)
    bot.allowed = allowed_updates ?? bot.allowed
    bot.queue = bot.queue.filter(({ update_id }) => update_id >= offset)
    const release = () => {
      clearTimeout(timer)
      if (bot.poll === poll) bot.poll = undefined
    }
    const end = (...answer) => {
      release()
      json(...answer)
    }
    const poll = {
      answer: () => end({ ok: true, result: bot.queue.slice(0, limit) }),
      refuse: (code, description) => end(...new Refused(code, description).answer),
    }
    const timer = setTimeout(poll.answer, timeout * 1000)
    response.on('close', release)
    bot.poll = poll
    if (bot.queue.length > 0 || timeout === 0) poll.answer()
  }

  /** Refuses what a correct client never asks for. */
  #insist(condition, description) {
    this.require(condition, description)
    if (!condition) throw new Refused(400, `Bad Request: ${description}`)
  }

  #run(bot, method, body) {
    if (FILE_KINDS[method]) return this.#sendFile(bot, method, body)
    switch (method) {
      case 'getFile':
        if (!this.offers.has(body.file_id)) throw new Refused(400, 'Bad Request: invalid file_id')
        if (this.offers.get(body.file_id).length > 20 * 2 ** 20) throw new Refused(400, 'Bad Request: file is too big')
        return { file_id: body.file_id, file_path: `files/${body.file_id}` }
      case 'getMe':
        return {
          ...bot.user,
          active_usernames: [bot.user.username, `${bot.user.username}Alias`],
          can_join_groups: true,
          can_read_all_group_messages: !bot.privacyMode,
        } satisfies Partial<BotFullInfo>
      case 'getWebhookInfo':
        return { url: bot.webhook, has_custom_certificate: false, pending_update_count: 0 } satisfies WebhookInfo
      case 'setMyCommands':
        return this.#setMenu(bot, body)
      case 'answerCallbackQuery':
        if (!this.unansweredTaps.delete(body.callback_query_id)) throw new Refused(400, 'Bad Request: query is too old')
        return true
      case 'sendMessage':
        return this.#send(this.#phone(bot, body), body)
      case 'sendMessageDraft':
        return this.#draft(this.#phone(bot, body), body)
      case 'editMessageText':
        return this.#edit(this.#phone(bot, body).room, body)
      case 'deleteMessage':
        this.#preview(this.#phone(bot, body).room, body.message_id, 'delete').gone = true
        return true
      case 'setMessageReaction':
        return this.#react(this.#phone(bot, body).room, body)
      case 'sendChatAction':
        this.#insist(body.action === 'typing', 'wrong parameter action in request')
        this.#phone(bot, body).typing++
        return true
      default:
        return this.#insist(false, `unknown method ${method}`)
    }
  }

  #phone(bot, { chat_id, message_thread_id }) {
    const room = bot.rooms.get(chat_id)
    this.#insist(room, 'chat not found')
    if (room.chat.id !== chat_id) {
      const parameters = { migrate_to_chat_id: room.chat.id }
      throw new Refused(400, 'Bad Request: group chat was upgraded to a supergroup chat', parameters)
    }
    const phone = room.topics.get(message_thread_id)
    this.#insist(phone, 'message thread not found')
    if (phone.deleted) throw new Refused(400, 'Bad Request: message thread not found')
    if (phone.blocked) throw new Refused(403, 'Forbidden: bot was blocked by the user')
    return phone
  }

  #read({ text: source, parse_mode }) {
    if (parse_mode && this.unparsable && source.includes(this.unparsable))
      throw new Refused(400, "Bad Request: can't parse entities: Unsupported start tag")
    const { error, text, pings } = readText(source, parse_mode)
    this.#insist(!error, `can't parse entities: ${error}`)
    this.#insist(text.length > 0 && text.isWellFormed(), 'message text is empty, or not UTF-8')
    this.#insist(text.length <= 4096, 'message is too long')
    this.require(pings.length === 0, `the bot notified ${pings}`)
    return text
  }

  #spend(room) {
    const now = this.clock.now()
    room.sends = room.sends.filter((at) => now - at < 60_000)
    const freeAt = room.sends.length < this.perMinute[room.chat.type] ? this.floodedUntil : room.sends[0] + 60_000
    if (now >= freeAt) return room.sends.push(now)
    this.floodRefusals++
    const retry_after = Math.ceil((freeAt - now) / 1000)
    throw new Refused(429, `Too Many Requests: retry after ${retry_after}`, { retry_after })
  }

  #send(phone, body: Opts<'sendMessage'>) {
    const text = this.#read(body)
    const buttons = body.reply_markup?.inline_keyboard.flat() ?? []
    const fits = ({ text: label, callback_data }) => label && Buffer.byteLength(callback_data) <= 64
    this.#insist(buttons.length <= 100 && buttons.every(fits), 'BUTTON_DATA_INVALID')
    this.#spend(phone.room)
    const message = phone.record({ from: phone.bot.user, text })
    for (const preview of phone.previews) if (preview.draftId) preview.gone = true
    if (body.disable_notification) {
      const preview = { texts: [text], gone: false, at: performance.now() }
      phone.room.messages.get(message.message_id).preview = preview
      phone.previews.push(preview)
    } else {
      const html = body.parse_mode && body.text
      phone.show({ text, html, buttons, message, replyTo: body.reply_parameters?.message_id })
    }
    return message
  }

  #sendFile(bot, method, { chat_id, message_thread_id, ...body }) {
    const phone = this.#phone(bot, {
      chat_id: Number(chat_id),
      message_thread_id: message_thread_id && Number(message_thread_id),
    })
    const file = body[method.slice('send'.length).toLowerCase()]
    this.#insist(file?.bytes.length > 0 && file.bytes.length <= 50 * 2 ** 20, 'file is empty or too big')
    if (method === 'sendPhoto' && this.refusesPhotos) throw new Refused(400, 'Bad Request: PHOTO_INVALID_DIMENSIONS')
    this.#spend(phone.room)
    const message = phone.record({ from: bot.user })
    phone.show({ file: { ...file, kind: FILE_KINDS[method] }, message })
    return message
  }

  #draft(phone, body: Opts<'sendMessageDraft'>) {
    this.#insist(phone.room.chat.type === 'private' && body.draft_id, 'a draft needs a private chat and an id')
    const text = this.#read(body)
    let draft = phone.standing.find(({ draftId }) => draftId === body.draft_id)
    if (!draft) {
      for (const earlier of phone.previews) earlier.gone = true
      draft = { draftId: body.draft_id, texts: [], gone: false, at: performance.now() }
      phone.previews.push(draft)
    }
    Object.assign(draft, { canStop: body.can_stop, shownAt: this.clock.now() }).texts.push(text)
    return true
  }

  #preview(room, messageId, verb) {
    const preview = room.messages.get(messageId)?.preview
    this.#insist(preview, `only a preview is there to ${verb}`)
    if (preview.gone) throw new Refused(400, `Bad Request: message to ${verb} not found`)
    return preview
  }

  #edit(room, body: Opts<'editMessageText'>) {
    const { texts } = this.#preview(room, body.message_id, 'edit')
    const text = this.#read(body)
    if (text === texts.at(-1)) throw new Refused(400, 'Bad Request: message is not modified')
    this.#spend(room)
    texts.push(text)
    return { ...room.messages.get(body.message_id).message, text, edit_date: this.date }
  }

  #react(room, { message_id, reaction }: Opts<'setMessageReaction'>) {
    this.#insist(reaction.length === 1 && REACTIONS.has(reaction[0].emoji), 'REACTION_INVALID')
    this.#insist(room.messages.has(message_id), 'message to react not found')
    room.messages.get(message_id).reactions.push(reaction[0].emoji)
    return true
  }

  #setMenu(bot, { commands, language_code = '' }: Opts<'setMyCommands'>) {
    const fits = ({ command, description }) => /^[a-z\d_]{1,32}$/.test(command) && /^.{1,256}$/.test(description)
    this.#insist(commands.length <= 100 && commands.every(fits), 'BOT_COMMAND_INVALID')
    this.#insist(/^([a-z]{2})?$/.test(language_code), 'invalid language code specified')
    bot.menus.set(language_code, commands)
    return true
  }
}
