import * as fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { DAY, HOUR, localTime, MINUTE } from '../../src/core/clock.ts'
import { CalendarBot } from '../support/calendar-bot.ts'

afterEach(() => vi.restoreAllMocks())

const RULES = { minMinutes: 30, maxMinutes: 300, idleMinutes: 90, gapMinutes: 120, perDay: 2, perMonth: 25 }
const pad = (number) => String(number).padStart(2, '0')
const minutes = (min, max) => fc.integer({ min, max }).map((count) => count * MINUTE)
const countsOf = (keys) => Object.values(Object.groupBy(keys, String)).map(({ length }) => length)

/** Found by reading the clock at each half hour, so that it shares no arithmetic with what it checks. */
function dailyMoments(time, zone, from, until) {
  const moments = new Map()
  for (let at = from - DAY; at <= until; at += 30 * MINUTE) {
    const [date, , shown] = localTime(at, zone).split(' ')
    const before = localTime(at - 30 * MINUTE, zone).slice(-5)
    const skipped = before < time && time < shown
    if (!moments.has(date) && (shown === time || skipped))
      moments.set(date, skipped && time.endsWith('30') ? at + 30 * MINUTE : at)
  }
  return [...moments.values()].filter((at) => at > from && at <= until)
}

test.for([
  ['America/New_York', '2027-03-01T05:00Z', '02:30'],
  ['Europe/Berlin', '2027-10-14T22:00Z', '02:30'],
])('a month in %s from %s, with restarts, keeps every time and every rule', async ([zone, from, awkward]) => {
  const start = Date.parse(from)
  const end = start + 31 * DAY
  const month = fc.record({
    times: fc.uniqueArray(fc.integer({ min: 8, max: 47 }), { minLength: 2, maxLength: 2 }),
    delays: fc.array(minutes(1, 30 * 24 * 60), { minLength: 5, maxLength: 10 }),
    // Each day: when in it the bot goes down, for how long, and whether Ann writes first.
    days: fc.array(
      fc.tuple(minutes(1, 1400), fc.oneof(fc.constant(0), minutes(1, 300), minutes(1, 2500)), fc.boolean()),
      {
        minLength: 30,
        maxLength: 30,
      },
    ),
    chance: fc.array(fc.noBias(fc.integer({ min: 0, max: 999 })), { minLength: 101, maxLength: 101 }),
  })
  const holds = async ({ times, delays, days, chance }) => {
    let draws = 0
    vi.spyOn(Math, 'random').mockImplementation(() => chance[draws++ % chance.length] / 1000)
    const [morning, evening] = times.map((half) => `${pad(Math.floor(half / 2))}:${half % 2 ? 30 : '00'}`)
    const proactive = { enabled: true, quietHours: '22:30-07:00', pauseAfter: 3, targets: ['ann'], ...RULES }
    await using world = await new CalendarBot(start, { language: 'en', timeZone: 'UTC', proactive }).start()
    world.answer = async (prompt, use) => {
      if (prompt.includes('You may speak first')) return Math.random() < 0.3 ? 'SKIP' : 'Hello there'
      if (prompt.includes('[Scheduled task')) return 'Report'
      if (!prompt.endsWith('set up')) return 'ok'
      await use('parley_remind', { text: 'awkward', atTime: awkward, repeat: 'daily' })
      await use('parley_remind', { text: 'morning', atTime: morning, repeat: 'daily' })
      await use('parley_task', { prompt: 'report', atTime: evening, repeat: 'daily' })
      for (const [index, delay] of delays.entries())
        await use('parley_remind', { text: `once ${index}.`, inMinutes: delay / MINUTE })
      return 'ok'
    }
    await world.say('ann', `/timezone ${zone}`)
    await world.say('ann', 'set up')
    await world.say('bo', 'hello')
    const [outages, heard] = [[], [start]]
    for (const [day, [when, down, writes]] of days.entries()) {
      const at = start + day * DAY + when + 30_000
      if (at <= world.now + HOUR || at + down > end - HOUR) continue
      await world.runUntil(at)
      if (writes && heard.push(at)) await world.say('ann', 'hi')
      outages.push([at, at + down])
      await world.restartAt(at + down)
    }
    await world.runUntil(end + 20_000)

    const expectAt = (text, dues) => {
      const due = new Set(dues.map((at) => outages.find(([down, up]) => at > down && at <= up)?.[1] ?? at))
      const got = world.sent.filter((each) => each.text.includes(text))
      // A task lets a reminder of the same moment leave first.
      const onTime = (at) => [...due].find((moment) => at >= moment && at - moment < 10_000) ?? at
      expect(got.map(({ at }) => localTime(onTime(at), zone))).toEqual([...due].map((at) => localTime(at, zone)))
      return got
    }
    expectAt('⏰ awkward', dailyMoments(awkward, zone, start, end))
    expectAt('⏰ morning', dailyMoments(morning, zone, start, end))
    expectAt('Report', dailyMoments(evening, zone, start, end))
    for (const [index, delay] of delays.entries()) {
      const [{ at, text }] = expectAt(`⏰ once ${index}.`, [start + delay])
      expect(text.includes('Late')).toBe(at - start - delay > 2 * MINUTE)
    }

    const tries = world.prompts.filter(({ text }) => text.includes('You may speak first')).map(({ at }) => at)
    const hellos = world.sent.filter(({ text }) => text === 'Hello there').map(({ at }) => at)
    const local = tries.map((at) => localTime(at, zone))
    expect(hellos.length).toBeGreaterThan(2)
    expect(local.filter((time) => time.slice(-5) >= '22:30' || time.slice(-5) < '07:00')).toEqual([])
    expect(Math.max(...countsOf(local.map((time) => time.slice(0, 10))))).toBeLessThanOrEqual(RULES.perDay)
    expect(Math.max(...countsOf(local.map((time) => time.slice(0, 7))))).toBeLessThanOrEqual(RULES.perMonth)
    const lastHeard = (at) => heard.findLast((time) => time < at)
    expect(Math.min(...tries.map((at) => at - lastHeard(at)))).toBeGreaterThanOrEqual(RULES.idleMinutes * MINUTE)
    expect(Math.max(...countsOf(hellos.map(lastHeard)))).toBeLessThanOrEqual(3)
    const gaps = hellos.slice(1).map((at, index) => at - hellos[index])
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(RULES.gapMinutes * MINUTE)
    expect(world.sent.filter(({ to, text }) => (to === 'bo' && text !== 'ok') || text.includes('SKIP'))).toEqual([])
    expect(world.errors).toEqual([])
  }
  await fc.assert(fc.asyncProperty(month, holds), { seed: 20270102, numRuns: 2, endOnFailure: true })
})

