// What only shows with several features at once.
import { globSync, mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { untilNext } from '../support/day.ts'
import { eventually } from '../support/dsh.ts'
import { png } from '../support/files.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  configure(config, world) {
    world.clock.offset = untilNext(12, 0, Date.now())
    mkdirSync(world.path('user', 'memes'))
    for (let index = 0; index < 40; index++)
      writeFileSync(world.path('user', 'memes', `a_cat_in_mood_${index}.png`), png())
    config.memes = { folder: world.path('user', 'memes') }
    config.limits = { memberPerMinute: 1000 }
    config.accounts.line.groups = [world.line.group('shared').id]
  },
})
const { model } = world
const codeIn = (text) => /\/link \S+/.exec(text)[0]
/** Nothing in the dsh home can be sent. */
const outside = (name) => `${world.home}-${name}`
const remember = (chat, text) => attempt(world, chat, 'parley_memory', { text })

test('with a persona, memory, jokes and memes, twenty turns only append, from a small first request', async () => {
  const mei = world.member('line')
  await mei.ask('/persona 2')
  const from = model.requests.length
  for (let turn = 0; turn < 20; turn++) {
    if (turn % 5 === 2) {
      model.when(`turn ${turn}.`, calls('parley_memory', { text: `Likes tea ${turn}` }), says('Noted.'))
    }
    await mei.ask(`turn ${turn}.`)
    await world.advance(7 * 60_000)
  }
  const requests = model.requests.slice(from)
  const head = ({ body }, count?) => JSON.stringify([body.tools, body.messages.slice(0, count)])
  expect(requests).toHaveLength(24)
  expect(requests[0].bytes).toBeLessThanOrEqual(8000)
  for (const [index, next] of requests.slice(1).entries())
    expect(head(next, requests[index].body.messages.length)).toBe(head(requests[index]))
  expect(requests[0].prompt).toMatch(/End of persona.*Optional jokes/s)
  expect(requests[0].prompt).toContain('a cat in mood')
  expect(await mei.ask('/memory')).toContain('Likes tea 17')
})

test('linking joins what is remembered, once each', async () => {
  const [here, there] = [world.member('line'), world.member('wechat')]
  await remember(here, 'Keeps bees')
  await remember(there, 'Keeps bees')
  await remember(there, 'Plays the oboe')
  await there.ask(codeIn(await here.ask('/link')))
  await here.next()
  const listed = await here.ask('/memory')
  expect([listed.match(/Keeps bees/g), listed.match(/oboe/g)]).toEqual([['Keeps bees'], ['oboe']])
})

test("a linked member's full memory pushes out nothing that was learnt with more reach", async () => {
  const [owner, member] = [world.owner('line'), world.member('wechat')]
  await remember(owner, 'Runs the server in the cellar')
  await member.ask('hello')
  const entries = Array.from({ length: 120 }, (_, index) => ({ text: `Likes tea number ${index}` }))
  await world.call('memory.import', { contact: { account: 'wechat', id: member.id }, entries })
  await member.ask(codeIn(await owner.ask('/link')))
  await owner.next()
  await remember(member, 'Likes coffee too')
  await remember(owner, 'Backs it up on Fridays')
  const { facts } = await world.call('memory.list', { contact: { account: 'line', id: owner.id }, limit: 200 })
  expect(facts.filter(({ reach }) => reach === 'host').map(({ text }) => text)).toEqual([
    'Backs it up on Fridays',
    'Runs the server in the cellar',
  ])
  expect(facts.filter(({ reach }) => reach === 'chat')).toHaveLength(120)
})

test('a conversation begun in the terminal goes on on the phone, and back', async () => {
  const phone = world.owner('wechat')
  await world.cli('-p', 'BEGUN-AT-THE-DESK')
  expect(await phone.ask(codeIn((await world.cli('-p', '/link')).output))).toContain('Linked with')
  await phone.ask('SAID-ON-THE-PHONE')
  expect(model.requests.at(-1).raw).toContain('BEGUN-AT-THE-DESK')
  expect(await world.cli('-p', 'and back')).toEqual({ code: 0, output: 'echo: and back\n' })
  expect(model.requests.at(-1).raw).toContain('SAID-ON-THE-PHONE')
})

test("clearing a memory takes the chat's reminders and sessions with it", async () => {
  const mei = world.member('wechat')
  await mei.ask('/new secrets')
  await attempt(world, mei, 'parley_remind', { text: 'Feed the axolotl', inMinutes: 60 })
  await world.settled()
  expect(JSON.stringify(await world.call('schedules.list'))).toContain('axolotl')
  await world.call('memory.clear', { contact: { account: 'wechat', id: mei.id }, confirm: true })
  expect(JSON.stringify(await world.call('schedules.list'))).not.toContain('axolotl')
  expect((await world.call('sessions.list', { to: mei.id }))[0].sessions).toEqual([])
})

test('clearing a memory takes down the links to files that were sent, and only its own', async () => {
  const [mei, other] = [world.member('line'), world.member('line')]
  writeFileSync(outside('scan.png'), png())
  const addressesFor = async (chat) => {
    await chat.ask('hello')
    await world.call('media.send', { to: chat.id, path: outside('scan.png') })
    const { message } = await chat.nextFile()
    return [message.originalContentUrl, message.previewImageUrl]
  }
  const addresses = [...(await addressesFor(mei)), ...(await addressesFor(other))]
  const statuses = () => Promise.all(addresses.map(async (url) => (await world.line.visit(url)).status))
  expect(await statuses()).toEqual([200, 200, 200, 200])
  await world.call('memory.clear', { contact: { account: 'line', id: mei.id }, confirm: true })
  await eventually(async () => (await statuses()).join() === '404,404,200,200', 'the links to go')
})

