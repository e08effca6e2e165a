import { globSync } from 'node:fs'
import { beforeEach, describe, expect, test } from 'vitest'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { Tmux } from '../support/tmux.ts'
import { channels } from '../support/world.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: channels,
  configure: ({ accounts }) => {
    for (const [name, account] of Object.entries(accounts))
      Object.assign(account, { owners: account.owners.slice(0, 1), bubbleGapMs: name === 'wechat' ? 0 : undefined })
  },
})
const { model } = world
const ownerOn = (channel) => world[channel].user('owner1')
const results = (checks) => Object.fromEntries(checks.map(({ id, result }) => [id.replace(/^live\.\w+\./, ''), result]))
const texts = (checks) => checks.map(({ text }) => text.en ?? text).join('\n')

const sum = ({ prompt }) => says(`${prompt.match(/\d+/g).reduce((a, b) => Number(a) + Number(b))}`)
const useTool = calls('parley_live_code', {}, { cached: 640 })
const repeat = ({ toolResult }) => says(`The code is ${toolResult}.`)

beforeEach(() => {
  model.when('What is', sum)
  model.when('Call parley_live_code', useTool, repeat)
  model.when('Count from', says(['1\n', gate().opened]))
})

async function question(owner, from = 0) {
  const asked = () => owner.texts.slice(from).some((text) => text.includes('Did you get'))
  await eventually(asked, 'the question')
}

