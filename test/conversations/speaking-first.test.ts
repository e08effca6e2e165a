import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { DAY, HOUR, localTime, MINUTE } from '../../src/core/clock.ts'
import { calls, fails, says } from '../simulators/model.ts'
import { Simulator } from '../simulators/server.ts'
import { eventually } from '../support/dsh.ts'
import { sharedWorld } from '../support/worlds.ts'

const hasBwrap = Boolean(process.env.CI) || spawnSync('bwrap', ['--ro-bind', '/', '/', 'true']).status === 0

class Site extends Simulator {
  price = 10
  status = 200
  hits = 0

  handle({ response }) {
    response.writeHead(this.status, { 'content-type': 'text/html' })
    response.end(`<script>token = ${++this.hits}</script><h1>Tea</h1><p>Price: <b>${this.price}</b></p>`)
  }
}

const site = new Site()
afterAll(() => site.stop())
const world = sharedWorld({
  async configure(config, { line }) {
    await site.start()
    line.quota = 10_000
    config.schedules = { tasksPerChat: 2 }
    config.texts = { welcome: 'SECRET-CONFIG' }
    config.accounts.line.groups = [line.group('family').id]
  },
})
const { model } = world
const listed = async () => (await world.call('schedules.list')).schedules
afterEach(async () => {
  for (const { id } of await listed()) await world.call('schedules.cancel', { id })
})

let uses = 0
/** Returns what the tool told the model, which passes that on. */
async function use(chat, name, args, { reply, from } = {}) {
  const word = `use ${++uses}.`
  model.when(word, calls(name, args), ({ toolResult }) => says(toolResult.split('\n')[0]))
  await (from ? chat.mention(from, word) : chat.say(word))
  await chat.next()
  if (reply) await chat.ask(reply)
  return model.about(word).at(-1).toolResult
}

/** Moves the clock, and waits until every run that it made due is made. */
async function pass(ms) {
  await world.advance(ms)
  await eventually(async () => (await listed()).every(({ nextAt }) => nextAt > world.clock.now()), 'the runs')
  await world.settled()
}

/** Moves the clock, and waits until the scheduler has been through all that is due. */
async function idle(ms) {
  const witness = world.member('line')
  await world.advance(ms)
  const chat = { account: 'line', id: witness.id }
  await world.call('reminders.import', { key: witness.id, chat, text: 'witness', at: Math.round(world.clock.now()) })
  await witness.next()
  await world.settled()
}

