// What earlier versions stored must go on working. The samples are never edited or removed.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { HOUR } from '../../src/core/clock.ts'
import { NOWHERE, samples, tablesOf, useSampleAccounts } from '../support/stored.ts'
import { sharedWorld } from '../support/worlds.ts'

function rowsOf(path) {
  using file = new DatabaseSync(path, { readOnly: true, timeout: 5000 })
  expect(file.prepare('PRAGMA integrity_check').get().integrity_check).toBe('ok')
  expect(file.prepare('PRAGMA foreign_key_check').all()).toEqual([])
  return Object.fromEntries(tablesOf(file).map((table) => [table, file.prepare(`SELECT * FROM ${table}`).all()]))
}

describe.for(readdirSync(samples))('the sample %s', (name) => {
  const stored = rowsOf(join(samples, name, 'parley.db'))
  const world = sharedWorld({
    configure(config, world) {
      const { accounts, webhook, ...rest } = JSON.parse(readFileSync(join(samples, name, 'config.json'), 'utf8'))
      Object.assign(config, rest, { accounts, webhook: { ...webhook, port: config.webhook.port } })
      for (const [id, account] of Object.entries(accounts)) {
        accounts[id] = JSON.parse(JSON.stringify(account).replaceAll(NOWHERE, world[id].url))
        // The platform goes on from the ids that it had reached.
        for (let used = 0; used < 1000; used++) world[id].nextId()
      }
      useSampleAccounts(world)
      world.wechat.bot.queue.length = Number(/cursor-(\d+)/.exec(JSON.stringify(stored.state))[1])
      world.clock.offset = Math.max(...stored.outbox.map(({ updated_at }) => updated_at)) - Date.now()
      copyFileSync(join(samples, name, 'parley.db'), world.path('parley', 'parley.db'))
    },
  })
  const { line, wechat, model } = world
  const ann = line.user('ann')

  test('opens with every row, and sends and runs nothing by itself', async () => {
    for (const account of ['line', 'wechat']) await world.account(account, 'receiving')
    await world.settled()
    // These are the bot's running notes, which it rewrites as it starts.
    const { formats, state, jobs, outbox, ...lasting } = stored
    const opened = rowsOf(world.path('parley', 'parley.db'))
    expect(opened).toMatchObject(lasting)
    expect(opened.outbox).toMatchObject(outbox.map(({ updated_at, ...bubble }) => bubble))
    expect(opened.formats.length).toBeGreaterThanOrEqual(formats.length)
    for (const [table, rows] of Object.entries({ state, jobs }))
      expect(opened[table].map(({ key }) => key)).toEqual(expect.arrayContaining(rows.map(({ key }) => key)))
    expect([model.requests, ann.texts, wechat.user('mei').texts]).toEqual([[], [], []])
  })

  test('the held reply goes out when its person writes', async () => {
    expect(await wechat.user('mei').ask('/more')).toContain('This reply was held. 稍後見 👋')
  })

  test('people keep their standing, time zone, sessions and usage', async () => {
    expect(await line.user('olive').ask('/requests')).toContain('eve')
    expect(await ann.ask('/timezone')).toContain('America/New_York')
    expect(await ann.ask('/list')).toContain('garden')
    expect(await ann.ask('/usage')).toMatch(/[1-9][\d,]{3}/)
  })

  test("the agent is given the persona and the fact, though dsh's own logs are not in the sample", async () => {
    expect(await ann.ask('hello again')).toContain('could not be opened')
    expect(await ann.next()).toBe('echo: hello again')
    const { prompt } = await model.asked('hello again')
    expect(prompt).toContain('You light the lamps at dusk.')
    expect(prompt).toContain('Keeps bees')
  })

  test('the reminder comes when it is due', async () => {
    await world.advance(10 * HOUR)
    expect(await ann.next()).toContain('Water the fern')
  })
})