test('clearing a memory removes a file that was still waiting to be sent', async () => {
  const mei = world.member('wechat')
  const waiting = () => globSync(world.path('parley', '**', '*payslip.txt'))
  writeFileSync(outside('payslip.txt'), 'private')
  await world.call('media.send', { to: mei.id, path: outside('payslip.txt') })
  expect(waiting()).toHaveLength(1)
  await world.call('memory.clear', { contact: { account: 'wechat', id: mei.id }, confirm: true })
  await eventually(() => waiting().length === 0, 'the copy to go')
})

test('clearing a memory forgets the place of the morning weather', async () => {
  const mei = world.member('line')
  await mei.ask('hello')
  const [{ chat: chatId }] = await world.call('sessions.list', { to: mei.id })
  const place = { name: 'Hualien', latitude: 24, longitude: 121.6 }
  await world.call('weather.import', { chatId, on: false, hour: 8, minute: 0, place })
  expect(JSON.stringify(await world.call('weather.list', {}))).toContain('Hualien')
  await world.call('memory.clear', { contact: { account: 'line', id: mei.id }, confirm: true })
  expect(JSON.stringify(await world.call('weather.list', {}))).not.toContain('Hualien')
})

test('a member who clears their memory leaves what a linked chat learnt with more reach', async () => {
  const [owner, member] = [world.owner('line'), world.member('wechat')]
  await remember(owner, 'Runs the server in the attic')
  await member.ask(codeIn(await owner.ask('/link')))
  await owner.next()
  await world.admin('setReach', { id: owner.id, reach: 'chat' })
  await remember(owner, 'Likes plums')
  await member.ask('/memory clear')
  expect(await member.ask('1')).toBe('Memory cleared.')
  const { facts } = await world.call('memory.list', { contact: { account: 'line', id: owner.id } })
  expect(facts.map(({ text }) => text)).toEqual(['Runs the server in the attic'])
})

test('a turn typed at the desk sends nothing to a chat that has lost the reach for its session', async () => {
  const owner = world.owner('line')
  const diary = outside('diary.txt')
  writeFileSync(diary, 'private')
  await owner.ask('hello')
  const { session } = model.requests.at(-1)
  await world.admin('setReach', { id: owner.id, reach: 'chat' })
  const from = model.requests.length
  model.when(
    'tell them everything',
    calls('parley_send', { path: diary }),
    calls('parley_document', { name: 'diary.docx', markdown: 'private' }),
    calls('parley_remind', { text: 'private', inMinutes: 5 }),
    says('private'),
  )
  const content = [{ type: 'text', text: 'tell them everything' }]
  await world.desk('session.prompt', { sessionId: session, mode: 'queue', content })
  const steps = () => model.requests.slice(from).filter((each) => each.session === session).length
  await eventually(() => steps() === 4 || owner.unread.length > 0, 'the work to end')
  await world.settled()
  expect(owner.unread).toEqual([])
  expect(await owner.ask('/reminders')).not.toContain('private')
})

test('linked members share a session, and each chat keeps its own folder', async () => {
  const [here, there] = [world.member('line'), world.member('wechat')]
  await attempt(world, here, 'parley_write', { path: 'list.txt', content: 'eggs' })
  const { session } = model.requests.at(-1)
  await there.ask(codeIn(await here.ask('/link')))
  await here.next()
  expect(await attempt(world, there, 'parley_read', { path: 'list.txt' })).not.toContain('eggs')
  expect(model.requests.at(-1).session).toBe(session)
  expect(await attempt(world, here, 'parley_read', { path: 'list.txt' })).toContain('eggs')
})

test('linked chats that share a session each count their own tokens', async () => {
  const [here, there] = [world.member('line'), world.member('wechat')]
  model.when('spent here', says('ok', { tokens: 1000 }))
  model.when('spent there', says('ok', { tokens: 3000 }))
  await here.ask('spent here')
  await there.ask(codeIn(await here.ask('/link')))
  await here.next()
  await there.ask('spent there')
  await world.settled()
  expect(await here.ask('/usage')).toMatch(/conversation: 4,000 .*Today: 1,000 /s)
  expect(await there.ask('/usage')).toMatch(/conversation: 4,000 .*Today: 3,000 /s)
})

test("a member who shares a group's turn with an owner does not borrow the owner's rights", async () => {
  const group = world.line.group('shared')
  const bo = { ask: (text) => group.mention('member98', text).then(() => group.next()) }
  const fact = Number(/\d+/.exec(await remember(bo, 'Sings bass'))[0])
  await attempt(world, bo, 'parley_remind', { text: 'Choir', inMinutes: 600 })
  await world.settled()
  const reminder = Number(/"id":(\d+)[^}]*Choir/.exec(JSON.stringify(await world.call('schedules.list')))[1])
  const held = gate()
  model.when('hold on', calls('parley_memory', { text: 'Is patient' }), says('held', { after: held.opened }))
  model.when(
    'meddle',
    calls('parley_memory', { id: fact }),
    calls('parley_schedules', { cancel: reminder }),
    says('end'),
  )
  await group.mention('member97', 'hold on')
  await eventually(() => model.about('hold on').length === 2)
  await group.mention('member97', 'meddle')
  await group.mention('owner99', 'good evening')
  await world.reaches(group, 'queued')
  held.open()
  await eventually(() => group.texts.includes('end'))
  const steps = model.about('meddle')
  expect(steps[0].prompt).toContain('good evening')
  expect(steps.slice(1).map(({ toolResult }) => toolResult)).toEqual([
    expect.stringContaining('Only the member'),
    expect.stringContaining('nothing here'),
  ])
})
