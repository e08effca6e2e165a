import { EventEmitter } from 'node:events'
import type { Chat, Message, MessageState, Session } from './store/tables.ts'

/** A turn, as features see it. */
export interface TurnContext {
  readonly chat: Chat
  readonly session: Session
  readonly messages: readonly Message[]
}

export interface TurnEnded extends TurnContext {
  readonly state: MessageState
  readonly reason: string | null
  /** All that the agent answered, with any markers that features hide still in it. Empty if it did not. */
  readonly answer: string
}

/** Listeners run inside the transaction that the event is part of, so what they store happens exactly once. */
export class Events extends EventEmitter<{
  /** An admitted person's message was stored and routed. Its `state` says where it went. */
  message: [chat: Chat, message: Message]
  /** Its sender took it back. */
  erased: [message: Message]
  /** After the reply, if the core sends one, has been handed to the outbox. */
  ended: [turn: TurnEnded]
  /** The chat's memory is being cleared. Each feature removes what it holds about it. */
  forget: [chat: Chat]
  /** dsh's log of one of that chat's sessions has been removed. */
  logRemoved: [dshId: string]
  /** Somebody may have lost a role or a reach. Their messages have been dealt with. */
  rights: []
  /** Two people turned out to be one. What features hold under `from` now belongs to `into`. */
  linked: [from: number, into: number]
  /** The settings were read, at the start or after a change. */
  config: []
}> {
  constructor() {
    super()
    this.setMaxListeners(0)
  }
}
