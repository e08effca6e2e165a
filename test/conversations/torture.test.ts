import { expect, inject, test } from 'vitest'
import { torture } from '../support/torture.ts'

test('through crashes and outages, each message gets one ending, in order, and no tool runs twice', async () => {
  const { counts, problems } = await torture(inject('packed'), { seed: 1, messages: 100, chatsEach: 2, kills: 2 })
  expect(problems).toEqual([])
  expect(counts).toMatchObject({ 'messages accepted': 100, 'kill -9': 2 })
  expect(counts.answers).toBeGreaterThan(0)
  expect(counts['tool effects']).toBeGreaterThan(0)
}, 180_000)
