import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterEach, expect, inject, test, vi } from 'vitest'
import { DAY, HOUR, localTime, MINUTE } from '../../src/core/clock.ts'
import { Scheduler } from '../../src/core/scheduler.ts'
import { State } from '../../src/core/store/state.ts'
import { Store } from '../../src/core/store/store.ts'

const START = Date.UTC(2027, 2, 12)
afterEach(() => vi.useRealTimers())

/** A process that can be stopped and started again over one database. */
function machine(handler) {
  vi.useFakeTimers({ now: START })
  const path = join(mkdtempSync(join(inject('packed').folder, 'jobs-')), 'parley.db')
  const after = (ms, run) => clearTimeout.bind(undefined, setTimeout(run, ms))
  const running = {
    errors: [],
    start() {
      running.store = Store.open(path)
      running.scheduler = new Scheduler({
        store: running.store,
        clock: { now: () => Date.now(), after },
        log: { error: (what) => running.errors.push(what) },
      })
      running.scheduler.handle('job', handler)
    },
    [Symbol.dispose]() {
      vi.clearAllTimers()
      running.store.close()
    },
    restartAfter(ms) {
      const back = Date.now() + ms
      running[Symbol.dispose]()
      vi.setSystemTime(back)
      running.start()
    },
  }
  running.start()
  return running
}

test('through any restarts, each job runs once and never early', async () => {
  const minutes = fc.integer({ min: 0, max: 300 }).map((count) => count * MINUTE)
  await fc.assert(
    fc.property(
      fc.array(minutes, { maxLength: 20 }),
      fc.array(fc.tuple(minutes, minutes), { maxLength: 4 }),
      (dues, outages) => {
        const fired = []
        using bot = machine((index, dueAt) => fired.push([index, Date.now() >= dueAt]))
        for (const [index, due] of dues.entries()) bot.scheduler.set(`job ${index}`, 'job', { at: START + due }, index)
        for (const [up, down] of outages) {
          vi.advanceTimersByTime(up)
          bot.restartAfter(down)
        }
        vi.advanceTimersByTime(6 * HOUR)
        expect(fired.sort(([a], [b]) => a - b)).toEqual(dues.map((_, index) => [index, true]))
      },
    ),
    { seed: 20270102, numRuns: 40 },
  )
})

test('a repeat keeps its local time across daylight saving, and does not pile up', () => {
  const zone = 'America/New_York'
  const fired = []
  using bot = machine(() => fired.push(localTime(Date.now(), zone)))
  const set = () => bot.scheduler.set('daily', 'job', { cron: '0 9 * * *', timeZone: zone })
  set()
  vi.advanceTimersByTime(3 * DAY)
  bot.restartAfter(3 * DAY)
  set()
  vi.advanceTimersByTime(HOUR)
  bot.scheduler.cancel('daily')
  vi.advanceTimersByTime(DAY)
  expect(fired).toEqual([
    '2027-03-12 Fri 09:00',
    '2027-03-13 Sat 09:00',
    '2027-03-14 Sun 09:00',
    '2027-03-17 Wed 20:00',
  ])
})

test('a job that throws leaves nothing behind, holds up no other, and is tried again', () => {
  const fired = []
  using bot = machine((name) => {
    new State(bot.store, 'test').set(name, true)
    if (fired.push(name) === 1) throw new Error('once')
  })
  bot.scheduler.set('a', 'job', { at: START }, 'a')
  bot.scheduler.set('b', 'job', { at: START + 1 }, 'b')
  vi.advanceTimersByTime(1000)
  expect([fired, new State(bot.store, 'test').get('a'), bot.errors.length]).toEqual([['a', 'b'], undefined, 1])
  vi.advanceTimersByTime(HOUR)
  expect(fired).toEqual(['a', 'b', 'a'])
})
