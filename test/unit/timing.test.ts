import { expect, test } from 'vitest'
import { HOUR, localTime } from '../../src/core/clock.ts'
import { nextRun } from '../../src/core/schedule/calendar.ts'
import { repeatOf } from '../../src/core/schedule/describe.ts'
import { isSkip } from '../../src/core/schedule/errands.ts'
import { following, timingOf } from '../../src/core/schedule/timing.ts'
import { changesBetween, keep } from '../../src/features/tasks/changes.ts'

/** Saturday noon in New York, the day before the clocks go forward. */
const setting = { timeZone: 'America/New_York', now: Date.parse('2027-03-13T17:00Z'), minMinutes: 5 }

test.for([
  [{ atTime: '7:05' }, '2027-03-14 Sun 07:05'],
  [{ atTime: '０７：０５' }, '2027-03-14 Sun 07:05'],
  [{ atTime: '下午3點' }, '2027-03-13 Sat 15:00'],
  [{ atTime: 'tomorrow at 9am', inMinutes: 0, repeat: '' }, '2027-03-14 Sun 09:00'],
  [{ atTime: '明天下午三點半' }, '2027-03-14 Sun 15:30'],
  [{ atTime: '今晚8點' }, '2027-03-13 Sat 20:00'],
  [{ atTime: '今天晚上12點' }, '2027-03-14 Sun 00:00'],
  [{ atTime: '明天晚上12點' }, '2027-03-15 Mon 00:00'],
  [{ atTime: '明日の午後3時' }, '2027-03-14 Sun 15:00'],
  [{ atTime: '금요일 오후 3시' }, '2027-03-19 Fri 15:00'],
  [{ atTime: 'Sat 11:00' }, '2027-03-20 Sat 11:00'],
  [{ atTime: '2027-04-01T08:00:00' }, '2027-04-01 Thu 08:00'],
  [{ atTime: '2027-04-01 Thu 08:00' }, '2027-04-01 Thu 08:00'],
  [{ atTime: '1月2日 8:00' }, '2028-01-02 Sun 08:00'],
  [{ atTime: 'tomorrow 2:30' }, '2027-03-14 Sun 03:30'],
  [{ inMinutes: 24 * 60 }, '2027-03-14 Sun 13:00'],
  [{ atTime: '9:00', repeat: 'weekdays' }, '2027-03-15 Mon 09:00'],
  [{ atTime: '2027-05-31 9:00', repeat: 'monthly' }, '2027-05-31 Mon 09:00'],
  [{ repeat: 'every 90 minutes' }, '2027-03-13 Sat 13:30'],
  [{ repeat: '0 8 * * 3' }, '2027-03-17 Wed 08:00'],
])('%j is %s', ([asked, expected]) => {
  expect(localTime(timingOf(asked, setting).due_at, setting.timeZone)).toBe(expected)
})

test.for([
  [{}, 'Say when'],
  [{ atTime: '25:00' }, 'not understood'],
  [{ atTime: 'teatime' }, 'not understood'],
  [{ atTime: '2027-04-01T08:00:00Z' }, 'not understood'],
  [{ atTime: '2027-02-30 8:00' }, 'no such date'],
  [{ atTime: 'today 8:00' }, 'has passed'],
  [{ inMinutes: -5 }, 'has passed'],
  [{ inMinutes: 1e300 }, 'ten years'],
  [{ inMinutes: 5, atTime: '9:00' }, 'not both'],
  [{ repeat: 'daily' }, 'not understood'],
  [{ repeat: 'a b c d e' }, 'not understood'],
  [{ repeat: '0 0 30 2 *' }, 'never comes round'],
  [{ repeat: `${'0,30,'.repeat(100)}0 * * * *` }, 'too long'],
  [{ repeat: '1m' }, 'too often'],
  [{ repeat: '0,59 * 1 1 *' }, 'too often'],
])('%j is refused: %s', ([asked, reason]) => {
  expect(() => timingOf(asked, setting)).toThrow(reason)
})

test('a time that the clocks skip or repeat comes once, from wherever it is looked for', () => {
  const next = (cron, after) => new Date(nextRun(cron, setting.timeZone, Date.parse(after))).toISOString().slice(0, 16)
  expect(next('30 2 * * *', '2027-03-14T06:00Z')).toBe('2027-03-14T07:30')
  expect(next('30 2 * * *', '2027-03-14T07:10Z')).toBe('2027-03-14T07:30')
  expect(next('30 2 * * *', '2027-03-14T07:30Z')).toBe('2027-03-15T06:30')
  expect(next('30 1 * * *', '2027-11-07T05:00Z')).toBe('2027-11-07T05:30')
  expect(next('30 1 * * *', '2027-11-07T06:10Z')).toBe('2027-11-08T06:30')
  expect(nextRun('0 9 * * *', '+05:30', 24 * HOUR)).toBe(27.5 * HOUR)
})

test('SKIP is known however it is dressed, and ordinary uses of the word are not it', () => {
  const skips = [
    'SKIP',
    ' **skip**.',
    '「ＳＫＩＰ」',
    'SKIP - it is late',
    'Nothing new. SKIP',
    '沒有新消息，SKIP',
    'All is well\n\n`SKIP`',
  ]
  expect(skips.filter((text) => !isSkip(text))).toEqual([])
  expect(
    ['Skip lunch today?', 'Do not skip', 'SKIPPED: 3 tests', '測試完成：SKIP 3 項，失敗 2 項'].filter(isSkip),
  ).toEqual([])
})

test('a change is shown by its lines, and noticed past the size that is kept', () => {
  expect(changesBetween('a\nb\nb', 'a\nb\nc')).toBe('- b\n+ c')
  expect(changesBetween('a\nb', 'b\na')).toBe('= b\n= a')
  expect(keep(`${'x'.repeat(200_000)}1`)).not.toBe(keep(`${'x'.repeat(200_000)}2`))
})

test('every other Tuesday at nine stays at nine through both changes of the clocks, even if runs are late', () => {
  let timing = timingOf({ atTime: '2027-03-02 9:00', repeat: '2w' }, setting)
  expect(repeatOf(timing).en).toBe('every 14 days')
  const runs = Array.from({ length: 26 }, (_, index) => {
    const { due_at } = timing
    timing = { ...timing, due_at: following(timing, due_at + (index % 3) * HOUR) }
    return localTime(due_at, setting.timeZone)
  })
  const day = (index) => new Date(Date.UTC(2027, 2, 16 + 14 * index)).toISOString().slice(0, 10)
  expect(runs).toEqual(runs.map((_, index) => `${day(index)} Tue 09:00`))
})
