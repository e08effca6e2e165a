import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { systemClock } from '../../src/core/clock.ts'
import { Ramp } from '../../src/core/ramp.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function ramp(width) {
  const made = new Ramp({ ...systemClock, now: () => Date.now() }, { width, longestMs: 100 })
  const inside = new Map()
  return Object.assign(made, {
    join(names, isUrgent = false) {
      for (const name of names) void made.enter(isUrgent).then((leave) => inside.set(name, leave))
    },
    /** Who has begun, `ms` after the named ones have left. */
    async after(ms, leaving = '') {
      for (const name of leaving) inside.get(name)()
      await vi.advanceTimersByTimeAsync(ms)
      return [...inside.keys()].join('')
    },
  })
}

test('a crowd begins a few at a time and in order, and the urgent never wait', async () => {
  const two = ramp(2)
  two.join('abcde')
  two.join('U', true)
  expect(await two.after(1)).toBe('abU')
  expect(await two.after(1, 'U')).toBe('abU')
  expect(await two.after(1, 'aa')).toBe('abUc')
})

test('a start that takes too long gives up its place', async () => {
  const one = ramp(1)
  one.join('ab')
  expect(await one.after(99)).toBe('a')
  expect(await one.after(5)).toBe('ab')
})

test('it is narrow for as long as it was told, and nobody overtakes when it widens', async () => {
  const three = ramp(3)
  three.narrow(30)
  three.join('abcd')
  expect(await three.after(10)).toBe('a')
  expect(await three.after(30, 'a')).toBe('ab')
  three.join('e')
  expect(await three.after(1, 'b')).toBe('abcde')
})
