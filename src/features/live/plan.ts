import type { Bot } from '../../core/bot.ts'
import { about, type Check, check } from '../../core/checkup.ts'
import { platformOf } from '../../core/config/config.ts'
import { explain, type Localized, Problem } from '../../core/i18n.ts'
import { toBubbles } from '../../core/text/split.ts'
import { snippet } from '../../core/text/words.ts'
import { targetOf } from './chat.ts'
import { chatSteps, type Plan } from './methods.ts'
import { MAX_REQUESTS } from './model.ts'
import { strings } from './strings.ts'

function linesFor(bot: Bot, name: string): Localized[] {
  const { chat, channel, layout, texts } = targetOf(bot, name)
  const bubbles = Object.values(texts).map((text) => toBubbles(text, layout).length)
  const count = bubbles.reduce((sum, own) => sum + own - 1, chatSteps.length)
  const { budget } = channel
  // Otherwise the samples would be held, and arrive ahead of the next real answer.
  if (budget && !budget.paid && bot.outbox.tickets.sendsLeft(chat) < count) throw new Problem(strings.writeFirst)
  const owner = bot.people.get(chat.contact_id)
  return [strings.willSend(count, snippet(owner.name || owner.remote_id, 60)), ...(budget?.paid ? [strings.paid] : [])]
}

/** Sends nothing. Without `only`, it covers every account that is switched on. */
export function planFor(bot: Bot, only: string | undefined): Plan {
  const { config, platforms, harness } = bot
  const remote = config.accounts.filter(
    ({ written }) => !platforms.some(({ id, login }) => id === platformOf(written) && !login),
  )
  const chosen = remote.filter(({ name, settings }) => (only ? name === only : settings?.enabled !== false))
  if (only && chosen.length === 0) throw new Problem(strings.unknown(remote.map(({ name }) => name).join(', ') || '-'))
  const lines: Localized[] = []
  const accounts: string[] = []
  const obstacles: Check[] = []
  for (const { name } of chosen) {
    try {
      lines.push(...linesFor(bot, name).map((line) => about(name, line)))
      accounts.push(name)
    } catch (error) {
      obstacles.push(check(`live.account.${name}`, 'fail', about(name, explain(error))))
    }
  }
  return {
    lines: [...lines, about(harness.model(), strings.willSpend(MAX_REQUESTS))],
    accounts,
    steps: chatSteps,
    obstacles,
  }
}
