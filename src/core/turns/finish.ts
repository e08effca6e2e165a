import type { Bot } from '../bot.ts'
import type { TurnEnd } from '../harness.ts'
import { db } from '../store/store.ts'
import type { Chat, Session } from '../store/tables.ts'
import { clean } from '../text/clean.ts'
import { isAskedFor, refuseIfCapped } from './claim.ts'
import { outcomeOf } from './outcome.ts'

/** Ends a turn's messages and posts their answer or notice, in one transaction. `shown` has been sent ahead. */
export function finish(bot: Bot, chat: Chat, session: Session, end: TurnEnd | undefined, shown: string): void {
  const { store, messages, conversations, events, config, chats, shelf, log } = bot
  if (end?.kind === 'failed') log.warn(`a turn in chat ${chat.id} failed (${end.failure}): ${end.detail}`)
  store.transaction(() => {
    shelf.record(session, { turn: null })
    if (!session.used && end && 'text' in end)
      store.run(db.updateTable('sessions').set({ used: 1 }).where('dsh_id', '=', session.dsh_id))
    // `/stop` may have ended them meanwhile.
    const running = messages.openIn(session).filter(({ state }) => state === 'running')
    const last = running.at(-1)
    if (!end || !last) return
    // A cap stops a turn between its steps. Those who shared the turn and are under theirs get another.
    const capped = end.kind === 'blocked' ? running.filter((message) => refuseIfCapped(bot, chat, message)) : []
    if (capped.length > 0) return
    const { state, reason, texts } = outcomeOf(end, shown, config.settings.texts, chats.languageOf(chat))
    messages.end(running, state, reason)
    const asked = running.some(isAskedFor)
    // An errand's feature speaks for it, and a failure that nobody is waiting on is not announced.
    const told = asked || (state === 'answered' && !running[0]?.origin) ? texts : []
    const options = { purpose: asked ? 'reply' : 'unasked', messageId: last.id } as const
    for (const text of told) conversations.say(chat, text, options, session)
    if ('text' in end) conversations.unsaved.add(session, last)
    const answer = state === 'answered' && 'text' in end ? clean(end.text) : ''
    events.emit('ended', { chat, session, messages: running, state, reason, answer })
  })
}
