import type { Bot } from '../bot.ts'
import { onceThereIsRoom } from '../room.ts'
import { State } from '../store/state.ts'
import { db } from '../store/store.ts'
import type { Message, Session } from '../store/tables.ts'
import { asMaterial } from '../text/material.ts'

const TOLD_LENGTH = 4000

/**
 * An answer leaves while dsh is still writing it to disk. If the process dies in between, the person has read what
 * the agent's history lacks, so the agent is told of it at its next turn.
 */
export class Unsaved {
  readonly #bot: Bot
  /** By dsh session, the message that was answered. */
  readonly #stored: State
  /** Those of them that this process answered, and so holds in memory. */
  readonly #own = new Map<string, number>()

  constructor(bot: Bot) {
    this.#bot = bot
    this.#stored = new State(bot.store, 'unsaved-answers')
  }

  /** Call it in the transaction that posts the answer. */
  add({ dsh_id }: Session, { id }: Message): void {
    const { store, tasks, harness } = this.#bot
    const save = async (): Promise<void> => {
      this.#own.set(dsh_id, id)
      // The send goes first.
      await new Promise(setImmediate)
      await onceThereIsRoom(tasks, () => harness.save(dsh_id))
      if (this.#own.get(dsh_id) !== id) return
      this.#stored.delete(dsh_id)
      this.#own.delete(dsh_id)
    }
    this.#stored.set(dsh_id, id)
    store.afterCommit(() => tasks.run(`saving session ${dsh_id}`, save))
  }

  noteFor({ dsh_id }: Session): string | undefined {
    const id = this.#own.has(dsh_id) ? undefined : this.#stored.get<number>(dsh_id)
    if (id === undefined) return undefined
    const bubbles = this.#bot.store.all(
      db.selectFrom('outbox').select('text').where('message_id', '=', id).orderBy('id'),
    )
    const said = bubbles
      .map(({ text }) => text)
      .join('\n\n')
      .slice(-TOLD_LENGTH)
      .toWellFormed()
    return said && asMaterial('[Your last answer, which a restart may have erased from above:]', said)
  }
}