describe('reminders', () => {
  test("are set in the person's zone, survive a restart and a change of the clocks, and take no model call", async () => {
    const ann = world.member('line')
    expect(await ann.ask('/timezone Mars')).toContain('I do not know that time zone')
    expect(await ann.ask('/時區 ＵＴＣ＋５：３０')).toContain('(+05:30)')
    expect(await ann.ask('/timezone new york')).toContain('(America/New_York)')
    const year = new Date(world.clock.now()).getUTCFullYear() + 1
    const change = 14 - ((new Date(Date.UTC(year, 2, 14)).getUTCDay() + 7) % 7)
    await world.advance(Date.UTC(year, 2, change - 1, 17) - world.clock.now())
    const set = await use(ann, 'parley_remind', { text: 'call *Mum*', atTime: 'tomorrow 9:00' })
    expect(set).toMatch(/ Sun 09:00 \(America\/New_York\)/)
    const asked = model.requests.length
    await world.restart()
    await idle(Date.UTC(year, 2, change, 12, 55) - world.clock.now())
    expect(ann.unread).toEqual([])
    await pass(Date.UTC(year, 2, change, 13) - world.clock.now())
    expect([await ann.next(), model.requests.length]).toEqual(['⏰ call *Mum*', asked])
    await ann.ask('move that to Friday')
    expect(model.requests.at(-1).prompt).toMatch(/Sun 09:0\d: ⏰ call \*Mum\*/)
  })

  test('are confirmed even if the model does not, and a repeat follows a new zone', async () => {
    const ann = world.member('line')
    model.when(
      'every afternoon',
      calls('parley_remind', { text: 'tea', atTime: '下午3點', repeat: 'daily' }),
      says('Sure'),
    )
    expect(await ann.ask('every afternoon')).toBe('Sure')
    expect(await ann.next()).toMatch(/15:00 \(Asia\/Taipei\) · daily · tea$/)
    expect(await ann.ask('/timezone 東京')).toContain('Your repeats now follow')
    expect(await ann.ask('/reminders')).toContain('15:00 (Asia/Tokyo)')
    const ours = model.requests.at(-1).body.tools.filter((tool) => /remind|task|schedules/.test(tool.function.name))
    expect([ours.length, JSON.stringify(ours).length < 1300]).toEqual([3, true])
  })

  test('do not pile up behind a closed window, and arrive once, marked late', async () => {
    const bo = world.member('wechat')
    await use(bo, 'parley_remind', { text: 'water', inMinutes: 3 * 24 * 60, repeat: '2h' })
    await use(bo, 'parley_task', { prompt: 'closed-window news', inMinutes: 3 * 24 * 60 })
    await idle(3 * DAY + HOUR)
    for (let round = 0; round < 2; round++) await idle(5 * HOUR)
    expect([bo.unread, model.about('[Scheduled task').filter(({ prompt }) => /closed-window/.test(prompt))]).toEqual([
      [],
      [],
    ])
    model.when('closed-window news', says('the news'))
    await bo.say('/more')
    expect(await bo.next()).toMatch(/Late.*⏰ water/s)
    expect(await bo.next()).toBe('the news')
    await world.settled()
    expect(bo.unread).toEqual([])
  })

  test('are cancelled only in their chat, by their maker or an owner', async () => {
    const [family, other] = [world.line.group('family'), world.member('line')]
    await use(family, 'parley_remind', { text: 'bins', inMinutes: 30 }, { from: 'member90' })
    const [{ id }] = await listed()
    expect(await use(other, 'parley_schedules', {})).toBe('Nothing is scheduled.')
    expect(await use(other, 'parley_schedules', { cancel: id })).toContain('nothing here')
    expect(await family.ask(`/reminders cancel ${id}`, { from: 'member91' })).toContain('nothing of yours')
    expect(await family.ask(`/提醒 取消 ＃${id}`, { from: 'owner90' })).toMatch(/^Cancelled:.*bins/s)
    expect(await listed()).toEqual([])
  })

  test('wait while paused, and then a repeat skips what it missed and a single one comes late', async () => {
    const ann = world.member('line')
    await use(ann, 'parley_remind', { text: 'once', inMinutes: 30 })
    await use(ann, 'parley_remind', { text: 'hourly', repeat: '1h' })
    const [once, hourly] = await listed()
    expect(await world.member('line').ask(`/reminders pause ${once.id}`)).toContain('nothing of yours')
    expect(await ann.ask('/提醒 暫停 全部')).toMatch(/paused · once.*paused · every 1 h/s)
    await idle(3 * HOUR)
    expect([ann.unread, await listed()]).toMatchObject([[], [{ paused: true }, { paused: true }]])
    expect(await ann.ask(`/reminders resume ${hourly.id}`)).not.toContain('paused')
    expect(await world.call('schedules.pause', { id: once.id, paused: false })).toEqual({ found: true })
    expect(await ann.next()).toMatch(/⏰ once.*Late/s)
    await pass(HOUR)
    expect(ann.unread).toEqual(['⏰ hourly'])
  })

  test('are imported once for each key', async () => {
    const ann = world.member('line')
    const input = { key: 'old-1', chat: { account: 'line', id: ann.id }, text: 'old', at: world.clock.now() - DAY }
    const { id } = await world.call('reminders.import', input)
    expect(await ann.next()).toContain(`Late: this was due ${localTime(input.at, 'Asia/Taipei')}`)
    expect(await world.call('reminders.import', input)).toEqual({ id, added: false })
    await expect(world.call('reminders.import', { ...input, key: 'old-2', chat: 9999 })).rejects.toThrow('no such chat')
  })
})

