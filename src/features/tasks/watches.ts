import type { Bot } from '../../core/bot.ts'
import { MINUTE, SECOND } from '../../core/clock.ts'
import { guardedFetch } from '../../core/network/guarded.ts'
import { linkSettings } from '../../core/network/settings.ts'
import { fenced } from '../../core/schedule/commands.ts'
import { canReach, obstacleTo } from '../../core/schedule/errands.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import type { Schedule } from '../../core/schedule/table.ts'
import type { Chat } from '../../core/store/tables.ts'
import { within } from '../../core/tasks.ts'
import { asMaterial } from '../../core/text/material.ts'
import { literal } from '../../core/text/parse.ts'
import { snippet } from '../../core/text/words.ts'
import { inWorker } from '../../core/worker.ts'
import { changesBetween, keep } from './changes.ts'
import { runErrand } from './errand.ts'
import { strings } from './strings.ts'
import type { Page } from './watched-page.worker.ts'

const MAX_PAGE_BYTES = 2 * 1024 * 1024
/** One failure is a hiccup. */
const TELL_AFTER_FAILURES = 3

type Watched = Pick<Schedule, 'kind' | 'target' | 'cwd' | 'reach'>

/** What the watch sees now. What it throws is fit for the model. */
export async function look(bot: Bot, chat: Chat, watched: Watched, signal: AbortSignal): Promise<string> {
  const { harness, clock, chats } = bot
  const { kind, reach } = watched
  const target = watched.target ?? ''
  if (kind === 'page') {
    const { allowed } = bot.config.section(linkSettings)
    const page = await guardedFetch(target, { reach, allowed, clock, signal, maxBytes: MAX_PAGE_BYTES })
    if (page.status >= 400) throw new Error(`That address answered with the status ${page.status}.`)
    const input = { type: page.headers.get('content-type') ?? 'text/html', bytes: page.body }
    // Deeply nested markup takes long to parse.
    return keep(await within(clock, 20 * SECOND, signal, (own) => inWorker<Page, string>('watched-page', input, own)))
  }
  if (reach === 'chat') throw new Error('This chat has no shell.')
  const folder = chats.folderOf(chat, reach)
  const { code, output } = await within(clock, MINUTE, signal, (own) =>
    harness.watching.run(target, { reach, folder, cwd: watched.cwd ?? folder, signal: own }),
  )
  return keep(output.trimEnd() + (code === 0 ? '' : `\n[exit ${code}]`))
}

/** While the chat cannot be told, nothing is checked. The next check then reports all that has changed since. */
export async function checkWatch(bot: Bot, schedule: Schedule, chat: Chat): Promise<void> {
  const schedules = schedulesOf(bot)
  const language = bot.chats.languageOf(chat)
  const { id, kind, text, contact_id, target } = schedule
  const reach = schedules.reachOf(schedule, chat)
  if (!reach) return
  if (kind === 'command' && reach !== schedule.reach)
    return schedules.settle(schedule, () => {
      schedules.post(schedule, strings.lostReach(id)[language])
      schedules.cancel(schedule)
    })
  const blocked = text ? await obstacleTo(bot, chat, contact_id) : !(await canReach(bot, chat))
  if (blocked || schedules.isPending(schedule)) return
  const seen = await look(bot, chat, { ...schedule, reach }, bot.tasks.signal).catch(() => undefined)
  const what = snippet(target ?? '', 200)
  schedules.settle(schedule, (reachNow) => {
    if (reachNow !== reach) return
    const failures = seen === undefined ? schedule.failures + 1 : 0
    schedules.update(schedule, { failures, seen: seen ?? schedule.seen })
    if (failures === TELL_AFTER_FAILURES) schedules.post(schedule, strings.unreadable(literal(what))[language])
    if (seen === undefined || schedule.seen === null || seen === schedule.seen) return
    const changes = changesBetween(schedule.seen, seen)
    if (schedule.rest_ms > (schedule.every_ms ?? 0))
      schedules.update(schedule, { due_at: bot.clock.now() + schedule.rest_ms })
    if (text) runErrand(bot, schedule, reach, asMaterial(`[What changed in ${what}:]`, changes))
    else schedules.post(schedule, `${strings.changed(literal(what))[language]}\n\n${fenced(changes)}`)
  })
}
