import type { Bot } from '../core/bot.ts'
import { db } from '../core/store/store.ts'
import { messagesOf } from './status.ts'

export type ActivityEntry = ReturnType<typeof messagesOf>[number] & {
  readonly chatId: number
  readonly name: string | null
  /** Part of its answer did not arrive, or may not have. */
  readonly canResend: boolean
}

export interface HeldChat {
  readonly chat: number
  readonly account: string
  readonly name: string
  readonly reason: string | null
  readonly count: number
}

export function activityOf(bot: Bot, count: number): ActivityEntry[] {
  const whose = db
    .selectFrom('messages')
    .innerJoin('chats', 'chats.id', 'messages.chat_id')
    .innerJoin('contacts', 'contacts.id', 'chats.contact_id')
    .select(['chats.id as chatId', 'contacts.name', 'messages.answered_with'])
  return messagesOf(bot, count).map((trace) => {
    const { answered_with, ...chat } = bot.store.one(whose.where('messages.id', '=', trace.id))
    const wasAnswered =
      trace.steps.some(({ state }) => state === 'answered') && (answered_with ?? trace.id) === trace.id
    const isLost = (trace.state === 'uncertain' || trace.state === 'failed') && trace.reason !== 'revoked'
    return { ...trace, ...chat, canResend: wasAnswered && isLost }
  })
}

export function heldChats({ accounts, outbox, chats, people }: Bot): HeldChat[] {
  return accounts.all().flatMap((account) =>
    outbox.unsent(account).flatMap(({ chat_id: chat, state, reason, count }) => {
      if (state !== 'held') return []
      const { name, remote_id } = people.get(chats.get(chat).contact_id)
      return { chat, account: account.name, name: name || remote_id, reason, count }
    }),
  )
}

/** If the platform still refuses them, they are held again. */
export function retryHeld({ chats, outbox }: Bot, chat: number): void {
  outbox.release(chats.get(chat))
}

export function discardHeld({ chats, outbox }: Bot, chat: number): void {
  outbox.discard(chats.get(chat), 'discarded')
}

export function resend({ chats, outbox }: Bot, { chat, message }: { chat: number; message: number }): boolean {
  return outbox.resend(chats.get(chat), message)
}