describe('tasks', () => {
  test('deliver a result or stay silent, never above the reach that they were made with', async () => {
    const ann = world.member('line')
    expect(await use(ann, 'parley_task', { prompt: 'x', repeat: '5m' })).toContain('too often')
    await use(ann, 'parley_task', { prompt: 'check the plants', repeat: '1h' })
    const breed = calls('parley_task', { prompt: 'more', repeat: '1h' })
    model.when('check the plants', says('SKIP'), breed, says('They are dry'))
    await world.admin('setReach', { id: ann.id, reach: 'host' })
    await pass(HOUR)
    await pass(5 * HOUR)
    expect(ann.unread).toEqual(['They are dry'])
    const runs = model.about('check the plants')
    expect([runs.length, runs.some(({ tools }) => tools.includes('bash'))]).toEqual([3, false])
    expect(runs[2].toolResult).toContain('Only a request that somebody typed')
    await world.admin('decide', { id: ann.id, standing: 'blocked' })
    await pass(HOUR)
    expect([await listed(), model.about('check the plants').length]).toEqual([[], 3])
  })

  test('are limited in number, say once that they fail, and back off when the balance is gone', async () => {
    const ann = world.member('line')
    await use(ann, 'parley_task', { prompt: 'costly', repeat: '15m' })
    await use(ann, 'parley_task', { prompt: 'far off', inMinutes: 100_000 })
    expect(await use(ann, 'parley_task', { prompt: 'third', inMinutes: 5 })).toContain('limit of 2')
    model.when('\ncostly', fails(402, 'Insufficient Balance'))
    await pass(15 * MINUTE)
    await idle(30 * MINUTE)
    expect(model.about('\ncostly')).toHaveLength(1)
    await pass(HOUR)
    expect([model.about('\ncostly').length, ann.unread]).toEqual([
      2,
      ['A scheduled task could not be finished: costly'],
    ])
    await world.member('line').ask('topped up')
  })
})

describe('watches', () => {
  test('a page is reported when what it shows changes, with no model call unless there is a prompt', async () => {
    const owner = world.owner('line')
    expect(await use(owner, 'parley_task', { url: site.url })).toContain('Tea Price: 10')
    const asked = model.requests.length
    await pass(HOUR)
    expect(owner.unread).toEqual([])
    site.price = 8
    await pass(HOUR)
    expect(await owner.next()).toMatch(/Changed.*- Price: 10\n\+ Price: 8/s)
    site.status = 500
    for (let round = 0; round < 4; round++) await pass(HOUR)
    expect(await owner.next()).toContain('failed several times')
    expect([owner.unread, model.requests.length]).toEqual([[], asked])

    site.status = 200
    await owner.ask('/reminders cancel all')
    await use(owner, 'parley_task', { url: site.url, prompt: 'is it cheap?' })
    model.when('is it cheap?', says('Buy now'))
    await pass(HOUR)
    site.price = 3
    await pass(HOUR)
    expect(owner.unread).toEqual(['Buy now'])
    expect(model.about('is it cheap?').map(({ prompt }) => prompt.includes('> + Price: 3'))).toEqual([true])
  })

  test('a member watches no private address and no command, and neither does a watch whose reach was lowered', async () => {
    const ann = world.member('line')
    expect(await use(ann, 'parley_task', { url: site.url })).toContain('private network')
    expect(await use(ann, 'parley_task', { command: 'true' })).toContain('no shell')
    await world.admin('setReach', { id: ann.id, reach: 'host' })
    await use(ann, 'parley_task', { url: site.url })
    await world.admin('setReach', { id: ann.id, reach: 'chat' })
    const { hits } = site
    await pass(HOUR)
    expect([site.hits, (await listed())[0].failures]).toEqual([hits, 1])
  })

  test.runIf(hasBwrap).for(['host', 'sandbox'])(
    'a command at %s reach is approved, read-only and walled in',
    async (reach) => {
      const ann = world.member('line')
      const before = new Set(readdirSync(world.path('parley', 'chats')))
      await world.admin('setReach', { id: ann.id, reach })
      const command = `cat level; touch planted; cat ${world.path('parley', 'config.json')}`
      expect(await use(ann, 'parley_task', { command }, { reply: 'no' })).toContain('did not allow')
      expect(ann.texts[0]).toContain(command)
      const folder = readdirSync(world.path('parley', 'chats')).find(
        (name) => !before.has(name) && name.startsWith('line'),
      )
      const file = (name) => world.path('parley', 'chats', folder, name)
      writeFileSync(file('level'), 'low\n')
      const seen = await use(ann, 'parley_task', { command }, { reply: 'yes' })
      expect(seen).toMatch(/low.*Read-only file system.*No such file/)
      writeFileSync(file('level'), 'high\n')
      await pass(HOUR)
      expect(await ann.next()).toMatch(/- low\n\+ high/)
      expect(existsSync(file('planted'))).toBe(false)
      await world.admin('setReach', { id: ann.id, reach: 'chat' })
      await pass(HOUR)
      expect([await ann.next(), await listed()]).toEqual([expect.stringContaining('has ended'), []])
    },
  )
})

