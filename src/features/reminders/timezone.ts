import type { Bot } from '../../core/bot.ts'
import { DAY, MINUTE } from '../../core/clock.ts'
import { instantOf, nextRun, wallTime, zonedTime } from '../../core/schedule/calendar.ts'
import { schedulesOf } from '../../core/schedule/schedules.ts'
import type { Schedule } from '../../core/schedule/table.ts'
import { db } from '../../core/store/store.ts'
import { lines } from '../../core/text/lines.ts'
import { literal } from '../../core/text/parse.ts'
import { fold } from '../../core/text/words.ts'
import { commands, strings } from './strings.ts'

const DEFAULT = /^(?:default|reset|預設|默认|デフォルト|기본)$/
const OFFSET = /^(?:utc|gmt)? ?([+-])(\d{1,2})(?::?(\d\d))?$/
/** Names that are not the end of a zone's own. */
const PLACES = Object.entries({
  'Asia/Taipei': 'taiwan 台北 臺北 台灣 臺灣 台湾 타이베이 대만',
  'Asia/Shanghai': 'beijing china 北京 上海 中國 中国 베이징 중국',
  'Asia/Hong_Kong': '香港 홍콩',
  'Asia/Tokyo': '東京 东京 日本 도쿄 일본',
  'Asia/Seoul': 'korea 首爾 首尔 韓國 韩国 韓国 ソウル 서울 한국',
  'Asia/Singapore': '新加坡 シンガポール 싱가포르',
  'Asia/Kolkata': 'india kolkata delhi mumbai',
  'Europe/London': '倫敦 伦敦 ロンドン 런던',
  'Europe/Paris': '巴黎 パリ 파리',
  'America/New_York': 'est edt 紐約 纽约 ニューヨーク 뉴욕',
  'America/Los_Angeles': 'pst pdt 洛杉磯 洛杉矶 ロサンゼルス 로스앤젤레스',
  'Australia/Sydney': '雪梨 悉尼 シドニー 시드니',
})

function zoneNamed(typed: string): string | undefined {
  const name = typed.replaceAll(' ', '_')
  const [, sign, hours = '', minutes = '00'] = OFFSET.exec(typed) ?? []
  const timeZone = sign
    ? `${sign}${hours.padStart(2, '0')}:${minutes}`
    : (PLACES.find(([, names]) => names.split(' ').includes(name))?.[0] ??
      Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(`/${name}`)) ??
      name)
  // The system would take CST for Chicago and BST for Dhaka, which is seldom what was meant.
  if (Number(hours) > 14 || /^[a-z]st$/.test(timeZone)) return undefined
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
  } catch {
    return undefined
  }
}

/** "Every day at nine" means nine wherever the person is. Nothing if the next run keeps its moment. */
function dueIn({ clock, messages }: Bot, schedule: Schedule, timeZone: string): number | undefined {
  const { cron, due_at, time_zone, message_id } = schedule
  const now = clock.now()
  if (!cron || due_at <= now) return undefined
  const sameTime = instantOf(wallTime(due_at, time_zone), timeZone)
  // Further east, its time may have passed. It is then owed, unless that was before it was set.
  const setAt = messages.get(message_id ?? 0)?.received_at ?? 0
  if (setAt < sameTime && sameTime <= now) return sameTime
  // A repeat that has yet to begin must not begin early.
  return nextRun(cron, timeZone, due_at > now + 2 * DAY ? sameTime - MINUTE : now)
}

/** Returns whether they have anything scheduled. */
function moveSchedules(bot: Bot, personId: number, time_zone: string): boolean {
  const contacts = db.selectFrom('contacts').select('id').where('person_id', '=', personId)
  const theirs = db.selectFrom('schedules').selectAll().where('contact_id', 'in', contacts)
  const moved = bot.store.all(theirs.where('time_zone', '!=', time_zone))
  for (const schedule of moved) {
    const due_at = dueIn(bot, schedule, time_zone)
    schedulesOf(bot).update(schedule, { time_zone, ...(due_at && { due_at }) })
  }
  return moved.length > 0
}

export function addTimeZoneCommand(bot: Bot): void {
  const { people, store, clock } = bot
  bot.commands.add(commands.timezone, ({ message: { contact_id }, args }) => {
    const theirTime = () => strings.zoneIs(literal(zonedTime(clock.now(), people.timeZoneOf(contact_id))))
    const typed = fold(args)
    if (!typed) return lines([theirTime(), strings.howToSetZone])
    const personId = contact_id === null ? null : people.get(contact_id).person_id
    if (personId === null) return strings.noPerson
    const time_zone = DEFAULT.test(typed) ? null : zoneNamed(typed)
    if (time_zone === undefined) return lines([strings.unknownZone, strings.howToSetZone])
    store.run(db.updateTable('people').set({ time_zone }).where('id', '=', personId))
    if (!moveSchedules(bot, personId, people.timeZoneOf(contact_id))) return theirTime()
    return lines([theirTime(), strings.repeatsMoved])
  })
}
