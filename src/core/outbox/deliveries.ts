import type { Bot } from '../bot.ts'
import { SECOND, sleep } from '../clock.ts'
import { db } from '../store/store.ts'
import type { Bubble, Chat } from '../store/tables.ts'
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
const GONE = { state: 'failed', reason: null } as const

/** Something handed to the outbox, by the id of its row. */
export interface Posted {
  readonly chat: Chat
  readonly id: number
}

/** Posts Markdown that nobody in the chat asked for, so that `deliveriesOf` can follow it. */
export function postTracked({ outbox }: Bot, chat: Chat, text: string): Posted {
  return { chat, id: outbox.post(chat, text, { purpose: 'unasked' }) }
}

/** One query for all, as there may be thousands. */
function look({ store }: Bot, posted: readonly Posted[]): Pick<Bubble, 'state' | 'reason'>[] {
  const first = posted.reduce((least, { id }) => Math.min(least, id), Number.MAX_SAFE_INTEGER)
  const since = db.selectFrom('outbox').select(['id', 'origin', 'state', 'reason']).where('id', '>=', first)
  const bubbles = Map.groupBy(store.all(since), ({ id, origin }) => origin ?? id)
  const rank = ({ state }: Pick<Bubble, 'state'>): number => PRECEDENCE.indexOf(state)
  return posted.map(({ id }) => bubbles.get(id)?.sort((a, b) => rank(a) - rank(b))[0] ?? GONE)
}

/** Waits a while, to be able to say what became of each. */
export async function deliveriesOf(bot: Bot, posted: readonly Posted[]): Promise<Delivery[]> {
  const { clock, tasks } = bot
  let looks = look(bot, posted)
  const deadline = clock.now() + PATIENCE_MS
  for (let pause = 5; looks.some(({ state }) => state === 'waiting') && clock.now() < deadline; pause *= 1.5) {
    await sleep(clock, Math.min(pause, LONGEST_PAUSE_MS), tasks.signal)
    if (tasks.signal.aborted) break
    looks = look(bot, posted)
  }
  return posted.map(({ chat }, index) => {
    const [to, { state, reason }] = [addressOf(bot, chat), looks[index] ?? GONE]
    return state === 'waiting' ? { to, state: 'held', reason: reason ?? 'queued' } : { to, state, reason }
  })
}