describe('proactive messages', () => {
  const tries = () => model.about('You may speak first').length
  const status = () => world.call('proactive.status')

  test('an idle day with the default settings calls no model', async () => {
    await world.member('line').ask('hello')
    const asked = model.requests.length
    for (let round = 0; round < 4; round++) await idle(6 * HOUR)
    expect([model.requests.length, (await status()).nextAt]).toEqual([asked, null])
  })

  test('keep quiet hours and caps, pause until a reply, and leave alone whoever cannot be reached', async () => {
    const [ann, bo] = [world.owner('line'), world.member('wechat')]
    await bo.ask('hello')
    // To 21:00 in Taipei, when Bo's window has long closed.
    await world.advance(3 * DAY - (world.clock.now() % DAY) + 13 * HOUR)
    await ann.ask('hello')
    const targets = [`line:${ann.id}`, bo.id]
    world.config.proactive = { enabled: true, minMinutes: 90, maxMinutes: 90, gapMinutes: 0, pauseAfter: 1, targets }
    world.saveConfig()
    await eventually(async () => (await status()).enabled, 'the new settings')
    const hers = async () => (await status()).people.find(({ account }) => account === 'line')
    const { nextAt, waitingFor } = await hers()
    expect([localTime(nextAt, 'Asia/Taipei').slice(-5), waitingFor]).toEqual(['08:00', 'quiet'])
    model.when('You may speak first', says('SKIP'), says('How was the trip?'))
    await idle(10 * HOUR)
    expect(tries()).toBe(0)
    await idle(HOUR)
    expect([tries(), ann.unread]).toEqual([1, []])
    await idle(2 * HOUR)
    expect(await ann.next()).toBe('How was the trip?')
    expect(await hers()).toMatchObject({ paused: true, today: 2, nextAt: null })
    await ann.ask('lovely')
    await idle(3 * HOUR)
    expect([tries(), await hers()]).toMatchObject([2, { paused: false, waitingFor: 'quiet' }])
    await idle(DAY)
    await idle(DAY)
    expect([tries(), (await status()).totals]).toMatchObject([3, { sent: 2, skipped: 1 }])

    await world.call('proactive.test')
    await eventually(() => ann.unread.length === 2, 'the test message')
    const { personId } = (await status()).people.find(({ account }) => account === 'wechat')
    await expect(world.call('proactive.test', { personId })).rejects.toThrow('cannot be reached')
    world.line.quota = world.line.used
    await world.advance(DAY)
    await expect(world.call('proactive.test')).rejects.toThrow('cannot be reached')
    expect([tries(), bo.unread]).toEqual([4, []])
  })
})
