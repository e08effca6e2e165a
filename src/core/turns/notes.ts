import type { Bot } from '../bot.ts'
import { localTime } from '../clock.ts'
import type { TurnContext } from '../events.ts'
import { digest } from '../paths.ts'
import { State } from '../store/state.ts'
import { db, prepared } from '../store/store.ts'
import { asMaterial } from '../text/material.ts'

export type Note = (turn: TurnContext) => string | undefined | Promise<string | undefined>

const MAX_TOLD = 10

const turnBefore = prepared((chatId: number, messageId: number) =>
  db
    .selectFrom('messages')
    .select('started_at')
    .where('chat_id', '=', chatId)
    .where('id', '<', messageId)
    .where('started_at', 'is not', null)
    .orderBy('id', 'desc')
    .limit(1),
)
/** Those still held count too: they are about to arrive, as the person has just written. */
const unaskedSince = prepared((chatId: number, since: number) =>
  db
    .selectFrom('outbox')
    .select(['text', 'updated_at'])
    .where('chat_id', '=', chatId)
    .where('message_id', 'is', null)
    .where('purpose', '=', 'unasked')
    .where('state', '!=', 'failed')
    .where('updated_at', '>=', since)
    .orderBy('id', 'desc')
    .limit(MAX_TOLD),
)

/**
 * What features tell the model. It all rides on the newest message: the system prompt and the history never
 * change, so the model's cache always hits.
 */
export class Notes {
  readonly #bot: Bot
  readonly #each: Note[] = [
    ({ session }) => this.#bot.conversations.unsaved.noteFor(session),
    (turn) => this.#told(turn),
  ]
  readonly #standing = new Map<string, Note>()
  readonly #sent: State

  constructor(bot: Bot) {
    this.#bot = bot
    this.#sent = new State(bot.store, 'standing-notes')
  }

  /** Asked for on every turn. */
  add(note: Note): void {
    this.#each.push(note)
  }

  /** Sent only when its text differs from what the session last heard, so it should say that it replaces that. */
  addStanding(key: string, note: Note): void {
    this.#standing.set(key, note)
  }

  /** Call `heard` once the prompt is in the session's history. A note that fails is left out. */
  async compose(turn: TurnContext): Promise<{ texts: string[]; heard(): void }> {
    const read = async (note: Note): Promise<string | undefined> => {
      try {
        return await note(turn)
      } catch (error) {
        return void this.#bot.log.error('a note for the model failed', error)
      }
    }
    const { dsh_id } = turn.session
    const before = this.#sent.get<Record<string, string>>(dsh_id) ?? {}
    const standing = await Promise.all(
      [...this.#standing].map(async ([key, note]) => ({ key, text: (await read(note)) ?? '' })),
    )
    const changed = standing.filter(({ key, text }) => text && digest(text) !== before[key])
    const heard = (): void => {
      if (changed.length > 0)
        this.#sent.set(dsh_id, {
          ...this.#sent.get<object>(dsh_id),
          ...Object.fromEntries(changed.map(({ key, text }) => [key, digest(text)])),
        })
    }
    const each = await Promise.all(this.#each.map(read))
    return { texts: [...changed.map(({ text }) => text), ...each.flatMap((text) => text || [])], heard }
  }

  /** The session's history was compacted, and the standing notes may have gone with it. */
  repeatStanding(dshId: string): void {
    this.#sent.delete(dshId)
  }

  /** What the bot has said in the chat by itself since the agent's last turn, such as a reminder. */
  #told({ chat, messages }: TurnContext): string | undefined {
    const { store, people } = this.#bot
    const since = store.get(turnBefore(chat.id, messages[0]?.id ?? 0))?.started_at ?? 0
    const lines = store
      .all(unaskedSince(chat.id, since))
      .reverse()
      .map(
        ({ text, updated_at }) =>
          `${localTime(updated_at, people.timeZoneOf(chat.contact_id))}: ${text.slice(0, 2000).toWellFormed()}`,
      )
    return lines.length > 0
      ? asMaterial('[Sent to this chat in your name since your last turn:]', lines.join('\n'))
      : undefined
  }
}
