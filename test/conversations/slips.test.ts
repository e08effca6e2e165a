// A slip in config.json puts a default in force, which must not cost anything that the mended file would have kept.
import { existsSync, globSync, mkdirSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DAY } from '../../src/core/clock.ts'
import { eventually } from '../support/dsh.ts'
import { configure } from '../support/personas.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({ on: ['line'] })

async function set(key, value, isWrong = false) {
  await configure(world, { [key]: value })
  expect((await world.admin('status')).problems.length > 0).toBe(isWrong)
}

test('files outlast the default while keepDays is mistyped', async () => {
  const mei = world.member('line')
  const kept = () => globSync(world.path('parley', 'chats', '*', 'received', '*')).length
  await mei.sendFile({ kind: 'file', name: 'old.txt', bytes: Buffer.from('old') })
  await mei.next()
  await world.settled()
  // The oldest goes last, so this shows when a sweep is over.
  const leftover = world.path('parley', 'media', 'scratch', 'leftover')
  mkdirSync(leftover)
  utimesSync(leftover, 0, 0)
  await set('media', { keepDays: 'a year' }, true)
  await world.advance(40 * DAY)
  await eventually(() => !existsSync(leftover), 'the sweep')
  expect(kept()).toBe(1)
  await set('media', { keepDays: 35 })
  await world.advance(DAY)
  await eventually(() => kept() === 0, 'the old file to go')
})

test('facts past the default limit stay while maxEntries is mistyped', async () => {
  const mei = world.member('line')
  const contact = { account: 'line', id: mei.id }
  await mei.ask('hello')
  await set('memory', { maxEntries: 500 })
  await world.call('memory.import', {
    contact,
    entries: Array.from({ length: 130 }, (_, at) => ({ text: `Fact ${at}` })),
  })
  await set('memory', { maxEntries: '600 or so' }, true)
  await attempt(world, mei, 'parley_memory', { text: 'Likes tea' })
  expect((await world.call('memory.list', { contact })).total).toBe(131)
  await set('memory', {})
})

test('a binding is not applied again when its slip is mended', async () => {
  const sessionsOf = async ({ id }) => (await world.call('sessions.list', { to: id }))[0]?.sessions ?? []
  const { title: workspace } = await world.call('sessions.addWorkspace', { name: 'notes' })
  const owner = world.owner('line')
  for (const entry of [{ workspace }, { workspase: workspace }, { workspace }]) {
    // A new owner's binding shows when the settings have been applied.
    const other = world.owner('line')
    await set('bindings', { [owner.id]: entry, [other.id]: { workspace } }, !entry.workspace)
    await eventually(async () => (await sessionsOf(other)).length === 1, 'the bindings')
  }
  expect(await sessionsOf(owner)).toHaveLength(1)
})
