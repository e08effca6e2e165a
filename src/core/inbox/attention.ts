import type { Bot } from '../bot.ts'
import type { InboundMessage } from '../channel.ts'
import type { CommandMatch } from '../commands.ts'
import { State } from '../store/state.ts'
import type { Chat } from '../store/tables.ts'

/** Two bots that answer each other would otherwise never stop. */
const MAX_BOT_EXCHANGES = 3

/** Decides whether a message is meant for the bot. */
export class Attention {
  readonly #bot: Bot
  readonly #quiet: State
  /** Per chat, how many bots' messages have been taken since a person last spoke. */
  readonly #botStreaks = new Map<number, number>()

  constructor(bot: Bot) {
    this.#bot = bot
    this.#quiet = new State(bot.store, 'quiet')
  }

  /** Whether to answer group talk that was not meant for the bot. A feature may set it. */
  joinsIn: (chat: Chat, event: InboundMessage) => boolean = () => false

  /** Until the bot is named there again. In a direct chat every message names it. */
  beQuiet(chat: Chat): void {
    if (chat.kind === 'group') this.#quiet.set(String(chat.id), true)
  }

  /** Why the message is to be ignored, if it is. */
  reasonToIgnore(
    chat: Chat,
    event: InboundMessage,
    quotesBot: boolean,
    command: CommandMatch | undefined,
  ): string | undefined {
    if (!event.fromBot) this.#botStreaks.delete(chat.id)
    const reason = chat.kind === 'group' ? this.#inGroup(chat, event, quotesBot, command) : undefined
    if (reason || !event.fromBot) return reason
    const streak = (this.#botStreaks.get(chat.id) ?? 0) + 1
    this.#botStreaks.set(chat.id, streak)
    return command || streak > MAX_BOT_EXCHANGES ? 'bot-loop' : undefined
  }

  #inGroup(
    chat: Chat,
    event: InboundMessage,
    quotesBot: boolean,
    command: CommandMatch | undefined,
  ): string | undefined {
    const { accounts, messages } = this.#bot
    const settings = accounts.get(chat.account_id)?.settings
    const key = String(chat.id)
    if (event.mentionsBot && !event.fromBot) this.#quiet.delete(key)
    if (command?.slash) return undefined
    if (this.#quiet.get(key)) return 'quiet'
    if (quotesBot || (event.mentionsBot && (command || settings?.answerMentions))) return undefined
    const inItsThread = event.inThread && this.#bot.chats.isEngaged(chat)
    if (command?.command.urgent && (inItsThread || messages.open(chat).some(({ session_id }) => session_id !== null)))
      return undefined
    return inItsThread && settings?.followThreads ? undefined : 'not-addressed'
  }
}
