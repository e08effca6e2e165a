import type { Account } from '../core/accounts.ts'
import type { Bot } from '../core/bot.ts'
import { SECOND, sleep } from '../core/clock.ts'
import { type Localized, Problem } from '../core/i18n.ts'
import {
  type Entry,
  LOCAL_USER,
  type LocalCursor,
  type LocalFrame,
  type LocalInput,
  type LocalLine,
} from '../core/local.ts'
import type { OpenQuestion } from '../core/questions.ts'
import { db } from '../core/store/store.ts'
import type { Chat, MessageState } from '../core/store/tables.ts'
import type { Markup } from '../core/text/markup.ts'
import { toBubbles } from '../core/text/split.ts'
import { strings } from './strings.ts'

const IDLE_WAIT_MS = 25 * SECOND
/** Not every end of work makes the channel send something, so a busy chat is looked at again soon. */
const BUSY_WAIT_MS = 100
const HISTORY = 100

export interface Greeting {
  readonly commands: readonly { readonly name: string; readonly summary: Localized }[]
  /** What was typed before, oldest first. */
  readonly history: readonly string[]
}

export interface Frame extends LocalFrame {
  readonly model: string
  /** Spent in this chat since a terminal first attached. */
  readonly tokens: number
  readonly busy: boolean
  /** The question or approval that is waiting, once its words have been sent. */
  readonly question: OpenQuestion | undefined
  /** What became of the message that the client asked about. */
  readonly outcome: MessageState | undefined
}

/** A client that has just come needs the words of the open question, even if an earlier one has shown them. */
function withQuestion(unseen: readonly Entry[], question: OpenQuestion, markup: Markup): readonly Entry[] {
  const text = toBubbles(question.text, { markup, size: Number.MAX_SAFE_INTEGER }).join('\n\n')
  const isThere = unseen.some((entry) => entry.type === 'reply' && entry.text.endsWith(text))
  return isThere ? unseen : [...unseen, { type: 'reply', text, seq: 0 }]
}

/** Serves the terminal: finds its account, which is added on first use, and adds what only the core knows. */
export class Local {
  readonly #bot: Bot
  #tokens: Map<number, number> | undefined

  constructor(bot: Bot) {
    this.#bot = bot
  }

  async greet(): Promise<Greeting> {
    const { commands, store } = this.#bot
    const { chat } = await this.#attach()
    const typed = db.selectFrom('messages').select('text').where('chat_id', '=', chat.id).where('text', '!=', '')
    return {
      commands: commands.list('owner').map(({ name, summary }) => ({ name, summary })),
      history: store
        .all(typed.orderBy('id', 'desc').limit(HISTORY))
        .flatMap(({ text }) => text ?? [])
        .reverse(),
    }
  }

  async write(input: LocalInput): Promise<void> {
    await (await this.#attach()).line.write(input)
  }

  async read(cursor: LocalCursor, about: string | undefined): Promise<Frame> {
    const { messages, outbox, questions, shelf, reaches } = this.#bot
    const { chat, line, markup } = await this.#attach()
    const isBusy = (): boolean => messages.open(chat).length > 0 || outbox.hasUnsent(chat)
    await line.wait(cursor, isBusy() ? BUSY_WAIT_MS : cursor.busy ? 0 : IDLE_WAIT_MS)
    const frame = line.read(cursor)
    const question = outbox.hasUnsent(chat) ? undefined : questions.openIn(chat)
    return {
      ...frame,
      entries: question && cursor.after === undefined ? withQuestion(frame.entries, question, markup) : frame.entries,
      model: shelf.modelName(shelf.active(chat, reaches.for(chat, chat.contact_id))) ?? '',
      tokens: this.#counted().get(chat.id) ?? 0,
      busy: isBusy(),
      question,
      outcome: about === undefined ? undefined : messages.byRemoteId(chat, about)?.state,
    }
  }

  #counted(): Map<number, number> {
    if (this.#tokens) return this.#tokens
    const { harness, chats } = this.#bot
    const tokens = new Map<number, number>()
    harness.meter({
      allows: () => true,
      spent({ session }, { input, output, cached }) {
        const chat = chats.ofSession(session)
        if (chat?.remote_id === LOCAL_USER) tokens.set(chat.id, (tokens.get(chat.id) ?? 0) + input + output + cached)
      },
    })
    this.#tokens = tokens
    return tokens
  }

  async #attach(): Promise<{ chat: Chat; line: LocalLine; markup: Markup }> {
    const { platforms, config, accounts, people, chats, clock, tasks } = this.#bot
    const platform = platforms.find(({ login }) => !login)?.id ?? ''
    const entryOf = (): (typeof config.accounts)[number] | undefined =>
      config.accounts.find(({ name, written }) => written.platform === platform || name === platform)
    if (!entryOf()) config.edit(['accounts', platform], { platform })
    const entry = entryOf()
    if (entry?.problems[0]) throw new Problem(entry.problems[0])
    const running = (): Account | undefined => accounts.named(entry?.name ?? '')
    while (running()?.health.state === 'connecting' && !tasks.signal.aborted) await sleep(clock, 5, tasks.signal)
    const account = running()
    if (!account?.channel?.local) throw new Problem(strings.terminalOff(entry?.name ?? platform))
    this.#counted()
    const ref = { kind: 'direct', id: LOCAL_USER } as const
    const { local: line, text } = account.channel
    return { line, markup: text.markup, chat: chats.ensure(account, ref, people.ensure(account, 'person', LOCAL_USER)) }
  }
}
