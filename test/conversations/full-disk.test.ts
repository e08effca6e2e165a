// What goes on by itself, with no message to try again from, while nothing can be written.
import { writeFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { MINUTE } from '../../src/core/clock.ts'
import { calls, gate, says } from '../simulators/model.ts'
import { limitFiles } from '../support/disk.ts'
import { eventually } from '../support/dsh.ts'
import { attempt } from '../support/tools.ts'
import { openWorld } from '../support/worlds.ts'

describe.runIf(process.platform === 'linux')('on a full disk', () => {
  // Not a shared world, which takes a failed write in the log for a fault.
  let world
  beforeAll(async () => {
    world = await openWorld({ on: ['line'] })
  })
  afterAll(() => world[Symbol.asyncDispose]())

  /** The wait only makes it likelier that a write has failed. What follows must hold either way. */
  async function whileFull(act) {
    using _full = limitFiles(world.dsh)
    await act()
    await new Promise((resolve) => setTimeout(resolve, 400))
  }

  async function arrivesOnce(chat, text) {
    await eventually(async () => chat.texts.join().includes(text) || world.advance(250), text)
    await world.settled()
    expect(chat.texts.join().split(text)).toHaveLength(2)
  }

  test('a command that is still at work replies once there is room', async () => {
    const [mei, held] = [world.member('line'), gate()]
    for (const word of ['one', 'two', 'three']) await mei.ask(`${word} ${'words '.repeat(400)}`)
    await world.settled()
    const before = world.model.requests.length
    world.model.when(/./, says('In short.', { after: held.opened }), () => undefined)
    await mei.say('/compact')
    await world.model.until(() => world.model.requests.length > before)
    await whileFull(held.open)
    await eventually(async () => mei.texts.length > 3 || world.advance(250), 'the reply')
    await world.settled()
    expect(mei.texts).toHaveLength(4)
  })

  test('a reminder and a task that fall due happen once', async () => {
    const mei = world.member('line')
    await attempt(world, mei, 'parley_remind', { text: 'tea', inMinutes: 10 })
    await mei.next()
    await attempt(world, mei, 'parley_task', { prompt: 'water the plants', inMinutes: 10 })
    await world.settled()
    world.model.when('water the plants', says('Watered.'))
    await whileFull(() => world.advance(11 * MINUTE))
    await world.advance(MINUTE)
    await arrivesOnce(mei, 'Watered.')
    await arrivesOnce(mei, '⏰ tea')
  })

  test.for(['it ends', 'its result is told', 'a tool follows'])(
    'a background job is heard of when %s',
    async (when) => {
      const [owner, held, flag] = [world.owner('line'), gate(), `${world.home}-${when.replaceAll(' ', '-')}`]
      const command = `until test -e ${flag}; do sleep 0.05; done`
      await attempt(world, owner, 'bash', { command, description: 'Wait', run_in_background: true })
      await world.settled()
      const before = world.model.requests.length
      const first =
        when === 'a tool follows'
          ? calls('bash', { command: 'true', description: 'Look' }, { after: held.opened })
          : says('It is done.', { after: held.opened })
      world.model.when(/background job .*finished|full disk/is, first, says('It is done.'))
      const finish = () => writeFileSync(flag, '')
      if (when === 'it ends') held.open()
      else {
        finish()
        await world.model.until(() => world.model.requests.length > before)
      }
      await whileFull(when === 'it ends' ? finish : held.open)
      await arrivesOnce(owner, 'It is done.')
      expect(world.model.requests.at(-1).raw).toMatch(/background job .*finished/is)
    },
  )

  test('what was wrong with a file is still told after the answer', async () => {
    const [mei, held] = [world.member('line'), gate()]
    world.model.when('none.txt', says('Nothing in it.', { after: held.opened }))
    await mei.sendFile({ kind: 'file', name: 'none.txt', bytes: Buffer.alloc(0) })
    await world.model.asked('none.txt')
    await whileFull(held.open)
    await arrivesOnce(mei, 'Nothing in it.')
    await arrivesOnce(mei, 'none.txt is empty')
  })
})
