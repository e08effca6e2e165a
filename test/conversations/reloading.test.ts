import { expect, test } from 'vitest'
import { tryLock } from '../../src/core/lock.ts'
import { calls, gate, says } from '../simulators/model.ts'
import { Site } from '../simulators/site.ts'
import { eventually } from '../support/dsh.ts'
import { channels } from '../support/world.ts'
import { openWorld } from '../support/worlds.ts'

const LOADS = 50
/** By then all of the code in use has been loaded and run. */
const WARM = 10
/** A tenth of what each bot takes that stays in memory. */
const BYTES_A_LOAD = 50_000

test('loading and unloading the plugin 50 times leaves nothing behind', { timeout: 300_000 }, async () => {
  await using stack = new AsyncDisposableStack()
  const site = stack.adopt(await new Site().start(), (site) => site.stop())
  const configure = (config) => Object.assign(config, { links: { allowed: [site.host], scripts: false } })
  const world = stack.use(await openWorld({ on: channels, configure }))
  const { model } = world
  const people = channels.map((channel) => world.member(channel))
  const owner = world.owner('line')
  const url = site.serve('/tea', '<title>Tea</title><p>Tea is picked in spring.</p>')
  let warm

  /** Reads a page, which takes a worker, and is still waiting for the model when the plugin goes. */
  async function leaveRunning(words) {
    model.when(words, calls('parley_link', { url }), says('never', { after: gate().opened }), says(`${words} done`))
    await owner.say(words)
    expect((await model.asked(words, 2)).toolResult).toContain('picked in spring')
  }

  for (let load = 1; load <= LOADS; load++) {
    // WeChat has no connection to wait for.
    for (const channel of channels) if (channel !== 'wechat') await world.account(channel, 'receiving')
    expect(await people[load % people.length].ask(`load ${load}`)).toBe(`echo: load ${load}`)
    await world.settled()
    const isCounted = load % WARM === 0
    if (isCounted) await leaveRunning(`job ${load}`)
    await world.probe('load', false)

    const unlock = tryLock(world.path('parley', 'parley.lock'))
    expect(unlock).toBeDefined()
    unlock()
    await expect(world.admin('status')).rejects.toThrow(/ENOENT|ECONNREFUSED/)
    if (isCounted) {
      await eventually(async () => {
        const now = await world.probe('census')
        expect(now).toMatchObject({ agents: 0, workers: 0, timers: 0, tools: 0, published: false })
        warm ??= now
        expect(now).toMatchObject({ listeners: warm.listeners, plugins: warm.plugins, watchers: warm.watchers })
        // Connections that dsh keeps alive come and go.
        for (const key of ['sockets', 'handles', 'descriptors']) expect(now[key], key).toBeLessThan(warm[key] + 3)
        expect(now.data - warm.data).toBeLessThan(BYTES_A_LOAD * (LOADS - WARM))
        return true
      }, 'nothing to be left')
    }
    await world.probe('load', true)
    if (isCounted) expect(await owner.next()).toBe(`job ${load} done`)
  }
  expect(new Set(model.about('load ').map(({ tools }) => String(tools))).size).toBe(1)
  expect(world.logs()).not.toMatch(/Z error /)
})
