import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { DAY } from '../../src/core/clock.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['line'],
  configure: (config, { line }) => Object.assign(config.accounts.line, { groups: [line.group('club').id] }),
})

function rowsIn(...tables) {
  using file = new DatabaseSync(world.path('parley', 'parley.db'), { readOnly: true, timeout: 5000 })
  return tables.map((table) => file.prepare(`SELECT count(*) AS rows FROM ${table}`).get().rows)
}

test('what only served delivery goes by itself, and conversations go only with historyDays', async () => {
  const [mei, club] = [world.member('line'), world.line.group('club')]
  await mei.ask('my cat is Tofu')
  const talk = (index) => ({ type: 'message', message: { type: 'text', id: String(index), text: 'small talk' } })
  await world.line.post(Array.from({ length: 450 }, (_, index) => club.event(talk(index), { from: 'anna' })))
  await world.settled()
  await world.advance(61 * DAY)
  await expect
    .poll(() => world.advance(1000).then(() => rowsIn('messages', 'seen')), { timeout: 20_000 })
    .toEqual([1, 0])
  expect(await attempt(world, mei, 'parley_recall', { query: 'cat' })).toContain('Tofu')

  await world.settled()
  world.config.historyDays = 30
  world.saveConfig()
  await world.restart('SIGTERM')
  await world.advance(DAY)
  await expect.poll(() => rowsIn('messages', 'outbox', 'spending'), { timeout: 20_000 }).toEqual([1, 1, 1])
  expect(await attempt(world, mei, 'parley_recall', { query: 'cat' })).toContain('Not found')
})
