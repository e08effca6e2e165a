// What a full disk, an unsteady platform and repeated restarts must not lose or reorder.
import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest'
import { MINUTE } from '../../src/core/clock.ts'
import { calls, gate, says } from '../simulators/model.ts'
import { limitFiles } from '../support/disk.ts'
import { eventually } from '../support/dsh.ts'
import { pdf } from '../support/files.ts'
import { channels, World } from '../support/world.ts'

// Not a shared world, which allows no error in the log.
const world = new World()
const { model, telegram, slack } = world
beforeAll(async () => {
  const configure = (config) => {
    config.limits = { memberPerMinute: 4 }
    config.agents = { digestMinutes: 0 }
    config.accounts.telegram.workingFolder = world.path('user')
  }
  await world.open(inject('packed'), { on: channels, configure })
})
afterAll(() => world[Symbol.asyncDispose]())

/** Moves time along until `check` holds, for what the bot does only after a wait. */
const later = (check, ms = 500) => eventually(async () => (await check()) || world.advance(ms), String(check), 60_000)
const heard = (phone) => phone.texts.join(' ').match(/line \d/g) ?? []

describe.runIf(process.platform === 'linux')('with no room on the disk', () => {
  test('nothing is acknowledged, and all of it is answered in order once there is', async () => {
    const people = channels.filter((channel) => channel !== 'line').map((channel) => world.member(channel))
    {
      using _full = limitFiles(world.dsh)
      for (const person of people) for (const line of [1, 2]) void person.say(`line ${line}`)
      await expect(world.member('line').say('line 1')).rejects.toThrow('500')
      // Enough tries to use up a member's rate, if they counted.
      const { polls } = world.wechat.bot
      await later(() => world.wechat.bot.polls > polls + 4)
      expect([world.wechat, telegram, slack].map(({ drained }) => drained)).toEqual([false, false, false])
      expect(model.requests).toEqual([])
    }
    for (const person of people) void person.say('line 3')
    await later(() => people.every((person) => heard(person).length >= 3))
    expect(people.map(heard)).toEqual(people.map(() => ['line 1', 'line 2', 'line 3']))
    slack.sockets.close()
  })

  test('a turn goes on afterwards, unless its tool has run', async () => {
    const [mei, owner] = [world.member('telegram'), world.owner('telegram')]
    const held = gate()
    const write = calls('bash', { command: 'echo once >> effect.txt', description: 'Write' })
    const recall = (options?) => calls('parley_recall', { query: 'tea' }, options)
    model.when('harmless', recall({ after: held.opened }), says('All done.'))
    model.when('with effects', write, recall({ after: held.opened }), says('Again.'))
    await Promise.all([mei.say('harmless'), owner.say('with effects')])
    const requests = await Promise.all([model.asked('harmless'), model.asked('with effects', 2)])
    {
      using _full = limitFiles(world.dsh)
      held.open()
      await model.until(() => requests.every(({ closedAt }) => closedAt))
      // Long enough for an idle agent to be released.
      for (let minutes = 0; minutes < 30; minutes++) await world.advance(MINUTE)
    }
    await later(() => mei.texts.length > 0 && owner.texts.length > 0)
    expect([mei.texts, owner.texts]).toEqual([['All done.'], [expect.stringContaining('full disk')]])
    expect(readFileSync(world.path('user', 'effect.txt'), 'utf8')).toBe('once\n')
  })

  test('a session whose last answer is unsaved outlives its idle time', async () => {
    const mei = world.member('telegram')
    const held = gate()
    model.when('unsaved', says('Saved late.', { after: held.opened }))
    await mei.say('unsaved')
    const request = await model.asked('unsaved')
    {
      using _full = limitFiles(world.dsh)
      held.open()
      await model.until(() => request.closedAt)
      for (let minutes = 0; minutes < 30; minutes++) await world.advance(MINUTE)
    }
    await later(() => mei.texts.length > 0)
    await mei.say('and now?')
    await later(() => mei.texts.length > 1)
    expect(mei.texts).toEqual(['Saved late.', 'echo: and now?'])
    expect(model.about('unsaved')).toHaveLength(1)
  })

  test('a session that is opened meanwhile works afterwards', async () => {
    const mei = world.member('telegram')
    await mei.ask('my cat is Tofu')
    await later(async () => (await world.probe('census')).agents === 0, 11 * MINUTE)
    const held = gate()
    const hand = telegram.hand.bind(telegram)
    using download = vi.spyOn(telegram, 'hand').mockImplementation((...args) => held.opened.then(() => hand(...args)))
    await mei.sendFile({ kind: 'file', name: 'a.pdf', bytes: pdf(), caption: 'reopened' })
    await eventually(() => download.mock.calls.length, 'the download')
    {
      using _full = limitFiles(world.dsh)
      held.open()
      await later(async () => (await world.probe('census')).agents === 1)
      for (let tries = 0; tries < 10; tries++) await world.advance(1000)
    }
    await later(() => mei.texts.some((text) => text.includes('reopened')))
    await world.probe('load', false)
    await world.probe('load', true)
    await mei.ask('who is my cat?')
    expect((await model.asked('who is my cat?')).raw).toMatch(/Tofu.*reopened/)
  })

  test('a paragraph that could not go ahead comes with the rest', async () => {
    const mei = world.member('wechat')
    const [begin, end] = [gate(), gate()]
    model.when('slow essay', says(['First.\n\nSec', end.opened, 'ond.'], { after: begin.opened }))
    await mei.say('slow essay')
    const request = await model.asked('slow essay')
    {
      using _full = limitFiles(world.dsh)
      begin.open()
      await eventually(() => request.firstTokenAt)
      for (let tries = 0; tries < 20; tries++) await world.advance(500)
    }
    end.open()
    await later(() => mei.texts.join().includes('Second.'))
    expect(mei.texts.join('\n\n')).toBe('First.\n\nSecond.')
  })

  test('a send whose receipt cannot be stored yet is not put in doubt', async () => {
    const mei = world.member('telegram')
    const full = new DisposableStack()
    const show = mei.show.bind(mei)
    vi.spyOn(mei, 'show').mockImplementationOnce((bubble) => full.use(limitFiles(world.dsh)) && show(bubble))
    await mei.ask('receipt')
    for (let tries = 0; tries < 20; tries++) await world.advance(1000)
    full.dispose()
    await later(async () => (await world.traces(mei)).at(-1).state !== 'sending')
    expect(await world.traces(mei)).toMatchObject([{ state: 'delivered' }])
  })

  test('the plugin says why it cannot start, and starts when it can', async () => {
    await world.probe('load', false)
    {
      using _full = limitFiles(world.dsh)
      await world.probe('load', true)
      await world.dsh.printed(/is full\. The bot will start once there is room/)
    }
    await world.advance(2000)
    expect(await world.member('telegram').ask('back?')).toBe('echo: back?')
  })
})

