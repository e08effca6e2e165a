import type { Bot } from '../bot.ts'
import { extrasOf } from '../inbox/messages.ts'
import type { Chat, Message } from '../store/tables.ts'
import { literal } from '../text/parse.ts'

/** Ends a message on an account whose agent is off. */
export function answerWithoutAgent({ accounts, messages, outbox, people }: Bot, chat: Chat, message: Message): void {
  const template = accounts.get(chat.account_id)?.settings.autoReply ?? ''
  const sender = people.get(message.contact_id ?? chat.contact_id)
  const reply = template.replace(/\{(content|from)\}/g, (_whole, key) =>
    literal(key === 'content' ? message.text : sender.name || sender.remote_id),
  )
  const answers = reply.trim() && !message.origin && !extrasOf(message).unasked
  messages.end([message], answers ? 'answered' : 'ignored', 'agent-off')
  if (answers) outbox.post(chat, reply, { messageId: message.id })
}
