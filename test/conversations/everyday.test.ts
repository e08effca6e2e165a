import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { callService, installCompanion } from '../simulators/companion.ts'
import { Gadgets } from '../simulators/gadgets.ts'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { untilNext } from '../support/day.ts'
import { sharedWorld } from '../support/worlds.ts'

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE
const gadgets = await new Gadgets().start()
const world = sharedWorld({
  on: ['line'],
  configure(config, world) {
    installCompanion(world, { ownsWeixin: true })
    world.clock.offset = untilNext(12, 0, Date.now())
    config.accounts.line.groups = [world.line.group('family').id]
    config.balance = { apiUrl: gadgets.url, quietStart: '11pm', notify: [world.line.idOf('owner100')] }
    config.weather = { forecastUrl: gadgets.url, geocodingUrl: gadgets.url }
    config.light = { url: gadgets.url }
  },
})
const { model } = world
const family = world.line.group('family')
const inGroup = async (from, text) => {
  await family.mention(from.name, text)
  return family.next()
}

const advanceTo = (hour, minute) => world.advance(untilNext(hour, minute, world.clock.now()))

afterEach(() => {
  gadgets.status = undefined
  expect(gadgets.violations).toEqual([])
})
afterAll(() => gadgets.stop())

test('an idle bot calls nothing, and leaves ctx.weixin to a plugin that has it', async () => {
  await world.advance(DAY)
  expect(await callService(world, 'weixin', 'status')).toBe('theirs')
  expect(await callService(world, 'parley', 'status')).toMatchObject({ connected: true })
  expect([gadgets.calls, model.requests]).toEqual([[], []])
})

describe('usage', () => {
  test('counts by session, chat and day, with no model call, and shows money to an owner alone', async () => {
    const [owner, member] = [world.owner('line'), world.member('line')]
    model.when('spend', says('ok', { tokens: 1000, cached: 750 }))
    await member.ask('spend')
    await member.ask('/new')
    await member.ask('spend')
    await owner.ask('spend')
    expect(await member.ask('统计用量。')).toBe(
      [
        'This conversation: 1,000 tokens in, 10 out, 75% cache hits',
        'Today: 2,000 tokens in, 20 out, 75% cache hits',
        'This month: 2,000 tokens in, 20 out, 75% cache hits',
      ].join('\n'),
    )
    expect(await owner.ask('Usage')).toMatch(/All chats today: 3,000 tokens in.*Balance: ¥88\.00$/s)
    expect(await inGroup(owner, '/usage')).not.toMatch(/All chats|Balance/)
    expect(model.requests).toHaveLength(3)

    await world.advance(DAY)
    expect(await member.ask('/usage')).toMatch(/conversation: 1,000 .*Today: 0 tokens/s)
    expect(await world.call('usage.daily', { days: 3 })).toMatchObject([
      { messages: 0, input: 0 },
      { messages: 7, input: 750, cached: 2250, output: 30, cacheHitRate: 0.75 },
      { messages: 1, input: 0, cacheHitRate: 0 },
    ])
  })
})

describe('the balance', () => {
  const payer = world.line.user('owner100')
  const spend = async () => {
    await world.member('line').ask('a turn')
    await world.call('balance.get')
    await world.settled()
  }

  test("is cached, and known only in an owner's direct chat", async () => {
    const [owner, member] = [world.owner('line'), world.member('line')]
    const before = gadgets.count('/user/balance')
    await owner.ask('how much is left?')
    await member.ask('and for me?')
    await inGroup(owner, 'and here?')
    expect(model.about('how much is left?')[0].prompt).toContain('¥88.00')
    for (const words of ['and for me?', 'and here?']) expect(model.about(words)[0].raw).not.toContain('¥88')
    expect(await world.call('balance.get')).toMatchObject({ wallets: [{ currency: 'CNY', amount: 88 }], isLow: false })
    expect(gadgets.count('/user/balance')).toBe(before + 1)
    expect(await owner.ask('/余额')).toBe('DeepSeek balance: ¥88.00')
    expect(await member.ask('/balance')).not.toContain('88')
    gadgets.status = 401
    expect(await owner.ask('/balance')).toContain('refused the API key')
  })

  test("when low, is told in the agent's words, once per cooldown, after the quiet hours, and plainly if need be", async () => {
    gadgets.wallets = { CNY: '4.20' }
    model.when('down to ¥4.20. In a', says('Feed me, 4.20 is all I have!'), fails(402, 'Insufficient Balance'))
    await world.advance(6 * MINUTE)
    await spend()
    expect(await payer.next()).toBe('Feed me, 4.20 is all I have!')
    await advanceTo(22, 0)
    await spend()
    await advanceTo(3, 0)
    await spend()
    expect(payer.unread).toEqual([])
    await advanceTo(9, 30)
    expect(await payer.next()).toContain('The DeepSeek balance is down to ¥4.20.')
    gadgets.wallets = { CNY: '4.20', USD: '20' }
    await advanceTo(22, 0)
    await spend()
    expect(payer.unread).toEqual([])
  })

  test('is told plainly when the errand is stopped, and with no model call when nothing is left', async () => {
    gadgets.wallets = { CNY: '3.00' }
    model.when('down to ¥3.00. In a', says('never', { after: gate().opened }))
    await advanceTo(12, 0)
    await world.member('line').ask('a turn')
    await model.asked('down to ¥3.00. In a')
    await payer.ask('/stop')
    await world.advance(MINUTE)
    expect(await payer.next()).toContain('down to ¥3.00. Top it up')

    gadgets.wallets = { CNY: '0.00', USD: '0.00' }
    await world.advance(DAY)
    await spend()
    expect(await payer.next()).toContain('down to ¥0.00. Top it up')
    expect(model.about('down to ¥0.00')).toEqual([])
    gadgets.wallets = { CNY: '88.00' }
  })
})