test.for([
  ['slack', ({ sockets }) => sockets.stall(), ({ sockets }) => sockets.close()],
  [
    'discord',
    ({ gateway }) => Object.assign(gateway, { absent: true }),
    ({ gateway }) => Object.assign(gateway, { absent: false }).close(),
  ],
])('on %s, a live message waits for what its chat has missed', async ([channel, deafen, reconnect]) => {
  const platform = world[channel]
  const mei = world.member(channel)
  await world.account(channel, 'receiving')
  await mei.ask('line 1')
  deafen(platform)
  await mei.say('line 2')
  const [reading, held] = [gate(), gate()]
  const handle = platform.handle.bind(platform)
  using _slow = vi.spyOn(platform, 'handle').mockImplementation(async (call) => {
    if (/conversations\.history|messages\?after/.test(call.request.url)) {
      reading.open()
      await held.opened
    }
    return handle(call)
  })
  reconnect(platform)
  await reading.opened
  void mei.say('line 3')
  // The bot has had `line 3` by the time it answers what was said after it.
  await world.member(channel).ask('meanwhile')
  held.open()
  await later(() => heard(mei).length >= 3)
  expect(heard(mei)).toEqual(['line 1', 'line 2', 'line 3'])
})

test('somebody who has gone on talking is told of an answer that may be lost, and can still get it', async () => {
  const mei = world.member('telegram')
  telegram.outage = 'drop'
  await mei.say('the *first* question')
  await later(async () => (await world.traces(mei)).at(-1)?.state === 'uncertain', 100)
  telegram.outage = undefined
  expect(await mei.ask('second')).toBe('echo: second')
  await world.advance(30_000)
  expect(await mei.next()).toMatch(/answering “the \*first\* question”.*\/retry/)
  expect(await mei.ask('/retry')).toContain('question')
  expect(await mei.ask('/retry')).toBe('There is nothing to retry.')
})

test('restarts count against a request only once dsh has taken it up', async () => {
  const [waiting, running] = [world.member('telegram'), world.member('telegram')]
  model.when('never ends', says('no', { after: gate().opened }))
  const download = vi.spyOn(telegram, 'hand').mockImplementation(() => {})
  await Promise.all([waiting.sendFile({ kind: 'file', name: 'slow.pdf', bytes: pdf() }), running.say('never ends')])
  for (let count = 1; count <= 4; count++) {
    await model.asked('never ends', count)
    await eventually(() => download.mock.calls.length >= count, 'the download')
    await world.probe('load', false)
    if (count === 4) download.mockRestore()
    await world.probe('load', true)
  }
  expect(await waiting.next()).toContain('slow.pdf')
  expect(await running.next()).toContain('cut off')
  expect(model.about('never ends')).toHaveLength(4)
})

test('a reply token that came late is not taken for one that was used', async () => {
  const { line } = world
  const mei = world.member('line')
  const event = mei.event({ type: 'message', message: { type: 'text', id: line.nextId(), text: 'held up' } })
  await world.advance(61_000)
  line.outage = 'drop'
  const { failedSends } = line
  await mei.deliver(event)
  await line.until(() => line.failedSends > failedSends)
  line.outage = undefined
  await later(() => mei.texts.length > 0)
  expect(mei.texts).toEqual([expect.stringContaining('answering “held up”')])
})
