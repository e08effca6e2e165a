import type { Bot } from '../bot.ts'
import { SECOND, sleep } from '../clock.ts'
import { db } from '../store/store.ts'
import type { Chat } from '../store/tables.ts'
import { addressOf } from '../targets.ts'

export interface Delivery {
  readonly to: string
  readonly state: 'sent' | 'held' | 'uncertain' | 'failed'
  readonly reason: string | null
}

const PATIENCE_MS = 20 * SECOND
const LONGEST_PAUSE_MS = 500

/** The worst of its bubbles speaks for a message, except that one still on its way leaves the matter open. */
const PRECEDENCE = ['waiting', 'failed', 'held', 'uncertain', 'sent'] as const

/** Something handed to the outbox, by the id of its row. */
export interface Posted {
  readonly chat: Chat
  readonly id: number
}

/** Posts Markdown that nobody in the chat asked for, so that `deliveriesOf` can follow it. */
export function postTracked({ store, outbox }: Bot, chat: Chat, text: string): Posted {
  return store.transaction(() => {
    outbox.post(chat, text, { purpose: 'unasked' })
    return { chat, id: store.one(db.selectFrom('outbox').select((row) => row.fn.max('id').as('id'))).id }
  })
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

/** Waits a while, to be able to say what became of each. */
export async function deliveriesOf(bot: Bot, posted: readonly Posted[]): Promise<Delivery[]> {
  const { clock, tasks } = bot
  let looks = posted.map((one) => look(bot, one))
  const deadline = clock.now() + PATIENCE_MS
  for (let pause = 5; looks.some(({ isOpen }) => isOpen) && clock.now() < deadline; pause *= 1.5) {
    await sleep(clock, Math.min(pause, LONGEST_PAUSE_MS), tasks.signal)
    if (tasks.signal.aborted) break
    looks = posted.map((one, index) => (looks[index]?.isOpen === false ? looks[index] : look(bot, one)))
  }
  return looks.map(({ to, state, reason }) => ({ to, state, reason }))
}
