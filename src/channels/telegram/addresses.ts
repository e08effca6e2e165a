import type { Chat, Message } from 'grammy/types'
import type { ChatRef } from '../../core/channel.ts'
import type { State } from '../../core/store/state.ts'
import { Refusal } from './api.ts'

export interface Address {
  readonly chat_id: number
  readonly message_thread_id?: number
}

/** A message's number means something only in its chat, and a group's numbers start over in its supergroup. */
export const messageIdOf = ({ chat, message_id }: Pick<Message, 'chat' | 'message_id'>): string =>
  `${chat.id}:${message_id}`

export function locate(messageId: string): { chat_id: number; message_id: number } {
  const [chat, message] = messageId.split(':')
  return { chat_id: Number(chat), message_id: Number(message) }
}

/**
 * Translates between the core's chats and Telegram's. A group gets a new id when it becomes a supergroup.
 * The core goes on knowing it by the old one, and so it keeps its approval and its history.
 */
export class Addresses {
  readonly #state: State
  readonly #listed: readonly string[]

  constructor(state: State, listedGroups: readonly string[]) {
    this.#state = state
    this.#listed = listedGroups
  }

  moved(from: number, to: number): void {
    this.#state.set(`moved-to:${from}`, to)
    this.#state.set(`moved-from:${to}`, from)
  }

  refOf(chat: Chat, topic?: number): ChatRef {
    const id = String(chat.id)
    const thread = topic === undefined ? {} : { thread: String(topic) }
    if (chat.type === 'private') return { kind: 'direct', id, ...thread }
    const before = this.#state.get<number>(`moved-from:${id}`)?.toString()
    // Somebody who lists the group by its new id alone means that one.
    const relisted = this.#listed.includes(id) && !this.#listed.includes(before ?? '')
    return { kind: 'group', id: before && !relisted ? before : id, ...thread }
  }

  /** Runs `request` at the chat's present address, which the request's own refusal may be the first news of. */
  async at<T>(chat: ChatRef, request: (address: Address) => Promise<T>): Promise<T> {
    const chat_id = this.#state.get<number>(`moved-to:${chat.id}`) ?? Number(chat.id)
    const topic = chat.thread ? { message_thread_id: Number(chat.thread) } : {}
    try {
      return await request({ chat_id, ...topic })
    } catch (error) {
      if (!(error instanceof Refusal && error.movedTo)) throw error
      this.moved(chat_id, error.movedTo)
      return request({ chat_id: error.movedTo, ...topic })
    }
  }
}
