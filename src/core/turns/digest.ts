import type { Bot } from '../bot.ts'
import { MINUTE, sleep } from '../clock.ts'
import type { Chat, Session } from '../store/tables.ts'
import { literal } from '../text/parse.ts'
import { strings } from './strings.ts'

/** One line every few minutes about a long turn. It never takes a send that the answer may need. */
export class Digest {
  #steps = 0
  #tool = ''

  useTool(name: string): void {
    this.#steps++
    this.#tool = ` (${literal(name)})`
  }

  async report(bot: Bot, chat: Chat, session: Session, signal: AbortSignal): Promise<void> {
    const { clock, config, accounts, outbox, questions, conversations, chats } = bot
    const began = clock.now()
    while (config.settings.agents.digestMinutes > 0) {
      await sleep(clock, config.settings.agents.digestMinutes * MINUTE, signal)
      if (signal.aborted) return
      const budget = accounts.get(chat.account_id)?.channel?.budget
      const scarce = budget && outbox.tickets.sendsLeft(chat) <= (budget.aheadAbove ?? 1)
      if (scarce || questions.isOpen(chat) || outbox.hasUnsent(chat)) continue
      const line = strings.digest(Math.round((clock.now() - began) / MINUTE), this.#steps, this.#tool)
      conversations.say(chat, line[chats.languageOf(chat)], { purpose: 'courtesy' }, session)
    }
  }
}