describe('the morning weather', () => {
  test('takes places and times as typed, and comes once a day with no model call', async () => {
    const member = world.member('line')
    const asked = model.requests.length
    expect(await member.ask('/morning on')).toContain('Tell me the place')
    expect(await member.ask('/morning Atlantis')).toContain('no such place')
    expect(await member.ask('/早安 绥化')).toContain('绥化市, 黑龙江, 中国 every day at 08:00 (Asia/Taipei)')
    expect(await member.ask('/morning Springfield, illinois')).toContain('Illinois')
    expect(await member.ask('/早安 下午3點')).toContain('15:00')
    expect(await member.ask('/早安 ０７：０５')).toContain('07:05')
    expect(await member.ask('/morning 25:00')).toContain('cannot read that as a time')
    expect(await member.ask('/morning status')).toContain('07:05')
    expect(await inGroup(member, '/morning off')).toContain('only an owner')
    const report = await member.ask('/morning test')
    expect(report).toContain('Light rain · Low 0°C · High 15°C\nNow 12°C\nChance of precipitation 80%')
    expect(gadgets.calls.at(-1).searchParams.get('latitude')).toBe('39.8')

    await world.restart()
    await advanceTo(7, 5)
    expect(await member.next()).toBe(report)

    gadgets.status = 500
    await advanceTo(7, 5)
    await expect.poll(() => world.logs()).toContain('Open-Meteo did not answer')
    gadgets.status = undefined
    await world.advance(10 * MINUTE)
    expect(await member.next()).toBe(report)

    await member.ask('/timezone Asia/Tokyo')
    await advanceTo(6, 5)
    expect(await member.next()).toBe(report)

    await advanceTo(6, 0)
    await advanceTo(15, 0)
    expect(await member.ask('/morning off')).toContain('is off')
    await advanceTo(6, 5)
    expect(await world.call('weather.list')).toMatchObject([{ on: false, hour: 7, minute: 5 }])
    await world.settled()
    expect(member.unread).toEqual([])
    expect(model.requests).toHaveLength(asked)
  })
})

describe('the light', () => {
  test('obeys owners, in every spelling', async () => {
    const [owner, member] = [world.owner('line'), world.member('line')]
    const steps = { '/开灯': 3, '/开灯1': 1, '／開燈２': 2, '/关灯': 0, '/light on': 3, '/light off': 0, '/开灯 2': 2 }
    for (const [text, level] of Object.entries(steps)) {
      expect(await owner.ask(text)).toContain(level ? `level ${level}` : 'off')
      expect(gadgets.level, text).toBe(level)
    }
    await member.ask('/关灯')
    expect(await owner.ask('/light 9')).toContain('Use /light')
    expect(await owner.ask('/light')).toContain('level 2')
    model.when('dim it', calls('parley_light', { mode: 'low' }), says('dimmed'))
    await owner.ask('dim it')
    expect(gadgets.level).toBe(1)
    gadgets.status = 500
    expect(await owner.ask('/关灯')).toContain('did not answer')
  })
})

describe('other ways to pay', () => {
  test('a sign-in gives its wallets, and another provider its quota windows', async () => {
    const owner = world.owner('line')
    await world.probe('settings', ['agent-default-model', { provider: 'deepseek-account', model: 'any' }])
    expect(await owner.ask('/balance')).toBe('DeepSeek balance: ¥32.50')
    await world.probe('settings', ['agent-default-model', { provider: 'elsewhere', model: 'any' }])
    expect(await owner.ask('/balance')).toContain('not served by DeepSeek')
    expect(await owner.ask('/usage')).toMatch(/\nWeekly quota: 42% used, resets 2030-01-07 Mon 08:00$/)
  })
})
