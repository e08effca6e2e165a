import { DAY, HOUR, MINUTE } from '../clock.ts'
import { type Localized, localize } from '../i18n.ts'
import { literal } from '../text/parse.ts'
import { snippet } from '../text/words.ts'
import { zonedTime } from './calendar.ts'
import type { Schedule } from './table.ts'

const kinds = {
  reminder: { en: 'Reminder', 'zh-TW': '提醒', 'zh-CN': '提醒', ja: 'リマインダー', ko: '알림' },
  task: { en: 'Task', 'zh-TW': '排程任務', 'zh-CN': '定时任务', ja: 'タスク', ko: '예약 작업' },
  watch: { en: 'Watch', 'zh-TW': '監看', 'zh-CN': '监视', ja: '監視', ko: '감시' },
} satisfies Record<string, Localized>

const PAUSED: Localized = { en: 'paused', 'zh-TW': '已暫停', 'zh-CN': '已暂停', ja: '一時停止中', ko: '일시 중지됨' }

const minutes = (count: number): Localized => ({
  en: `every ${count} min`,
  'zh-TW': `每 ${count} 分鐘`,
  'zh-CN': `每 ${count} 分钟`,
  ja: `${count} 分ごと`,
  ko: `${count}분마다`,
})

const hours = (count: number): Localized => ({
  en: `every ${count} h`,
  'zh-TW': `每 ${count} 小時`,
  'zh-CN': `每 ${count} 小时`,
  ja: `${count} 時間ごと`,
  ko: `${count}시간마다`,
})

const days = (count: number): Localized => ({
  en: `every ${count} days`,
  'zh-TW': `每 ${count} 天`,
  'zh-CN': `每 ${count} 天`,
  ja: `${count} 日ごと`,
  ko: `${count}일마다`,
})

/** By the last three fields of a pattern that has one time of day. */
const CALENDAR: [RegExp, Localized][] = [
  [/^\* \* \*$/, { en: 'daily', 'zh-TW': '每天', 'zh-CN': '每天', ja: '毎日', ko: '매일' }],
  [/^\* \* 1-5$/, { en: 'on weekdays', 'zh-TW': '週一至週五', 'zh-CN': '周一至周五', ja: '平日', ko: '평일마다' }],
  [/^\* \* 0,6$/, { en: 'at weekends', 'zh-TW': '每週末', 'zh-CN': '每周末', ja: '毎週末', ko: '주말마다' }],
  [/^\* \* \d$/, { en: 'weekly', 'zh-TW': '每週', 'zh-CN': '每周', ja: '毎週', ko: '매주' }],
  [/^(\d+|L) \* \*$/, { en: 'monthly', 'zh-TW': '每月', 'zh-CN': '每月', ja: '毎月', ko: '매월' }],
  [/^\d+ \d+ \*$/, { en: 'yearly', 'zh-TW': '每年', 'zh-CN': '每年', ja: '毎年', ko: '매년' }],
]

export function repeatOf({ cron, every_ms }: Pick<Schedule, 'cron' | 'every_ms'>): Localized | undefined {
  if (every_ms && every_ms > DAY && every_ms % DAY === 0) return days(every_ms / DAY)
  if (every_ms) return every_ms % HOUR === 0 ? hours(every_ms / HOUR) : minutes(Math.round(every_ms / MINUTE))
  if (!cron) return undefined
  return CALENDAR.find(([dates]) => dates.test(cron.replace(/^\d+ \d+ /, '')))?.[1] ?? localize(() => `cron ${cron}`)
}

/** One line of plain text, with the date, the time and the zone of its next run. */
export function describeSchedule(schedule: Schedule): Localized {
  const { id, kind, due_at, time_zone, text, target, paused } = schedule
  const name = kinds[kind === 'reminder' || kind === 'task' ? kind : 'watch']
  return localize((language) =>
    [
      `${name[language]} #${id}`,
      paused ? PAUSED[language] : zonedTime(due_at, time_zone),
      repeatOf(schedule)?.[language],
      snippet(target ?? text, 80),
    ]
      .filter(Boolean)
      .join(' · '),
  )
}

/** As Markdown. */
export function listOf(schedules: readonly Schedule[]): Localized {
  const lines = schedules.map(describeSchedule)
  return localize((language) => lines.map((line) => literal(line[language])).join('\n'))
}

/** What a tool that has made one tells the model. */
export function receiptFor(schedule: Schedule): string {
  return `Set: ${describeSchedule(schedule).en}\nConfirm this date, time and zone to the user, exactly as written.`
}
