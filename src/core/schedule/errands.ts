import type { Bot } from '../bot.ts'
import { DAY, HOUR } from '../clock.ts'
import type { TurnEnded } from '../events.ts'
import { db } from '../store/store.ts'
import type { Chat } from '../store/tables.ts'
import { normalized } from '../text/words.ts'

export type Obstacle = 'unreachable' | 'tokens' | 'model'

/** Whether something posted now would arrive now. */
export async function canReach({ accounts, chats, outbox }: Bot, { id }: Chat): Promise<boolean> {
  const chat = chats.get(id)
  const account = accounts.get(chat.account_id)
  if (!account?.channel || account.health.state === 'failed' || chat.gone || outbox.hasUnsent(chat)) return false
  if (!account.channel.budget || outbox.tickets.sendsLeft(chat) > 0) return true
  return chat.kind === 'direct' && outbox.affordable(chat)
}

/** After turns that failed for want of a key or of money: an hour, doubling up to a day. Any answer ends it. */
function modelRestsUntil({ store }: Bot): number {
  const turns = db
    .selectFrom('messages')
    .select(['reason', 'ended_at'])
    .where('started_at', 'is not', null)
    .where('state', 'in', ['answered', 'failed'])
  const last = store.all(turns.orderBy('id', 'desc').limit(6))
  const other = last.findIndex(({ reason }) => reason !== 'no-key' && reason !== 'no-balance')
  const failures = other < 0 ? last.length : other
  return failures > 0 ? (last[0]?.ended_at ?? 0) + Math.min(HOUR * 2 ** (failures - 1), DAY) : 0
}

/** Why a turn that nobody is waiting for would be wasted now, if it would. */
export async function obstacleTo(bot: Bot, chat: Chat, contactId: number | null): Promise<Obstacle | undefined> {
  const { caps, clock } = bot
  if (!(await canReach(bot, chat))) return 'unreachable'
  if (caps.reached(chat, caps.onTokens(chat, contactId, false))) return 'tokens'
  return modelRestsUntil(bot) > clock.now() ? 'model' : undefined
}

/** Models dress the word up, or give a reason before or after it. */
export function isSkip(answer: string): boolean {
  const text = normalized(answer).trim()
  return (
    /^[^\p{L}\p{N}]*skip[^\p{L}\p{N}]*$/iu.test(text) ||
    /^[^\p{L}\p{N}]*SKIP\b|^\W*SKIP\W*$|(?:^|[\n.。])[\s*`[(]{0,20}SKIP\W*$/u.test(text)
  )
}

/** Passes on an errand's answer, unless the agent chose silence. Returns whether it did. */
export function deliver({ conversations, reaches }: Bot, { chat, session, messages, answer }: TurnEnded): boolean {
  const visible = conversations.visible(answer)
  if (!visible.trim() || isSkip(visible)) return false
  // What answers no message is told to the chat's agent, which needs that only if another session wrote it.
  const messageId = session.reach === reaches.for(chat) ? messages.at(-1)?.id : undefined
  conversations.say(chat, answer, { purpose: 'unasked', messageId })
  return true
}
