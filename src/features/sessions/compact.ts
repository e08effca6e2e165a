import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { errorCode } from '../../core/i18n.ts'
import { within } from '../../core/tasks.ts'
import { commands as info } from './commands.ts'
import { strings } from './strings.ts'

export function addCompact(bot: Bot): void {
  const { commands, shelf, reaches, conversations, caps, harness, notes, accounts, tasks, clock, log } = bot
  commands.add(info.compact, async ({ chat, message: { contact_id } }) => {
    const session = shelf.active(chat, reaches.for(chat, contact_id))
    if (!session?.used) return strings.nothingToCompact
    if (conversations.isBusy(session)) return strings.busy
    if (!accounts.get(chat.account_id)?.settings.agent) return strings.notCompacted
    const limits = caps.onTokens(chat, contact_id, true)
    if (caps.reached(chat, limits)) return caps.noticeFor(chat, contact_id) ?? strings.notCompacted
    const tokens = await conversations.inSession(
      session,
      (spec) =>
        within(clock, 5 * MINUTE, tasks.signal, (signal) => harness.desk.compact(spec, signal)).catch(
          (error: unknown) => {
            // The error's own words may quote the conversation.
            log.warn(`session ${spec.id} was not compacted (${errorCode(error) ?? 'error'})`)
            return undefined
          },
        ),
      true,
    )
    if (tokens === undefined) return strings.notCompacted
    if (tokens === 0) return strings.nothingToCompact
    for (const cap of limits) caps.add(cap, tokens)
    notes.repeatStanding(session.dsh_id)
    return strings.compacted(tokens)
  })
}
