import type { Feature } from '../../core/bot.ts'
import { MINUTE, SECOND } from '../../core/clock.ts'
import { type Balance, moneyText } from '../../core/ports/billing.ts'
import { isOwnersDirect } from '../../core/targets.ts'
import { within } from '../../core/tasks.ts'
import { type GetInput, type GetOutput, getInput } from './methods.ts'
import { isLow, section } from './settings.ts'
import { command, strings, whyNot } from './strings.ts'
import { ORIGIN, Warnings } from './warnings.ts'

const FRESH_MS = 5 * MINUTE

/** The balance falls as turns spend it, so it is looked at after turns and never on a timer. */
export const balance: Feature = {
  settings: [section],
  start(bot) {
    const { harness, config, tasks, clock, events, notes, commands, methods, store } = bot
    harness.billing.askAt(() => config.section(section).apiUrl)
    let latest: Balance | undefined

    async function read(maxAgeMs: number): Promise<GetOutput> {
      const found = await harness.billing.balance(maxAgeMs)
      latest = found
      const text = found.state === 'known' ? strings.balance(moneyText(found.wallets)) : whyNot[found.state]
      return { ...found, isLow: isLow(found, config.section(section)), text }
    }

    const warnings: Warnings = new Warnings(bot, () => check(0))

    function check(maxAgeMs: number): void {
      if (!config.section(section).enabled) return
      tasks.run('checking the balance', async () => {
        const found = await read(maxAgeMs)
        if (found.state === 'known' && found.isLow && !tasks.signal.aborted) warnings.warn(found.wallets)
      })
    }

    events.on('ended', (turn) => {
      if (turn.messages[0]?.origin === ORIGIN) warnings.worded(turn)
      else store.afterCommit(() => check(turn.reason === 'no-balance' ? MINUTE : FRESH_MS))
    })

    notes.addStanding('balance', async ({ chat }) => {
      if (!config.section(section).enabled || !isOwnersDirect(bot, chat)) return undefined
      // Only the first turn waits for it, and not for long. Later ones take what the last check found.
      if (!latest) await within(clock, SECOND / 2, tasks.signal, () => read(FRESH_MS)).catch(() => {})
      return latest?.state === 'known'
        ? `[The owner's DeepSeek balance was ${moneyText(latest.wallets)} when last checked. This replaces any earlier figure. Mention it only if asked.]`
        : undefined
    })

    commands.add(command, async () => (await read(0)).text)
    methods.add('balance.get', getInput, ({ refresh }: GetInput) => read(refresh ? 0 : FRESH_MS))
  },
}
