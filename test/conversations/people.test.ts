import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  configure(config) {
    config.accounts.wechat.strangers = 'silent'
    config.texts = { welcome: 'Come in.' }
  },
})
const { model } = world
const standingOf = async ({ id }) =>
  JSON.parse((await world.cli('people', '--json')).output).find((entry) => entry.id === id)?.standing

test('a request is approved, promoted, and blocked from the command', async () => {
  const eve = world.stranger('line')
  await eve.ask('hello')
  await eve.say('STRANGER-WORDS')
  await expect
    .poll(async () => (await world.cli('people', 'list')).output)
    .toMatch(new RegExp(`${eve.id} +pending +${eve.name}`))
  expect((await world.cli('people', 'approve', eve.id)).code).toBe(0)
  expect(await eve.next()).toBe('Come in.')
  await eve.ask('as a member')
  expect(model.requests.at(-1).tools).not.toContain('bash')

  await world.cli('people', 'make-owner', eve.id)
  await eve.ask('OWNER-ERA')
  expect(model.requests.at(-1).tools).toContain('bash')
  await world.cli('people', 'approve', eve.id)
  await eve.ask('demoted')
  expect(model.requests.at(-1).tools).not.toContain('bash')
  expect(model.requests.at(-1).raw).not.toContain('OWNER-ERA')

  model.when('last words', says('never', { after: gate().opened }))
  await eve.say('last words')
  const request = await model.asked('last words')
  await world.cli('people', 'block', eve.id)
  await model.until(() => request.closedAt)
  await eve.say((await world.admin('pair', { role: 'owner' })).code)
  expect(await world.reaches(eve, 'refused')).toMatchObject({ reason: 'blocked' })
  expect(eve.unread).toEqual([])
  for (const file of ['parley.db', 'parley.db-wal'])
    expect(readFileSync(world.path('parley', file)).includes('STRANGER-WORDS')).toBe(false)
})

test('a denied stranger hears nothing more, and in silent mode nothing at all', async () => {
  const [eve, quiet] = [world.stranger('line'), world.stranger('wechat')]
  await eve.ask('hello')
  await world.cli('people', 'deny', eve.id)
  await eve.say('please')
  quiet.say('hello')
  await world.settled()
  expect([eve.unread, quiet.texts]).toEqual([[], []])
  expect([await standingOf(eve), await standingOf(quiet)]).toEqual(['denied', 'pending'])
})

test('the command says why it cannot decide', async () => {
  expect(await world.cli('people', 'approve', 'nobody')).toMatchObject({
    code: 1,
    output: expect.stringContaining('Nobody with the id'),
  })
  expect(await world.cli('people', 'deny', world.line.idOf('owner1'))).toMatchObject({
    code: 1,
    output: expect.stringContaining('config.json'),
  })
})

test('a pairing code works once, however it is typed, and for an hour', async () => {
  const [first, second, late] = [world.stranger('wechat'), world.stranger('wechat'), world.stranger('wechat')]
  const { code } = JSON.parse((await world.cli('people', 'pair', '--owner', '--json')).output)
  const fullWidth = code.toLowerCase().replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0))
  expect(await first.ask(` ${fullWidth}。`)).toContain('You are an owner')
  second.say(code)
  const expiring = await world.admin('pair', { role: 'member' })
  await world.advance(61 * 60_000)
  late.say(expiring.code)
  await world.settled()
  expect(await Promise.all([first, second, late].map(standingOf))).toEqual(['owner', 'pending', 'pending'])
  expect(model.about(code)).toEqual([])
})

test('taking somebody off the config takes effect without a restart', async () => {
  const mei = world.member('line')
  await mei.ask('listed')
  world.config.accounts.line.members = world.config.accounts.line.members.filter((id) => id !== mei.id)
  world.saveConfig()
  await expect.poll(() => standingOf(mei), { timeout: 10_000 }).toBe('none')
  expect(await mei.ask('unlisted')).toContain('private bot')
})

test('a reach that was set back to its default follows the role again', async () => {
  const boss = world.owner('line')
  for (const text of ['/reach chat', '/reach host', 'OWNER-ERA']) await boss.ask(text)
  const { line } = world.config.accounts
  line.owners = line.owners.filter((id) => id !== boss.id)
  line.members.push(boss.id)
  world.saveConfig()
  await eventually(async () => (await standingOf(boss)) === 'member')
  await world.account('line', 'receiving')
  await boss.ask('demoted')
  expect(model.requests.at(-1).tools).not.toContain('bash')
  expect(model.requests.at(-1).raw).not.toContain('OWNER-ERA')
})

test('each limit refuses with one notice, and what is within it still works', async () => {
  await using own = await openWorld({
    configure: (config) =>
      Object.assign(config, { limits: { memberPerMinute: 3, waitingPerChat: 2, pendingStrangers: 2 } }),
  })
  const [mei, owner] = [own.member('line'), own.owner('line')]
  expect(await mei.ask('x'.repeat(100_001))).toContain('longer than 100000')
  for (const text of ['a', 'b']) await mei.ask(text)
  for (const text of ['c', 'd', 'e']) await mei.say(text)
  expect(await mei.next()).toContain('more than 3 messages')
  expect(await mei.ask('/stop')).toBe('Nothing is running.')
  await own.advance(61_000)
  expect(await mei.ask('f')).toBe('echo: f')

  own.model.when('flood', says('never', { after: gate().opened }))
  for (let count = 0; count < 20; count++) await owner.say('flood')
  expect(await owner.next()).toContain('2 messages are already waiting')
  expect(await owner.ask('/stop')).toBe('Stopped.')

  const strangers = Array.from({ length: 4 }, () => own.stranger('line'))
  for (const stranger of strangers) await stranger.say('hi')
  await own.settled()
  expect(strangers.map(({ texts }) => texts.length)).toEqual([1, 1, 0, 0])
  expect((await own.admin('status')).pending).toBe(2)
})
