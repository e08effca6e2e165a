import type { Bot } from '../../core/bot.ts'
import { SECOND, sleep } from '../../core/clock.ts'
import { Problem } from '../../core/i18n.ts'
import { db } from '../../core/store/store.ts'
import type { Chat } from '../../core/store/tables.ts'
import { addressOf, chatsFor } from '../../core/targets.ts'
import type { Delivery, DeliveryState, PushResult } from './api.d.ts'
import { strings } from './strings.ts'

const PATIENCE_MS = 20 * SECOND
const LONGEST_PAUSE_MS = 500

/** The worst of its bubbles speaks for a message, except that one still on its way leaves the matter open. */
const PRECEDENCE = ['waiting', 'failed', 'held', 'uncertain', 'sent'] as const

interface Posted {
  readonly chat: Chat
  readonly id: number
}

function look(bot: Bot, { chat, id }: Posted): Delivery & { isOpen: boolean } {
  const bubbles = bot.store.all(
    db
      .selectFrom('outbox')
      .select(['state', 'reason'])
      .where('id', '>=', id)
      .where((row) => row.or([row('id', '=', id), row('origin', '=', id)])),
  )
  const [worst] = bubbles.sort((a, b) => PRECEDENCE.indexOf(a.state) - PRECEDENCE.indexOf(b.state))
  const { state = 'failed', reason = null } = worst ?? {}
  const to = addressOf(bot, chat)
  if (state === 'waiting') return { to, state: 'held', reason: reason ?? 'queued', isOpen: true }
  return { to, state, reason, isOpen: false }
}

/** Stores the text for each chat, then waits a while to be able to say what became of it. */
export async function send(bot: Bot, to: string, text: string): Promise<PushResult> {
  const { store, outbox, config, clock, tasks } = bot
  const { textLength } = config.settings.limits
  if (!to.trim() || !text.trim()) throw new Problem(strings.incomplete)
  if (text.length > textLength) throw new Problem(strings.tooLong(textLength))
  const newest = db.selectFrom('outbox').select((row) => row.fn.max('id').as('id'))
  const posted = store.transaction(() =>
    chatsFor(bot, to).map((chat): Posted => {
      outbox.post(chat, text.toWellFormed(), { purpose: 'unasked' })
      return { chat, id: store.one(newest).id }
    }),
  )
  let looks = posted.map((one) => look(bot, one))
  const deadline = clock.now() + PATIENCE_MS
  for (let pause = 5; looks.some(({ isOpen }) => isOpen) && clock.now() < deadline; pause *= 1.5) {
    await sleep(clock, Math.min(pause, LONGEST_PAUSE_MS), tasks.signal)
    if (tasks.signal.aborted) break
    looks = posted.map((one, index) => (looks[index]?.isOpen === false ? looks[index] : look(bot, one)))
  }
  const count = (wanted: DeliveryState): number => looks.filter(({ state }) => state === wanted).length
  return {
    sent: count('sent'),
    held: count('held'),
    uncertain: count('uncertain'),
    failed: count('failed'),
    targets: posted.map(({ chat }) => chat.remote_id),
    deliveries: looks.map(({ to, state, reason }) => ({ to, state, reason })),
  }
}