test('without consent it says what it would send and spend, and does neither', async () => {
  const { code, output } = await world.cli('doctor', '--live')
  expect(code).toBe(1)
  expect(output).toMatch(/^line: 6 messages will go to .*\nline: They count against the platform's quota/m)
  expect(output).toMatch(/4 model requests.*\n✗ wechat: .*Write anything to the bot.*\n✗ Nothing was sent or spent/)

  using tmux = new Tmux(world, { width: 200 })
  const cli = world.path('profiles', 'web', 'node_modules', 'dsh-parley', 'lib', 'cli.js')
  tmux.enter(`node ${cli} doctor --live slack`)
  expect(await tmux.shows('Go ahead?')).toMatch(/slack: 6 messages/)
  tmux.type('n')
  await tmux.shows('Nothing was sent')
  expect([model.requests, ...channels.map((channel) => ownerOn(channel).texts)].flat()).toEqual([])
  expect(await world.cli('doctor', '--live', 'nope')).toEqual({
    code: 1,
    output: expect.stringMatching(/one of: .*line/),
  })
})

test('every platform gets what was announced, and the model passes in a session that is then gone', async () => {
  await ownerOn('wechat').ask('hello')
  model.requests.length = 0
  const before = ownerOn('wechat').bubbles.length
  const running = world.cli('doctor', '--live', '--yes', '--json')
  await Promise.all(
    channels.map(async (channel) => {
      const owner = ownerOn(channel)
      await world[channel].until(
        () => owner.texts.at(-1)?.includes('Did you get'),
        `the question on ${channel}`,
        60_000,
      )
      // A reply that overtakes the receipt of a repeated send is not taken as its answer.
      await world.settled()
      await owner.say('1')
    }),
  )
  const { code, output } = await running
  const { ok, plan, checks } = JSON.parse(output)
  const steps = channels.flatMap((name) => ['text', 'long', 'picture', 'file', 'question'].map((s) => `${name}.${s}`))
  expect(results(checks)).toEqual(
    Object.fromEntries([...steps, 'answer', 'tool', 'stop', 'cache'].map((step) => [step, 'ok'])),
  )
  expect([code, ok]).toEqual([0, true])
  for (const channel of channels) {
    const seen = ownerOn(channel).texts.slice(channel === 'wechat' ? before : 0)
    expect(plan).toContainEqual(expect.stringContaining(`${channel}: ${seen.length} messages`))
    const numbers = seen.slice(1, 3).join(' ').match(/\d+/g).map(Number)
    expect(numbers).toEqual(numbers.map((_, index) => index + 1))
    expect(seen[2]).toMatch(/∎$/)
  }

  const [{ session, tools }] = model.requests
  expect(model.requests.map((request) => request.session)).toEqual(Array(4).fill(session))
  expect(Math.max(...model.requests.map(({ bytes }) => bytes))).toBeLessThan(3000 * 4)
  expect([session, tools.includes('bash')]).toEqual([expect.stringMatching(/^parley-chat-/), false])
  expect(globSync(`sessions/**/${session}`, { cwd: world.home })).toEqual([])
  await world.member('telegram').ask('hello')
  const { session: kept, tools: usual } = model.requests.at(-1)
  expect(usual).toEqual(tools.filter((name) => name !== 'parley_live_code'))
  await eventually(() => globSync(`sessions/**/${kept}`, { cwd: world.home }).length > 0, "a chat's own log")
})

describe('in a chat', () => {
  const step = (account, step) => world.call('live.chat', { account, step })

  test('a refused send ends that account, and the model is still tried', async () => {
    const before = ownerOn('line').bubbles.length
    world.line.invalidText = 'black square'
    model.when('What is', fails(401, 'Authentication Fails'))
    const { code, output } = await world.cli('doctor', '--live', 'line', '--yes')
    world.line.invalidText = undefined
    expect(output).toMatch(
      /✓ line: formatted text.*\n✗ line: long text: not sent \(rejected.*\n✗ .*plain answer: .*no-key.*\n$/,
    )
    expect([code, ownerOn('line').texts.slice(before).join()]).toEqual([1, expect.not.stringMatching(/Did you get|📎/)])
  })

  test('a send that is not confirmed is a warning', async () => {
    world.telegram.outage = 'lose'
    const checks = await step('telegram', 'text')
    world.telegram.outage = undefined
    expect([results(checks), texts(checks)]).toEqual([
      { 'telegram.text': 'warn' },
      expect.stringMatching(/not confirm/),
    ])
  })

  test('an owner who says no, or nothing, fails it, and their other words still reach the agent', async () => {
    const owner = ownerOn('telegram')
    const denied = step('telegram', 'question')
    await question(owner, owner.texts.length)
    await owner.say('no')
    expect(await denied).toMatchObject([{ result: 'fail', text: { en: expect.stringMatching(/something is wrong/) } }])

    const ignored = step('telegram', 'question')
    await question(owner, owner.texts.length)
    await owner.say('by the way')
    await model.asked('by the way')
    await world.settled()
    await world.advance(3 * 60_000)
    expect(await ignored).toMatchObject([{ result: 'fail', text: { en: expect.stringMatching(/no reply came/) } }])
  })

  test("an account with no owner or a faulty setting is named, and never borrows another's owner", async () => {
    world.config.accounts.discord.owners = []
    world.config.accounts.slack.botToken = 5
    world.config.accounts.line.enabled = false
    world.saveConfig()
    await world.account('slack', 'failed')
    await world.account('discord', 'receiving')
    const { accounts, obstacles } = await world.call('live.plan', {})
    expect(accounts).not.toContain('line')
    expect(texts(obstacles)).toMatch(/slack: .*botToken.*\ndiscord: It has no owner/)
    expect(texts(await step('line', 'text'))).toMatch(/switched off/)
  })
})

describe('with the model', () => {
  test('a wrong answer ends it at one request', async () => {
    model.when('What is', says('7'))
    const before = model.requests.length
    expect(results(await world.call('live.model'))).toEqual({ answer: 'fail' })
    expect(model.requests).toHaveLength(before + 1)
  })

  test('a made-up code and a cache that never hits both fail', async () => {
    model.when('Call parley_live_code', says('The code is 12345678.'))
    expect(results(await world.call('live.model'))).toEqual({ answer: 'ok', tool: 'fail', stop: 'ok', cache: 'fail' })
  })

  test('a turn that fails ends it, with no verdict on the cache', async () => {
    model.when('Call parley_live_code', fails(402))
    expect(results(await world.call('live.model'))).toEqual({ answer: 'ok', tool: 'fail' })
  })

  test('a model that calls the tool for ever is held to the announced requests, and a late cache is a warning', async () => {
    model.when('Call parley_live_code', calls('parley_live_code', {}), useTool)
    const before = model.requests.length
    expect(results(await world.call('live.model'))).toEqual({ answer: 'ok', tool: 'fail', stop: 'fail', cache: 'warn' })
    expect(model.requests).toHaveLength(before + 8)
  })
})
