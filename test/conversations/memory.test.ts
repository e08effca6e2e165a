import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { localTime, MINUTE } from '../../src/core/clock.ts'
import { calls, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { Host02 } from '../support/host-0.2.ts'
import { attempt } from '../support/tools.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const DAY = 24 * 3600_000
const world = sharedWorld({
  on: ['line'],
  configure(config, world) {
    config.limits = { memberPerMinute: 1000 }
    config.accounts.line.groups = ['family', 'club', 'work', 'choir'].map((name) => world.line.group(name).id)
    config.accounts.line.workingFolder = world.path('user')
  },
})
const { model, line } = world
const ref = ({ id }) => ({ account: 'line', id })
const remember = (chat, args) => attempt(world, chat, 'parley_memory', args)
const recall = (chat, query) => attempt(world, chat, 'parley_recall', { query })
const idIn = (result) => Number(/\d+/.exec(result)[0])
const textsOf = async (chat) => (await world.call('memory.list', { contact: ref(chat) })).facts.map(({ text }) => text)
/** One member's side of a group. */
const voice = (group, from) => ({ ask: (text) => group.mention(from, text).then(() => group.next()) })
const onDisk = (text) => globSync(world.path('parley', 'parley.db*')).some((file) => readFileSync(file).includes(text))
const logsOf = (session) => globSync(world.path('sessions', '**', session))

async function requestFor(chat, text) {
  await chat.ask(text)
  return model.requests.at(-1)
}

async function freshRequest(chat, text = 'hello') {
  await chat.ask('/new')
  return requestFor(chat, text)
}

function query(sql, ...values) {
  using file = new DatabaseSync(world.path('parley', 'parley.db'), { timeout: 5000 })
  return file.prepare(sql).all(...values)
}
const folderOf = ({ id }) =>
  world.path('parley', 'chats', query('SELECT folder FROM chats WHERE remote_id = ?', id)[0].folder)

/** The bot does not expect a second writer, so this waits until it is idle. */
async function change(sql, ...values) {
  await world.settled()
  await eventually(() => query("SELECT key FROM state WHERE scope = 'unsaved-answers'").length === 0)
  return query(sql, ...values)
}
const link = (one, other) =>
  change(
    'UPDATE contacts SET person_id = (SELECT person_id FROM contacts WHERE remote_id = ?) WHERE remote_id = ?',
    one.id,
    other.id,
  )

describe('memory', () => {
  test('an empty memory adds no note, and the tools are small', async () => {
    const { body, prompt } = await requestFor(world.member('line'), 'first words')
    expect(prompt).toMatch(/^\[\d{4}-.*\]\nfirst words$/)
    const tools = body.tools.filter((tool) => /^parley_(memory|recall)$/.test(tool.function.name))
    expect(tools).toHaveLength(2)
    expect(JSON.stringify(tools).length).toBeLessThan(900)
  })

  test('the agent saves, updates and forgets, and every request only appends', async () => {
    const mei = world.member('line')
    const id = idIn(await remember(mei, { text: 'Lives in {{Tainan}}' }))
    expect(await remember(mei, { text: 'lives in {{tainan}}.' })).toBe(`Saved as ${id}.`)
    expect((await requestFor(mei, 'one')).prompt).toContain('{{tainan}}')
    expect((await requestFor(mei, 'two')).prompt).not.toContain('Facts')
    await remember(mei, { id, text: 'Lives in Hualien' })
    expect((await requestFor(mei, 'three')).prompt).toContain('Lives in Hualien')
    await remember(mei, { id })
    const before = model.requests.length
    const { prompt, session } = await requestFor(mei, 'four')
    expect(prompt).toContain('none now')
    expect(model.requests).toHaveLength(before + 1)
    const bodies = model.requests.filter((request) => request.session === session).map(({ body }) => body)
    for (const [index, body] of bodies.slice(1).entries()) {
      expect(body.messages.slice(0, bodies[index].messages.length)).toEqual(bodies[index].messages)
      expect(body.tools).toEqual(bodies[0].tools)
    }
  })

  test('a fact told in one chat is in no request or tool result of another', async () => {
    const [mei, eve, family, club] = [
      world.member('line'),
      world.member('line'),
      line.group('family'),
      line.group('club'),
    ]
    await mei.ask('my diagnosis is quinsy')
    const id = idIn(await remember(mei, { text: 'Her diagnosis is quinsy' }))
    await remember(voice(family, mei.name), { text: 'Her surprise is a zeppelin' })
    await family.say('the surprise is a zeppelin', { from: 'anna' })
    for (const chat of [eve, world.owner('line'), voice(club, mei.name)]) {
      const from = model.requests.length
      expect(await recall(chat, 'diagnosis surprise')).toContain('Not found')
      expect(await remember(chat, { id })).toContain('no fact')
      expect(await chat.ask(`/memory delete ${id}`)).toContain('nothing was deleted')
      expect(
        model.requests
          .slice(from)
          .map(({ raw }) => raw)
          .join(),
      ).not.toMatch(/quinsy|zeppelin/)
    }
    expect(await recall(voice(family, mei.name), 'diagnosis')).toContain('Not found')
    expect(model.requests.at(-1).raw).not.toContain('quinsy')
    expect(await recall(mei, 'diagnosis surprise')).toContain('quinsy')
    expect(model.requests.at(-1).raw).not.toContain('zeppelin')
  })

  test('in a group each member has their own', async () => {
    const work = line.group('work')
    const [anna, bob] = [voice(work, 'anna'), voice(work, 'bob')]
    const id = idIn(await remember(anna, { text: 'Allergic to peanuts' }))
    expect((await freshRequest(bob)).prompt).not.toContain('peanuts')
    expect((await requestFor(bob, 'can anna eat this?')).prompt).toMatch(/\(anna #\d+, .*\) Allergic to peanuts/)
    expect(await remember(bob, { id })).toContain('Only the member')
    expect(await remember(bob, { text: 'Owes me money', about: 1 })).toContain('Not saved')
    expect(await bob.ask('/memory')).toContain('no facts')
    expect(await anna.ask('/memory')).toContain(`#${id} Allergic to peanuts`)
    await remember(bob, { text: 'Plays chess' })
    expect(await bob.ask('/memory clear')).toContain('Only an owner')
    expect(await bob.ask('1')).toBe('Memory cleared.')
    expect(await textsOf(work)).toEqual(['Allergic to peanuts'])
    expect(await anna.ask(`/記憶 刪除 ＃${id}`)).toContain('Deleted')
    expect(await textsOf(work)).toEqual([])
    expect(await anna.ask('/memory delete')).toContain('with a number')
  })

  test('linked chats share, but nothing comes down from host reach', async () => {
    const [one, two, owner] = [world.member('line'), world.member('line'), world.owner('line')]
    await one.ask('I keep an axolotl')
    await remember(one, { text: 'Keeps an axolotl' })
    await owner.ask('the server is called basalt')
    await remember(owner, { text: 'The server is basalt' })
    await two.ask('hi')
    await link(one, two)
    await link(one, owner)
    expect((await requestFor(two, 'hello')).prompt).toContain('Keeps an axolotl')
    expect(await recall(two, 'keep')).toContain('axolotl')
    expect(await recall(two, 'server')).toContain('Not found')
    expect(model.requests.at(-1).raw).not.toContain('basalt')
    expect(await two.ask('/memory')).not.toContain('basalt')
    expect(await recall(owner, 'keep server')).toMatch(/basalt.*axolotl|axolotl.*basalt/s)

    await world.admin('setReach', { ...ref(owner), reach: 'chat' })
    expect(await recall(owner, 'server')).toContain('Not found')
    expect(model.requests.at(-1).raw).not.toContain('basalt')
  })

  test('secrets are refused in code', async () => {
    const mei = world.member('line')
    expect(await remember(mei, { text: 'Her password is sunshine' })).toContain('never kept')
    const secrets = [
      'wifi 密碼是 ａｂｃ１２３',
      'PIN 4821',
      `key sk-${'a1'.repeat(10)}`,
      '身分證 A123456789',
      '11010519491231002X',
      '900101-1234567',
      'SSN 078-05-1120',
      '4111 1111 1111 1111',
      'パスワードは hunter2',
      '비밀번호는 1234',
    ]
    const harmless = [
      'Uses a password manager',
      'Phone 0912345678',
      'Born 1990-05-06',
      'Collects subway tokens',
      '常常忘記密碼',
    ]
    const entries = [...secrets, ...harmless].map((text) => ({ text }))
    expect(await world.call('memory.import', { contact: ref(mei), entries })).toMatchObject({ refused: secrets.length })
    expect((await textsOf(mei)).reverse()).toEqual(harmless)
  })

  test('120 are kept, and 20 or 2,000 characters are chosen by relevance and recency', async () => {
    const mei = world.member('line')
    const entries = Array.from({ length: 130 }, (_, index) => ({
      text: index === 15 ? '養了一隻叫豆花的貓' : `Trivium ${index}`,
      createdAt: 1e12 + index,
    }))
    const input = { contact: ref(mei), entries }
    expect(await world.call('memory.import', input)).toMatchObject({ added: 120, skipped: 10 })
    expect(await world.call('memory.import', input)).toMatchObject({ added: 0, known: 120 })
    const { prompt } = await requestFor(mei, '豆花好嗎')
    expect(prompt.match(/^> \d+\./gm)).toHaveLength(20)
    expect(prompt).toContain('豆花的貓')
    expect(prompt).toContain('Trivium 129')
    for (const word of ['aa ', 'bb ', 'cc ', 'dd '])
      expect(await remember(mei, { text: word.repeat(190) })).toContain('oldest')
    expect(await textsOf(mei)).toHaveLength(120)
    const lines = (await freshRequest(mei)).prompt.match(/(?<=^> ).*/gm)
    expect(lines.join('\n').length).toBeLessThanOrEqual(2000)
    expect(lines.join()).toContain('dd dd')
    expect(await remember(mei, { text: 'long '.repeat(200) })).toContain('at most 600')
  })

  test("a chat's own files are read, and a link out of its folder is not", async () => {
    const mei = world.member('line')
    for (const path of ['USER.md', 'MEMORY.md', 'memory/2026-01-01.md'])
      await attempt(world, mei, 'parley_write', { path, content: `noted in ${path}` })
    writeFileSync(world.path('user', 'private.md'), 'not for guests')
    symlinkSync(world.path('user', 'private.md'), join(folderOf(mei), 'memory', 'link.md'))
    const { prompt } = await freshRequest(mei)
    expect(prompt.match(/noted in/g)).toHaveLength(3)
    expect(prompt).not.toContain('not for guests')
  })
})

describe('recall', () => {
  test('finds two-character words, answers and the end of a long message', async () => {
    const mei = world.member('line')
    model.when('which hotel', says('The Marigold.'))
    for (const text of [
      '下週三要去台南看牙醫',
      '来月は京都へ旅行します',
      '내일 부산에서 회의가 있어요',
      'which hotel?',
      `${'filler '.repeat(300)}Cafés`,
    ])
      await mei.ask(text)
    await mei.ask('/new')
    for (const [words, found] of [
      ['牙醫', '台南'],
      ['醫', '台南'],
      ['京都', '旅行'],
      ['부산', '회의'],
      ['ＭＡＲＩＧＯＬＤ', 'you: The Marigold'],
      ['cafe', 'Cafés'],
      ['牙醫預約', '台南'],
    ])
      expect(await recall(mei, words)).toContain(found)
    for (const words of ['東京', '" OR * NEAR(', '']) expect(await recall(mei, words)).toContain('Not found')
    model.when('what of pelicans', calls('parley_recall', { query: 'pelicans' }), says('nothing'))
    expect((await requestFor(mei, 'what of pelicans')).toolResult).toContain('Not found')
  })

  test('an unsent message leaves the index, and so does the answer to it', async () => {
    const mei = world.member('line')
    const event = await mei.say('I regret the xylophone')
    await mei.next()
    await mei.unsend(event)
    expect(await recall(mei, 'regret')).toContain('Not found')
    expect(query("SELECT 1 FROM passage_index_data WHERE instr(block, CAST('ylophone' AS BLOB))")).toEqual([])
  })
})

describe('forgetting', () => {
  test('resetting the session keeps the folder and the facts', async () => {
    const mei = world.member('line')
    await attempt(world, mei, 'parley_write', { path: 'list.txt', content: 'eggs' })
    await remember(mei, { text: 'Bakes bread' })
    const { session } = model.requests.at(-1)
    await world.call('memory.resetSession', { contact: ref(mei) })
    const next = await requestFor(mei, 'hello')
    expect(next.session).not.toBe(session)
    expect(next.prompt).toContain('Bakes bread')
    expect(existsSync(join(folderOf(mei), 'list.txt'))).toBe(true)
  })

  test('clearing asks first, then removes facts, index, texts, folder and log', async () => {
    const [mei, other] = [world.member('line'), world.member('line')]
    await other.ask('I like walruses')
    const { session } = await requestFor(mei, 'I like quokkas')
    await remember(mei, { text: 'Likes quokkas' })
    await attempt(world, mei, 'parley_write', { path: 'list.txt', content: 'eggs' })
    expect(await mei.ask('/memory clear')).toMatch(/reminders.*cannot be undone/)
    expect(await mei.ask('2')).toBe('Nothing was cleared.')
    expect([onDisk('quokka'), logsOf(session).length]).toEqual([true, 1])
    await mei.ask('/memory clear')
    expect(await mei.ask('1')).toBe('Memory cleared.')
    expect([onDisk('uokka'), logsOf(session), globSync(`${folderOf(mei)}*`)]).toEqual([false, [], []])
    expect(await recall(mei, 'like')).toContain('Not found')
    expect(model.requests.at(-1).raw).not.toContain('quokka')
    expect(await recall(other, 'like')).toContain('walruses')
  })

  test('clearing stops a running turn, and never touches the workspace', async () => {
    const owner = world.owner('line')
    mkdirSync(world.path('user', 'project'))
    const slow = gate()
    model.when('take your time', says('late', { after: slow.opened }))
    await owner.say('take your time')
    const { session } = await model.asked('take your time')
    await expect(world.call('memory.clear', { contact: ref(owner) })).rejects.toThrow('confirm')
    expect(await world.call('memory.clear', { contact: ref(owner), confirm: true })).toEqual({
      removed: 1,
      archived: 0,
      kept: 0,
    })
    slow.open()
    expect(await owner.ask('hello')).toBe('echo: hello')
    expect([logsOf(session), existsSync(world.path('user', 'project'))]).toEqual([[], true])
  })

  test('a session that the chat was only bound to keeps its log', async () => {
    const [first, second] = [world.owner('line'), world.owner('line')]
    const { session } = await requestFor(first, 'hello')
    await change(
      'UPDATE sessions SET dsh_id = ? WHERE dsh_id = ?',
      session,
      (await requestFor(second, 'hello')).session,
    )
    expect(await world.call('memory.clear', { contact: ref(second), confirm: true })).toMatchObject({ removed: 0 })
    expect(logsOf(session)).toHaveLength(1)
    expect((await requestFor(first, 'still there?')).session).toBe(session)
  })

  test('a session that the web UI holds open is archived, and the chat is told', async () => {
    const mei = world.member('line')
    const { session } = await requestFor(mei, 'hello')
    await world.advance(11 * 60_000)
    await eventually(async () => (await world.admin('status')).agents === 0, 'idle agents to be released')
    await world.desk('session.prompt', {
      sessionId: session,
      mode: 'queue',
      content: [{ type: 'text', text: 'from the desk' }],
    })
    await model.asked('from the desk')
    await mei.ask('/memory clear')
    expect(await mei.ask('1')).toContain('archived')
  })
})

test('on dsh 0.2, where a log cannot be located, the chat is told what became of it', async () => {
  await using other = await openWorld({ on: ['line'], boot: false })
  const host = new Host02(other.home)
  const plugin = await import(pathToFileURL(other.path('profiles/web/node_modules/dsh-parley/lib/plugin.js')).href)
  plugin.apply(host.ctx, undefined)
  try {
    await other.account('line', 'receiving')
    const mei = other.member('line')
    for (const fate of ['neither deleted nor archived', 'it was archived']) {
      expect(await mei.ask('hello')).toBe('echo: hello')
      await mei.ask('/memory clear')
      expect(await mei.ask('1')).toContain(fate)
      host.services.workspaceRegistry = { archiveSession: async (id) => host.archived.add(id) }
    }
    expect([host.archived.size, host.violations]).toEqual([1, []])
  } finally {
    await host.unload()
  }
})

describe('as days pass', () => {
  const reviews = () => model.about('Today is')

  test('facts expire, and the review looks only where something changed', async () => {
    const mei = world.member('line')
    model.when('Today is', ({ prompt }) => says(`[${/(\d+)\. .*exam/.exec(prompt)?.[1] ?? ''}]`))
    await world.call('memory.review')
    await remember(mei, { text: 'Has a cold', days: 0.0001 })
    await remember(mei, { text: 'Has an exam tomorrow' })
    await remember(mei, { text: 'Loves oolong' })
    const before = reviews().length
    await world.advance(10_000)
    expect((await freshRequest(mei)).prompt).not.toContain('cold')
    expect(await world.call('memory.prune')).toEqual({ dropped: 1 })
    const [{ cron, time_zone }] = query("SELECT * FROM jobs WHERE kind = 'memory-review'")
    expect([cron, time_zone]).toEqual(['0 4 * * *', 'Asia/Taipei'])
    await world.advance(DAY)
    await eventually(async () => (await textsOf(mei)).length === 1, 'the review')
    expect(await textsOf(mei)).toEqual(['Loves oolong'])
    await world.advance(DAY)
    expect(await world.call('memory.review')).toEqual({ reviewed: 0, skipped: 0, dropped: 0 })
    expect(reviews()).toHaveLength(before + 1)

    model.when('Today is', says('I would rather not.'))
    expect(await world.call('memory.review', { contact: ref(mei) })).toEqual({ reviewed: 0, skipped: 1, dropped: 0 })
    const { facts } = await world.call('memory.list', { contact: ref(mei) })
    expect(await world.call('memory.delete', { ids: [facts[0].id] })).toEqual({ deleted: 1 })
  })

  test("facts are dated, and reviewed, in their person's zone", async () => {
    const mei = world.member('line')
    await mei.ask('/timezone Los Angeles')
    const createdAt = Date.parse('2020-01-06T18:00-08:00')
    await world.call('memory.import', { contact: ref(mei), entries: [{ text: 'Flies tomorrow', createdAt }] })
    expect((await requestFor(mei, 'hello')).prompt).toContain('(2020-01-06) Flies tomorrow')

    model.when('Today is', says('[]'))
    const before = world.clock.now()
    await world.call('memory.review', { contact: ref(mei) })
    const { prompt } = reviews().findLast(({ prompt }) => prompt.includes('Flies tomorrow'))
    const hours = [before - MINUTE, world.clock.now() + MINUTE].map((at) =>
      localTime(at, 'America/Los_Angeles').slice(0, -3),
    )
    expect(prompt).toMatch(new RegExp(`Today is (${hours.join('|')})`))
    expect(prompt).toContain('(2020-01-06) Flies tomorrow')
  })

  test('group talk is recalled until housekeeping deletes it', async () => {
    const choir = line.group('choir')
    const anna = voice(choir, 'anna')
    await choir.say('rehearsal is in the crypt', { from: 'bob' })
    expect(await recall(anna, 'rehearsal')).toMatch(/bob #\d+: rehearsal is in the crypt/)
    await world.advance(16 * DAY)
    await eventually(() => query("SELECT 1 FROM messages WHERE text LIKE '%crypt'").length === 0, 'housekeeping')
    expect(query("SELECT 1 FROM passages WHERE text LIKE '%crypt'")).toEqual([])
    expect(await recall(anna, 'rehearsal')).toContain('Not found')
  })
})
