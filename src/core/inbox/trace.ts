import { db, type Store } from '../store/store.ts'
import type { BubbleState, MessageState } from '../store/tables.ts'

export type TraceState = Exclude<MessageState, 'answered'> | 'answered' | 'sending' | 'held' | 'delivered' | 'uncertain'

/** What became of one message. It holds none of the words. */
export interface Trace {
  readonly id: number
  readonly accountId: number
  readonly chat: string
  readonly state: TraceState
  readonly reason: string | null
  readonly steps: readonly { readonly at: number; readonly state: string; readonly reason: string | null }[]
}

/** A reply is only as far along as its worst bubble. */
const WORST_FIRST: readonly (readonly [BubbleState, TraceState])[] = [
  ['failed', 'failed'],
  ['held', 'held'],
  ['waiting', 'sending'],
  ['uncertain', 'uncertain'],
  ['sent', 'delivered'],
]

/** The newest messages first. It is read off the inbox and the outbox, so it cannot disagree with them. */
export function traces(store: Store, count: number): Trace[] {
  const newest = db
    .selectFrom('messages')
    .innerJoin('chats', 'chats.id', 'messages.chat_id')
    .selectAll('messages')
    .select(['account_id', 'chats.remote_id as chat'])
  return store.all(newest.orderBy('messages.id', 'desc').limit(count)).map((message) => {
    const reply = db
      .selectFrom('outbox')
      .select(['state', 'reason', 'updated_at'])
      .where('message_id', '=', message.answered_with ?? message.id)
    const bubbles = store.all(reply.orderBy('id'))
    const [delivery] = WORST_FIRST.flatMap(([from, state]) => {
      const bubble = bubbles.findLast((candidate) => candidate.state === from)
      return bubble ? { at: bubble.updated_at, state, reason: bubble.reason } : []
    })
    const step = (at: number | null, state: string, reason: string | null = null) =>
      at === null ? [] : [{ at, state, reason }]
    const { state, reason } = message.state === 'answered' && delivery ? delivery : message
    return {
      id: message.id,
      accountId: message.account_id,
      chat: message.chat,
      state,
      reason: reason ?? message.reason,
      steps: [
        ...step(message.received_at, 'received'),
        ...step(message.session_id && message.received_at, 'queued'),
        ...step(message.started_at, 'running'),
        ...step(message.ended_at, message.state, message.reason),
        ...(delivery ? [delivery] : []),
      ],
    }
  })
}
