import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import type { ChatRef, InboundEvent } from '../channel.ts'
import type { TurnContext } from '../events.ts'
import { strings as peopleStrings } from '../people/strings.ts'
import type { Picture } from '../ports/media.ts'
import { isOutOfRoom } from '../room.ts'
import { db, prepared } from '../store/store.ts'
import type { Chat, Contact, Message, Tables } from '../store/tables.ts'
import { Meter } from './meter.ts'
import { Router } from './router.ts'
import { strings } from './strings.ts'

/** What the model is told of a message's attachments, and shown of them. */
export interface Opened {
  readonly lines: readonly string[]
  readonly pictures: readonly Picture[]
}

/** While events keep coming, turns begin one at a time, so that the platform is acknowledged quickly. */
const MORE_MAY_COME_MS = 30

const seenKey = prepared((accountId: number, key: string) =>
  db.selectFrom('seen').select('key').where('account_id', '=', accountId).where('key', '=', key),
)
const markSeen = prepared((row: Tables['seen']) => db.insertInto('seen').orIgnore().values(row))

/** An unsend may overtake its message, which then counts as seen. */
const unsentKey = (chat: ChatRef, messageId: string): string => `unsent:${chat.id}:${messageId}`

/**
 * The way in. An event is deduplicated, authorised and routed in the transaction that stores it and the
 * platform's cursor, so that after a crash it has either wholly happened or will be delivered again.
 */
export class Inbox {
  /** Fetches a message's attachments when its turn comes, so nothing is downloaded for anybody who gets no answer. */
  open: (turn: TurnContext, message: Message) => Promise<Opened> = async () => ({ lines: [], pictures: [] })
  readonly #bot: Bot
  #router: Router
  #strangers: Meter

  constructor(bot: Bot) {
    this.#bot = bot
    this.#router = new Router(bot)
    this.#strangers = new Meter(bot.clock)
  }

  async receive(account: Account, events: readonly InboundEvent[], alongside?: (taken: number) => void): Promise<void> {
    const { store, conversations } = this.#bot
    try {
      store.transaction(() => {
        let taken = 0
        for (const event of events) {
          if (this.#isRepeat(account, event)) continue
          this.#take(account, event)
          taken++
        }
        alongside?.(taken)
      })
    } catch (error) {
      // The events will come again, and each time would count against their senders' rate.
      this.#router = new Router(this.#bot)
      this.#strangers = new Meter(this.#bot.clock)
      throw error
    }
    if (events.length === 0) return
    conversations.ramp.narrow(MORE_MAY_COME_MS)
    await store.durable()
  }

  #isRepeat(account: Account, event: InboundEvent): boolean {
    const keys = event.type === 'message' && event.id ? [...event.keys, unsentKey(event.chat, event.id)] : event.keys
    return keys.some((key) => this.#bot.store.get(seenKey(account.id, key)))
  }

  /** Finds or makes the records of an event's chat and sender, and keeps what the event brings. */
  #register(
    account: Account,
    event: InboundEvent,
    refused: boolean,
  ): { chat: Chat; place: Contact; sender: Contact | undefined } {
    const { store, clock, people, chats, outbox } = this.#bot
    const when = { refused_at: refused ? clock.now() : null, accepted_at: refused ? null : clock.now() }
    for (const key of event.type === 'unsent' ? [...event.keys, unsentKey(event.chat, event.id)] : event.keys)
      store.run(markSeen({ account_id: account.id, key, ...when }))
    const direct = event.chat.kind === 'direct'
    const sender =
      event.sender && (direct || !refused)
        ? people.ensure(account, 'person', event.sender, event.senderName)
        : undefined
    const place = direct && sender ? sender : people.ensure(account, 'group', event.chat.id, event.chatName)
    const chat = chats.ensure(account, event.chat, place)
    if (event.type !== 'left' && event.type !== 'unsent') {
      chats.setGone(chat, false)
      outbox.heardFrom(account, chat, event.grant)
      for (const contact of [place, sender])
        if (contact) store.afterCommit(() => void people.learnName(account, event.chat, contact))
    }
    return { chat, place, sender }
  }

  #take(account: Account, event: InboundEvent): void {
    const { people, store, outbox, messages, log } = this.#bot
    if (event.chat.kind === 'direct' && !event.sender) return
    if (event.fromBot && account.settings.bots === 'ignore') return
    if (this.#pairs(account, event)) return
    const role = people.roleIn(account, event.chat, event.sender)
    if (!role) return this.#refuse(account, event)
    const { chat, sender } = this.#register(account, event, false)
    try {
      store.transaction(() => this.#router.route(chat, { contactId: sender?.id ?? null, role }, event))
    } catch (error) {
      if (isOutOfRoom(error)) throw error
      // Failing the whole batch would have the platform deliver the same fault for ever.
      log.error(`a message in chat ${chat.id} could not be handled`, error)
      const message = messages.add(chat, { contact_id: sender?.id ?? null, text: '' }, event.sentAt)
      messages.end([message], 'failed', 'internal-error')
      outbox.post(chat, strings.internalError, { messageId: message.id })
    }
  }

  /** Admits the sender of a pairing code. The code itself is stored nowhere. */
  #pairs(account: Account, event: InboundEvent): boolean {
    const { people, pairing, messages, outbox, log } = this.#bot
    if (event.type !== 'message' || event.chat.kind !== 'direct' || !event.sender || event.text.length > 50)
      return false
    const standing = people.standingOf(account, 'person', event.sender)
    const granted = standing === 'blocked' ? undefined : pairing.redeem(event.text)
    if (!granted) return false
    const { chat, place } = this.#register(account, event, false)
    if (standing !== 'owner') people.record(place, granted)
    const message = messages.add(chat, { contact_id: place.id, text: '' }, event.sentAt)
    messages.end([message], 'answered', 'paired')
    outbox.post(chat, peopleStrings.paired[standing === 'owner' ? standing : granted], { messageId: message.id })
    log.info(`contact ${place.id} on ${account.name} paired as ${granted}`)
    return true
  }

  /** A stranger gets one pending request and at most one notice. What they wrote is not kept. */
  #refuse(account: Account, event: InboundEvent): void {
    const { people, messages, outbox, config, log } = this.#bot
    const { limits } = config.settings
    const direct = event.chat.kind === 'direct'
    if (
      event.type !== 'joined' &&
      !(event.type === 'message' && (direct || event.mentionsBot || event.text.startsWith('/')))
    )
      return
    const remoteId = direct ? (event.sender ?? '') : event.chat.id
    const standing = people.standingOf(account, direct ? 'person' : 'group', remoteId)
    if (standing === 'none' && people.pendingCount() >= limits.pendingStrangers) return
    if (this.#strangers.count(`${account.id} ${remoteId}`, limits.memberPerMinute) !== 'within') return
    const { chat, place } = this.#register(account, event, true)
    if (event.type === 'message') {
      const message = messages.add(chat, { contact_id: direct ? place.id : null, text: '' }, event.sentAt)
      messages.end([message], 'refused', standing === 'none' || standing === 'pending' ? 'stranger' : 'blocked')
    }
    if (standing !== 'none') return
    people.request(account, event.chat, place)
    log.info(`contact ${place.id} on ${account.name} asks to be let in`)
    if (account.settings.strangers === 'notify') {
      outbox.post(chat, direct ? peopleStrings.waitForApproval : peopleStrings.groupWaits, { purpose: 'courtesy' })
    }
  }
}