test('a move to the east loses no run of a repeat, and makes up none from before it was set', async () => {
  await using world = await new CalendarBot(Date.parse('2027-01-31T12:00Z'), {
    language: 'en',
    timeZone: 'UTC',
  }).start()
  world.answer = async (prompt, use) => {
    const [, text, atTime, repeat] = /(\w+) at (.+), (\w+)$/.exec(prompt)
    await use('parley_remind', { text, atTime, repeat })
    return 'ok'
  }
  await world.say('ann', 'rent at 2027-02-01 09:00, monthly')
  await world.runUntil(Date.parse('2027-02-01T06:00Z'))
  await world.say('ann', 'tea at 10:00, daily')
  await world.say('ann', '/timezone Tokyo')
  await world.runUntil(Date.parse('2027-02-02T12:00Z'))
  const reminded = world.sent.filter(({ text }) => text.startsWith('⏰'))
  expect(reminded.map(({ at, text }) => [localTime(at, 'Asia/Tokyo'), text])).toEqual([
    ['2027-02-01 Mon 15:00', expect.stringMatching(/rent\n\(Late.*09:00 \(Asia\/Tokyo\)/)],
    ['2027-02-02 Tue 10:00', '⏰ tea'],
  ])
  await world.say('ann', '/reminders')
  expect(world.sent.at(-1).text).toContain('2027-03-01 Mon 09:00 (Asia/Tokyo) · monthly · rent')
})

test('10,000 pending jobs cost two indexed look-ups a minute', async () => {
  await using world = await new CalendarBot(Date.UTC(2027, 0), {}).start()
  const { store, methods } = world.bot
  const chat = { account: 'test', id: 'ann' }
  store.transaction(() => {
    for (let index = 0; index < 10_000; index++)
      methods.call('reminders.import', { key: `${index}`, chat, text: 'later', at: world.now + 2 * DAY + index })
  })
  const queries = ['get', 'all', 'run'].map((name) => vi.spyOn(store, name))
  await world.runUntil(world.now + HOUR)
  const [reads, scans, writes] = queries.map(({ mock }) => [...mock.calls])
  expect([world.timersRun, reads.length, scans, writes]).toEqual([60, 120, [], []])
  const { sql, parameters } = reads[0][0].compile()
  const plan = store.all({ compile: () => ({ sql: `EXPLAIN QUERY PLAN ${sql}`, parameters }) })
  expect(plan.map(({ detail }) => detail)).toEqual(['SCAN jobs USING INDEX jobs_due'])
  expect(methods.call('schedules.list', { count: 1 }).total).toBe(10_000)
})
