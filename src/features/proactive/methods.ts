import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { Problem } from '../../core/i18n.ts'
import { canReach } from '../../core/schedule/errands.ts'
import { db } from '../../core/store/store.ts'
import type { Audience, Outcome } from './audience.ts'
import { earliest, tally, type Wait } from './rules.ts'
import { proactiveSettings } from './settings.ts'
import type { Speaker } from './speaker.ts'
import { strings } from './strings.ts'

/** Without a person, the test goes to the owner who wrote last. */
const testInput = z.object({ personId: z.int().optional() }).prefault({})
export type ProactiveTestInput = z.input<typeof testInput>

const statusInput = z.object({ offset: z.int().min(0).default(0), count: z.int().min(1).default(200) }).prefault({})
export type ProactiveStatusInput = z.input<typeof statusInput>

export interface ProactiveTestOutput {
  readonly personId: number
  /** Its trace says what became of it. */
  readonly messageId: number
}

export interface ProactivePerson {
  readonly personId: number
  readonly name: string
  readonly account: string | undefined
  readonly timeZone: string
  /** Tries, whether sent or skipped. */
  readonly today: number
  readonly thisMonth: number
  readonly unanswered: number
  readonly paused: boolean
  /** The next possible time, provided that the chat can be reached then. None while off or paused. */
  readonly nextAt: number | null
  readonly waitingFor: Wait | null
}

export interface ProactiveStatusOutput {
  readonly enabled: boolean
  /** The soonest of those in `people`. */
  readonly nextAt: number | null
  readonly totals: Readonly<Record<Outcome, number>>
  /** How many people there are, on all pages. */
  readonly total: number
  readonly people: readonly ProactivePerson[]
}

export function addMethods(bot: Bot, audience: Audience, speaker: Speaker): void {
  const { methods, config, clock, people, accounts, store } = bot

  methods.add('proactive.status', statusInput, ({ offset, count }): ProactiveStatusOutput => {
    const settings = config.section(proactiveSettings)
    const now = clock.now()
    const ids = audience.personIds()
    const page = ids.slice(offset, offset + count).flatMap((id) => audience.find(id) ?? [])
    const views = page.map((target): ProactivePerson => {
      const { personId, chat, timeZone, unanswered, paused } = target
      const { name, remote_id } = people.get(chat.contact_id)
      const { day, month } = tally(target, now)
      const next = settings.enabled && !paused ? earliest(settings, target, now) : undefined
      return {
        personId,
        name: name || remote_id,
        account: accounts.get(chat.account_id)?.name,
        timeZone,
        today: day.used,
        thisMonth: month.used,
        unanswered,
        paused,
        nextAt: next?.at ?? null,
        waitingFor: next?.wait ?? null,
      }
    })
    const totals = { started: 0, sent: 0, skipped: 0, failed: 0, dropped: 0 }
    const counts = db.selectFrom('proactive').select((row) => ['outcome', row.fn.countAll<number>().as('count')])
    for (const row of store.all(counts.groupBy('outcome'))) totals[row.outcome] = row.count
    const [nextAt = null] = views.flatMap((view) => view.nextAt ?? []).sort((a, b) => a - b)
    return { enabled: settings.enabled, nextAt, totals, total: ids.length, people: views }
  })

  methods.add('proactive.test', testInput, async ({ personId }): Promise<ProactiveTestOutput> => {
    const owners = () => audience.all().filter(({ chat }) => people.roleOf(chat, chat.contact_id) === 'owner')
    const target = personId === undefined ? owners().sort((a, b) => b.heardAt - a.heardAt)[0] : audience.find(personId)
    if (!target) throw new Problem(strings.nobody)
    if (!(await canReach(bot, target.chat))) throw new Problem(strings.unreachable)
    return { personId: target.personId, messageId: store.transaction(() => speaker.test(target)) }
  })
}
