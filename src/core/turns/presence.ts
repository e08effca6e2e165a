import type { Bot } from '../bot.ts'
import { refOf } from '../chats.ts'
import { SECOND, sleep } from '../clock.ts'
import { fetchButton, strings } from '../outbox/strings.ts'
import type { Chat } from '../store/tables.ts'

/** An answer quicker than this needs no sign of work, and the sign could outlive it. */
const TYPING_AFTER_MS = 150
/** How long before the last grant expires it is spent on a way to ask for the answer. */
const LAST_CALL_MS = 7 * SECOND

async function keepTyping(bot: Bot, chat: Chat, signal: AbortSignal): Promise<void> {
  const { accounts, clock, questions, conversations } = bot
  const typing = accounts.get(chat.account_id)?.channel?.typing
  if (!typing) return
  await sleep(clock, TYPING_AFTER_MS, signal)
  await conversations.ramp.cleared()
  if (signal.aborted) return
  while (!signal.aborted) {
    if (!questions.isOpen(chat)) await typing.show(refOf(chat)).catch(() => {})
    await sleep(clock, typing.everyMs, signal)
  }
  await typing.hide?.(refOf(chat)).catch(() => {})
}

/** Where a late answer could not be paid for, the last free send offers a button whose tap brings another. */
async function keepReachable(bot: Bot, chat: Chat, signal: AbortSignal): Promise<void> {
  const { accounts, clock, outbox, chats } = bot
  if (!accounts.get(chat.account_id)?.channel?.budget?.paid) return
  const dueInMs = (): number | undefined => {
    const last = outbox.tickets.usable(chat).at(-1)
    return last && last.expires_at - LAST_CALL_MS - clock.now()
  }
  const isDue = (): boolean => !signal.aborted && (dueInMs() ?? 1) <= 0
  while (!signal.aborted) {
    const wait = dueInMs() ?? 0
    await sleep(clock, wait > 0 ? wait : LAST_CALL_MS, signal)
    if (isDue() && !(await outbox.affordable(chat)) && isDue()) {
      outbox.post(chat, strings.stillWorking, { purpose: 'courtesy', buttons: [fetchButton(chats.languageOf(chat))] })
    }
  }
}

/** Shows that work is going on, until `signal` aborts. */
export function showPresence(bot: Bot, chat: Chat, signal: AbortSignal): void {
  bot.tasks.run('typing', () => keepTyping(bot, chat, signal))
  bot.tasks.run('last call', () => keepReachable(bot, chat, signal))
}
