import type { Bot } from '../bot.ts'
import { extrasOf } from '../inbox/messages.ts'
import type { Chat, Message, Session } from '../store/tables.ts'

export const isAskedFor = (message: Message): boolean => !message.origin && !extrasOf(message).unasked

/** Ends the message if its sender is at a cap. Returns whether it did. */
export function refuseIfCapped({ caps, messages, outbox }: Bot, chat: Chat, message: Message): boolean {
  const cap = caps.reached(chat, caps.onTokens(chat, message.contact_id, !message.origin))
  if (!cap) return false
  messages.end([message], 'refused', cap.setting)
  const notice = isAskedFor(message) && caps.noticeFor(chat, message.contact_id)
  if (notice) outbox.post(chat, notice, { messageId: message.id })
  return true
}

/** Takes a session's waiting messages for a turn, apart from those whose senders have lost their rights or reached a cap. */
export function claim(bot: Bot, chat: Chat, session: Session): Message[] {
  const { messages, accounts, conversations, clock } = bot
  // An account that was switched off has not lost its rights: its messages wait for it.
  if (!accounts.get(chat.account_id)) throw new Error('the account is not running')
  const open = messages.openIn(session)
  // An errand has a turn to itself.
  const errand = open.findIndex(({ origin }) => origin)
  // A burst is mostly one sender's, who need be looked up only once.
  const cleared = new Set<number | null>()
  const taken = (errand < 0 ? open : open.slice(0, errand || 1)).filter((message) => {
    if (cleared.has(message.contact_id)) return true
    if (!conversations.isEntitled(chat, session, message)) messages.end([message], 'refused', 'revoked')
    else if (!refuseIfCapped(bot, chat, message)) cleared.add(message.contact_id)
    return cleared.has(message.contact_id)
  })
  for (const message of taken)
    if (message.state === 'queued') messages.update(message, { state: 'running', started_at: clock.now() })
  return taken
}
