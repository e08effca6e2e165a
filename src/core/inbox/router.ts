import type { Bot } from '../bot.ts'
import type { InboundEvent, InboundMessage } from '../channel.ts'
import type { Localized } from '../i18n.ts'
import type { Speaker } from '../questions.ts'
import type { Chat, Message } from '../store/tables.ts'
import type { Extras } from './messages.ts'
import { Meter } from './meter.ts'
import { strings } from './strings.ts'

/** Decides what an admitted person's event is: an answer, a command, talk among others, or work for the agent. */
export class Router {
  readonly #bot: Bot
  readonly #meter: Meter

  constructor(bot: Bot) {
    this.#bot = bot
    this.#meter = new Meter(bot.clock)
  }

  route(chat: Chat, speaker: Speaker, event: InboundEvent): void {
    const { people, outbox, messages, conversations, questions } = this.#bot
    switch (event.type) {
      case 'message':
        return this.#message(chat, speaker, event)
      case 'tap':
        if (!event.value.startsWith('/')) return questions.tap(chat, speaker, event.value)
        return this.#message(chat, speaker, { ...event, type: 'message', text: event.value })
      case 'joined':
        return people.welcome(chat)
      case 'left':
        // Events may be redelivered out of order, and somebody who has written since is back.
        if ((messages.newest(chat)?.sent_at ?? 0) > (event.sentAt ?? Number.POSITIVE_INFINITY)) return
        this.#bot.chats.setGone(chat, true)
        conversations.stop(chat)
        return outbox.discard(chat, 'chat-gone')
      case 'unsent': {
        const message = messages.byRemoteId(chat, event.id)
        if (!message) return
        messages.erase(message)
        return conversations.withdraw(message)
      }
    }
  }

  #message(chat: Chat, speaker: Speaker, event: InboundMessage): void {
    const { messages, config } = this.#bot
    const text = event.text.length > config.settings.limits.textLength ? '' : event.text.toWellFormed()
    const quote = event.quote && messages.resolve(chat, event.quote)
    const extras: Extras = {
      ...(quote && { quote }),
      ...(event.attachments?.length && { attachments: event.attachments }),
    }
    const stored = Object.keys(extras).length > 0 ? JSON.stringify(extras) : null
    const message = messages.add(
      chat,
      { contact_id: speaker.contactId, remote_id: event.id ?? null, text, extras: stored },
      event.sentAt,
    )

    this.#dispatch(chat, speaker, event, message, extras)
    this.#bot.events.emit('message', chat, messages.get(message.id) ?? message)
  }

  #dispatch(chat: Chat, speaker: Speaker, event: InboundMessage, message: Message, extras: Extras): void {
    const { messages, commands, questions, conversations, config, accounts, attention, shelf, reaches } = this.#bot
    const { limits } = config.settings
    const { text } = message
    const { quote } = extras
    const tooLong = event.text.length > limits.textLength
    if (!event.fromBot && questions.choose(chat, speaker, text)) return messages.end([message], 'answered', 'question')
    const found = commands.match(text, accounts.get(chat.account_id)?.channel?.swallowsSlashes)
    const ignored = attention.reasonToIgnore(chat, event, Boolean(quote?.ofBot), found)
    if (ignored === 'not-addressed' && !tooLong && messages.open(chat).length === 1 && attention.joinsIn(chat, event)) {
      const unasked = { extras: JSON.stringify({ ...extras, unasked: true }) }
      messages.update(message, unasked)
      return conversations.enqueue(chat, [{ ...message, ...unasked }])
    }
    if (ignored) return messages.end([message], 'ignored', ignored)
    if (speaker.role !== 'owner' && !found?.command.urgent) {
      const rate = this.#meter.count(`${speaker.contactId ?? `chat ${chat.id}`}`, limits.memberPerMinute)
      if (rate === 'first-over')
        this.#bot.caps.tellOwner(chat, `contact ${speaker.contactId}`, 'limits.memberPerMinute')
      if (rate !== 'within')
        return this.#refuse(chat, message, 'too-fast', rate === 'first-over' && strings.tooFast(limits.memberPerMinute))
    }
    if (tooLong) return this.#refuse(chat, message, 'too-long', strings.tooLong(limits.textLength))
    if (found) {
      const { command, args } = found
      if (command.access === 'owner' && speaker.role !== 'owner')
        return this.#refuse(chat, message, 'owners-only', strings.ownersOnly)
      if (command.private && chat.kind === 'group')
        return this.#refuse(chat, message, 'direct-only', strings.directOnly)
      questions.dismiss(chat, speaker)
      return commands.execute(command, { chat, role: speaker.role, message, args })
    }
    if (questions.absorb(chat, speaker, text, message.id)) return messages.end([message], 'answered', 'question')

    if (messages.open(chat).filter(({ state }) => state === 'queued').length > limits.waitingPerChat) {
      const tell = this.#meter.count(`full ${chat.id}`, 1) === 'within'
      return this.#refuse(chat, message, 'queue-full', tell && strings.queueFull(limits.waitingPerChat))
    }
    const aimed = shelf.addressed(chat, reaches.for(chat, speaker.contactId), text)
    const changes = aimed && { text: aimed.text, extras: JSON.stringify({ ...extras, session: aimed.session.id }) }
    if (changes) messages.update(message, changes)
    conversations.enqueue(chat, [{ ...message, ...changes }])
  }

  #refuse(chat: Chat, message: Message, reason: string, notice: Localized | false): void {
    const { messages, outbox } = this.#bot
    messages.end([message], 'refused', reason)
    messages.update(message, { text: '', extras: null })
    if (notice) outbox.post(chat, notice, { messageId: message.id })
  }
}
