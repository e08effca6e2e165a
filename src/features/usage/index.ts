import type { Bot, Feature } from '../../core/bot.ts'
import { DAY, localTime, MINUTE } from '../../core/clock.ts'
import type { Usage } from '../../core/harness.ts'
import { type Localized, localize } from '../../core/i18n.ts'
import { moneyText } from '../../core/ports/billing.ts'
import { db } from '../../core/store/store.ts'
import { isOwnersDirect } from '../../core/targets.ts'
import { hitRate, Ledger } from './ledger.ts'
import { dailyInput } from './methods.ts'
import { command, strings, windows } from './strings.ts'

/** `/usage` tells of the whole month. */
const MIN_DAYS = 31

type Line = readonly [label: Localized, value: Localized]

function tokens(usage: Usage): Localized {
  const digits = (count: number): string => count.toLocaleString('en')
  return strings.tokens(digits(usage.input + usage.cached), digits(usage.output), Math.round(hitRate(usage) * 100))
}

function report(lines: readonly Line[]): Localized {
  return localize((language) => lines.map(([label, value]) => `${label[language]}: ${value[language]}`).join('\n'))
}

async function providerLines({ harness: { billing } }: Bot, timeZone: string): Promise<Line[]> {
  const balance = await billing.balance(MINUTE)
  if (balance.state === 'known') return [[strings.balance, localize(() => moneyText(balance.wallets))]]
  if (balance.state !== 'other-provider') return [[strings.balance, strings.unavailable]]
  return (await billing.quotaWindows()).map(({ kind, usedPercent, resetsAt }) => [
    windows.get(kind) ?? strings.quota,
    strings.used(Math.round(usedPercent), resetsAt ? localTime(resetsAt, timeZone) : undefined),
  ])
}

/** Counts what the chats' agents spend. */
export const usage: Feature = {
  start(bot) {
    const { store, harness, commands, methods, reaches, shelf, people, scheduler, config, clock } = bot

    const ledger = new Ledger(bot)
    harness.meter({ spent: ({ session }, spent) => ledger.add(session, spent), allows: () => true })
    methods.add('usage.daily', dailyInput, ({ days }) => ledger.daily(days))
    scheduler.handle('old-spending', () => {
      const { historyDays } = config.settings
      if (!historyDays) return
      const oldest = ledger.dayOf(clock.now() - Math.max(historyDays, MIN_DAYS) * DAY)
      store.run(db.deleteFrom('spending').where('day', '<', oldest))
    })
    scheduler.set('old-spending', 'old-spending', { cron: '30 3 * * *', timeZone: config.settings.timeZone })

    commands.add(command, ({ chat, message }) => {
      const session = shelf.active(chat, reaches.for(chat, message.contact_id))
      const today = ledger.dayOf()
      const first = `${today.slice(0, 8)}01`
      const lines: Line[] = [
        [strings.session, tokens(ledger.ofSession(session?.dsh_id ?? ''))],
        [strings.today, tokens(ledger.since(today, chat.id))],
        [strings.month, tokens(ledger.since(first, chat.id))],
      ]
      if (!isOwnersDirect(bot, chat)) return report(lines)
      lines.push([strings.allToday, tokens(ledger.since(today))], [strings.allMonth, tokens(ledger.since(first))])
      return providerLines(bot, people.timeZoneOf(message.contact_id)).then((more) => report([...lines, ...more]))
    })
  },
}
