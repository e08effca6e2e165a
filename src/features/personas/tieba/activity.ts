import { existsSync } from 'node:fs'
import * as z from 'zod'
import type { Bot } from '../../../core/bot.ts'
import { localTime } from '../../../core/clock.ts'
import { readRecord, recordPath } from './files.ts'

/** dsh-tieba-dive's days are China's. */
const ITS_ZONE = 'Asia/Taipei'

const time = z.number().positive().max(8e15).optional().catch(undefined)
const day = z.iso.date().optional().catch(undefined)
const number = z.number().optional().catch(undefined)
const schedule = z.object({ lastRunAt: time, runs: z.object({ noon: day, night: day }).optional().catch(undefined) })

/** Only numbers and dates are taken from the records, so no scraped text can come this way. */
export interface Activity {
  readonly browsedAt: number | null
  readonly repliedAt: number | null
  readonly version: number | null
  readonly evolvedOn: string | null
  readonly today: string
  readonly roundsToday: ('noon' | 'night')[]
  readonly hasReportToday: boolean
}

/** Nothing if there are no records. */
export async function readActivity(bot: Bot): Promise<Activity | undefined> {
  if (!existsSync(recordPath(bot))) return undefined
  const [runs, state, evolution, persona] = await Promise.all([
    readRecord(bot, 'schedule.json', schedule),
    readRecord(bot, 'state.json', z.object({ lastReplyAt: time })),
    readRecord(bot, 'evolution-state.json', z.object({ lastVersion: number, lastDate: day })),
    readRecord(bot, 'persona.json', z.object({ version: number })),
  ])
  const today = localTime(bot.clock.now(), ITS_ZONE).slice(0, 10)
  const hasReportToday = existsSync(recordPath(bot, 'reports', `${today}.md`))
  if (!(runs || state || evolution || persona || hasReportToday)) return undefined
  return {
    browsedAt: runs?.lastRunAt ?? null,
    repliedAt: state?.lastReplyAt ?? null,
    version: persona?.version ?? evolution?.lastVersion ?? null,
    evolvedOn: evolution?.lastDate ?? null,
    today,
    roundsToday: (['noon', 'night'] as const).filter((round) => runs?.runs?.[round] === today),
    hasReportToday,
  }
}

/** The times are absolute, so that the note changes only when the records or the day do. */
export function activityNote(activity: Activity, timeZone: string): string {
  const { browsedAt, repliedAt, version, evolvedOn, today, roundsToday, hasReportToday } = activity
  const when = (at: number | null): string => (at ? localTime(at, timeZone) : 'not recorded')
  const facts = [
    `Last browsed: ${when(browsedAt)}`,
    `Last replied: ${when(repliedAt)}`,
    `Rounds on ${today}: ${roundsToday.join(', ') || 'none'}; report: ${hasReportToday ? 'written' : 'none'}`,
    ...(version === null ? [] : [`Tone version ${version}${evolvedOn ? `, of ${evolvedOn}` : ''}`]),
  ]
  return `[Your Tieba record, replacing any earlier one. If asked, go by it and invent nothing. ${facts.join('. ')}.]`
}
