import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ChannelType } from 'discord-api-types/v10'
import { expect, test } from 'vitest'
import expected from '../fixtures/line-exports/expected.json' with { type: 'json' }
import { calls, fails, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const names = ['family', 'club', 'garden', 'archive', 'crowd']
const world = sharedWorld({
  on: ['line', 'discord'],
  configure(config, { line, discord }) {
    config.accounts.line.groups = names.map((name) => line.group(name).id)
    config.accounts.discord.groups = ['general', 'other'].map((name) => discord.group(name).id)
    for (const account of Object.values(config.accounts))
      Object.assign(account, { replyChance: undefined, answerQuotes: undefined })
  },
})
const { model, line, discord } = world
const [family, club, garden, archive, crowd] = names.map((name) => line.group(name))
const call = (method, group, input = {}) => world.call(method, { contact: { account: 'line', id: group.id }, ...input })
const fixture = (name) => join(import.meta.dirname, '../fixtures/line-exports', name)
const notes = (members = []) =>
  says(`\`\`\`json\n${JSON.stringify({ summary: 'They grow vegetables.', members })}\n\`\`\``)
const reaches = (group, ...states) =>
  eventually(async () => {
    const progress = await call('groups.importProgress', group)
    return states.includes(progress?.state) && progress
  }, `the import to be ${states}`)

async function imported(group, from, options = {}) {
  await call('groups.import', group, { from, ...options })
  return reaches(group, 'done', 'failed')
}

async function prompted(group, from, text) {
  await group.mention(from, text)
  await group.next()
  return model.requests.at(-1)
}

test('LINE groups join in by default, and others do not', async () => {
  expect(await call('groups.get', family)).toEqual({ replyChance: 15, answerQuotes: true, overrides: {} })
  const contact = { account: 'discord', id: discord.group('general').id }
  expect(await world.call('groups.get', { contact })).toMatchObject({ replyChance: 0, answerQuotes: false })
  await expect(call('groups.get', world.member('line'))).rejects.toThrow('not a group')
  await expect(call('groups.get', line.group('unknown'))).rejects.toThrow('no such')
  await expect(call('groups.set', family, { replyChance: 101 })).rejects.toThrow('replyChance')
})

test('talk that is not answered costs nothing, and a reply knows the speaker and what went before', async () => {
  await call('groups.set', family, { replyChance: 0, answerQuotes: false })
  const first = await family.say('dinner at six?', { from: 'anna' })
  await family.say('make it seven', { from: 'bob', quotedMessageId: first.message.id })
  await world.settled()
  expect(model.requests).toEqual([])
  const { prompt } = await prompted(family, 'anna', 'when was it?')
  expect(prompt).toMatch(/anna #\d+: dinner at six\?\n> bob #\d+: make it seven[\s\S]*from anna #\d+\]\nwhen was it/)
  expect(await family.ask('really?', { from: 'bob', quotedMessageId: family.bubbles[0].id })).toContain('really?')

  await call('groups.set', family, { answerQuotes: null })
  expect(await family.ask('agreed', { from: 'bob', quotedMessageId: first.message.id })).toContain('agreed')
})

test('with answerMentions off, a mention is talk like any other, and a command still works', async () => {
  await using own = await openWorld({
    on: ['line'],
    configure: ({ accounts }, { line }) =>
      Object.assign(accounts.line, { answerMentions: false, groups: [line.group('family').id] }),
  })
  const group = own.line.group('family')
  await group.mention('anna', 'are you there?')
  expect(await own.reaches(group, 'ignored')).toMatchObject({ reason: 'not-addressed' })
  await group.mention('anna', '/help')
  expect(await group.next()).toContain('/new')
  expect(own.model.requests).toEqual([])
})

test('a group has its own chance and its own session, and /quiet outranks the chance', async () => {
  await call('groups.set', club, { replyChance: 100 })
  expect(await club.ask('nice weather', { from: 'anna' })).toBe('echo: nice weather')
  const { prompt, raw, session } = model.requests.at(-1)
  expect(prompt).toContain('Nobody addressed you')
  expect(raw).not.toContain('dinner')
  expect(session).not.toBe(model.requests[0].session)
  await club.ask('/quiet', { from: 'anna' })
  await club.say('as I was saying', { from: 'anna' })
  await world.reaches(club, 'ignored')
  expect(await call('groups.set', club, { replyChance: null })).toMatchObject({ replyChance: 15, overrides: {} })
  expect(line.pushes).toBe(0)
})

test("a channel's threads share what is remembered, apart from private ones", async () => {
  const general = discord.group('general')
  async function use(thread, tool, args, words) {
    model.when(words, calls(tool, args), says('done'))
    thread.mention('mei', words)
    await thread.next()
    return model.about(words).at(-1)
  }
  await use(general.startThread('open'), 'parley_memory', { text: 'Likes otters' }, 'the mascot is an otter')
  const closed = general.startThread('closed', undefined, ChannelType.PrivateThread)
  expect((await use(closed, 'parley_memory', { text: 'Likes newts' }, 'the mascot is a newt')).toolResult).toContain(
    'Not saved',
  )
  const { raw, toolResult } = await use(
    general.startThread('later'),
    'parley_recall',
    { query: 'mascot' },
    'look it up',
  )
  expect(toolResult).toContain('an otter')
  expect(raw).toContain('Likes otters')
  expect(raw).not.toContain('newt')
  const elsewhere = await use(
    discord.group('other').startThread('far'),
    'parley_recall',
    { query: 'mascot' },
    'try here',
  )
  expect(elsewhere.raw).not.toMatch(/otter|newt/)
})

test('an export gives a summary and facts for each member, with progress', async () => {
  await prompted(garden, 'Sam', 'hello')
  const slow = gate()
  const members = [
    { name: 'Sam', notes: ['Owns a spade', 'His PIN is 4821'] },
    { name: 'Mary Ann', notes: ['Orders seeds'] },
    { name: 'Nobody', notes: ['Was made up'] },
  ]
  model.when('The chat:', { ...notes(members), after: slow.opened })
  const from = { path: fixture('en-quoted-month-first.txt') }
  await call('groups.import', garden, { from })
  expect(await reaches(garden, 'summarising')).toMatchObject({ step: 0, steps: 1 })
  await expect(call('groups.import', garden, { from })).rejects.toThrow('Another export')
  slow.open()
  expect(await reaches(garden, 'done')).toMatchObject({
    step: 1,
    sampled: 3,
    facts: 3,
    summary: 'They grow vegetables.',
  })
  await imported(garden, from)
  expect((await call('memory.list', garden)).total).toBe(3)

  const { prompt } = await prompted(garden, 'Sam', 'hi')
  expect(prompt).toMatch(/\(Sam #\d+, .*Owns a spade[\s\S]*They grow vegetables/)
  expect(prompt).not.toContain('Orders seeds')
  expect((await prompted(garden, 'Mary Ann', 'hi')).prompt).toContain('Orders seeds')
  expect((await prompted(family, 'Sam', 'hi')).raw).not.toMatch(/spade|vegetables/)

  model.when('The chat:', fails(400))
  expect((await imported(garden, from)).problem.en).toContain('model failed')
  model.when('The chat:', says('Sorry.'))
  expect((await imported(garden, from)).problem.en).toContain('no usable summary')
  expect((await call('memory.list', garden)).total).toBe(3)
})

test("clearing a group's memory during an import leaves nothing of it", async () => {
  const slow = gate()
  model.when('The chat:', { ...notes(), after: slow.opened })
  await call('groups.import', garden, { from: { path: fixture('ja-quoted.txt') } })
  await reaches(garden, 'summarising')
  await call('memory.clear', garden, { confirm: true })
  slow.open()
  expect((await reaches(garden, 'failed')).problem.en).toContain('cleared')
  expect((await call('memory.list', garden)).total).toBe(0)
})

test('every layout is read, from uploaded pieces', async () => {
  model.when('The chat:', notes())
  for (const [name, { title, messageCount, noticeCount, speakers }] of Object.entries(expected)) {
    const bytes = readFileSync(fixture(name))
    for (let offset = 0; offset < bytes.length; offset += 100)
      await call('groups.upload', archive, { offset, data: bytes.subarray(offset, offset + 100).toString('base64') })
    expect((await imported(archive, { uploaded: bytes.length })).outline).toEqual({
      title,
      messageCount,
      noticeCount,
      speakers,
    })
  }
  await expect(call('groups.upload', archive, { offset: 7, data: '' })).rejects.toThrow('missing')
})

test('a file that cannot be imported gets its cause, and costs no model call', async () => {
  const path = world.path('user', 'export.txt')
  const before = model.requests.length
  await expect(imported(archive, { path })).rejects.toThrow('no file')
  writeFileSync(path, '05/03/2026, 10:00 - Sam: hi')
  expect((await imported(archive, { path })).problem.en).toContain('not a LINE chat export')
  writeFileSync(path, 'Sat, 02/03/2024\n10:00\tSam\thi\n')
  expect((await imported(archive, { path })).problem.en).toContain('day or the month first')
  expect(model.requests).toHaveLength(before)
  expect((await imported(archive, { path }, { dateOrder: 'day-first' })).state).toBe('done')
  truncateSync(path, 51 * 1024 * 1024)
  await expect(imported(archive, { path })).rejects.toThrow('larger than')
})

test('a 50 MB export stays within the token cap, and its end is read', async () => {
  const path = world.path('user', 'large.txt')
  const day = `2026/03/05（四）\n${`09:46\t小雨\t${'這週六去哪座山？'.repeat(8)}\n`.repeat(1000)}\n`
  writeFileSync(path, `${day.repeat(Math.floor(52_400_000 / Buffer.byteLength(day)))}23:59\t阿哲\t最後一句\n`)
  model.when('The chat:', ({ bytes }) => ({ ...notes(), tokens: Math.ceil(bytes / 2) }))
  const before = model.requests.length
  const { state, tokens, outline } = await imported(crowd, { path })
  expect([state, outline.messageCount > 200_000, model.requests.length - before]).toEqual(['done', true, 4])
  expect(tokens).toBeLessThanOrEqual(64_000)
  expect(model.requests.at(-1).prompt).toContain('最後一句')
})
