import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventually } from '../support/dsh.ts'
import { turnIn, writeJson } from '../support/personas.ts'
import { attempt, CHAT_TOOLS } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const DAY = 86_400_000

// Accounts with an address and no login, which the imported logins fill in, keep every call on loopback.
const world = sharedWorld({
  on: [],
  configure(config, { line, slack, model }) {
    config.accounts = {
      line: { platform: 'line', apiUrl: line.url, dataApiUrl: line.url },
      slack: { platform: 'slack', apiUrl: slack.account().apiUrl },
    }
    config.weather = { forecastUrl: model.url, geocodingUrl: model.url }
    config.texts = { error: 'Mine.' }
  },
})
const { line, wechat, slack, model } = world

function oldHome(files, home = mkdtempSync(world.path('user', 'old-'))) {
  for (const [name, content] of Object.entries(files)) writeJson(join(home, name), content)
  return home
}

const patch = (rows) => ({ 'profiles/old/cordis.patch.yml': rows })
const config = () => JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8'))
const standingOf = async (id) => (await world.admin('people')).find((entry) => entry.id === id)?.standing
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'utf8')])

async function run(home, input = {}) {
  const { sources, ...rest } = await world.call('import.run', { homes: [home], ...input })
  const items = sources.flatMap((source) => source.items)
  return {
    ...rest,
    items,
    warnings: sources.flatMap((source) => source.warnings.map(({ en }) => en)),
    about: (text) => items.find(({ what }) => what.includes(text)),
    with: (outcome) => items.filter((item) => item.outcome === outcome),
  }
}

/** A conversation that an old plugin had with the full agent. */
async function oldSession(cwd, said, { title = said, sessionId: wanted = undefined } = {}) {
  mkdirSync(cwd, { recursive: true })
  const { sessionId } = await world.desk('session.create', { cwd, sessionId: wanted })
  await world.desk('session.rename', { sessionId, title })
  await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: said }] })
  await model.asked(said)
  await eventually(
    async () => !(await world.desk('session.list', {})).items.find((item) => item.sessionId === sessionId).running,
    'the old turn to end',
  )
  return sessionId
}

const clawLogin = (bot, user, loggedInAt = 1) => ({
  'dsh-weixin/credentials.json': {
    bot_token: bot.token,
    baseurl: wechat.url,
    ilink_bot_id: bot.id,
    ilink_user_id: user.id,
    loggedInAt,
  },
})

describe('dsh-line-bot', () => {
  const [ann, ben, gone, asker] = ['ann', 'ben', 'gone', 'asker'].map((name) => () => line.user(name))
  const club = () => line.group('club')
  let home

  test('a dry run lists everything, shows no secret and changes nothing', async () => {
    const folder = (name) => world.path('line-bot', 'users', name)
    const chat = async (name, personaId = 'local:k1') => ({
      displayName: name,
      personaId,
      workspaceDir: folder(name),
      sessionId: await oldSession(folder(name), `what ${name} said before`),
    })
    const fact = (id, text, expiresAt = 0) => ({ id, text, createdAt: Date.now() - DAY, expiresAt })
    home = oldHome({
      'line-bot/config.json': {
        line: {
          channelId: line.channelId,
          channelSecret: line.channelSecret,
          accessToken: 'self-issued',
          allowedUserIds: [ann().id, ben().id],
          errorReply: 'Theirs.',
          splitMessages: false,
        },
        tunnel: { autoStart: false },
        group: { replyChance: 0.15 },
        persona: { id: 'local:k1' },
        memory: { maxPerUser: 120, reviewHour: 25, injectMaxEntries: 7 },
        nudge: { enabled: false, dailyCap: 1 },
      },
      'line-bot/state.json': {
        users: { [ann().id]: await chat('ann'), [ben().id]: await chat('ben', 'acha'), [gone().id]: {} },
        groups: { [club().id]: { displayName: 'Club', imported: { summary: 'They row on Sundays.' } } },
        pendingUsers: { [asker().id]: { displayName: 'Asker' } },
      },
      'line-bot/personas.json': {
        personas: [
          { id: 'k1', name: 'Keeper', text: 'You keep bees.' },
          { id: 'builtin-acha', name: '阿茶', text: 'You brew oolong.' },
        ],
      },
      'line-bot/persona-overlays/k1.md': 'You hum.',
      'line-bot/memories.json': {
        users: {
          [ann().id]: { entries: [fact('m1', 'Ann owns a kayak.'), fact('m2', 'Ann has a cold.', 5)] },
          [ben().id]: { entries: [fact('m3', 'Ben plays the oboe.', Date.now() + DAY)] },
          [`${club().id}:name:Dr: Wu`]: { entries: [fact('m4', 'Brings oars.')] },
        },
      },
      'line-bot/jokes.json': { jokes: [{ text: 'A short joke', usage: 'any time' }, { text: 'long '.repeat(99) }] },
    })
    const before = config()
    const plan = await run(home, { dryRun: true })
    expect(plan.with('added').map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['account', 'member', 'request', 'persona', 'memory', 'setting', 'joke']),
    )
    expect(plan.candidates.map(({ id }) => id)).toEqual([ann().id, ben().id, club().id])
    expect(JSON.stringify(plan)).not.toContain(line.channelSecret)
    expect(config()).toEqual(before)
    expect(await world.call('memory.list', {})).toMatchObject({ total: 0 })
    expect(JSON.stringify(await world.call('personas.list'))).not.toContain('Keeper')
  })

  test('it brings everything over, makes no owner, and says what it refused', async () => {
    const before = contentsOf(home)
    const { code, output } = await world.cli('import', '--from', home)
    expect(output).toMatch(/Failed\n +joke +long long/)
    expect(output).toContain('Nobody was made an owner')
    expect(output).toMatch(/memory\.reviewHour\n +↳ .*23/)
    expect(code).toBe(1)
    expect(contentsOf(home)).toEqual(before)
    const standings = await Promise.all([ann, ben, gone, asker, club].map((chat) => standingOf(chat().id)))
    expect(standings).toEqual(['member', 'member', 'none', 'pending', 'pending'])
    const { accounts, texts, memory, proactive } = config()
    expect(accounts.line).toEqual(line.account())
    expect({ texts, memory, proactive }).toEqual({
      texts: { error: 'Mine.' },
      memory: { promptEntries: 7 },
      proactive: { perDay: 1 },
    })
    expect(
      (await world.call('memory.list', {})).facts.map(({ text, memberName }) => [text, memberName]).sort(),
    ).toEqual([
      ['Ann owns a kayak.', null],
      ['Ben plays the oboe.', null],
      ['Brings oars.', 'Dr: Wu'],
      ['They row on Sundays.', null],
    ])
  })

  test('a member has their persona and memories, and neither the old session nor its tools', async () => {
    const { raw } = await turnIn(world, ben())
    expect(raw).toContain('You brew oolong.')
    expect(raw).toContain('Ben plays the oboe.')
    expect(raw).not.toMatch(/said before|kayak/)
    expect(
      JSON.parse(raw)
        .tools.map((tool) => tool.function.name)
        .sort(),
    ).toEqual(CHAT_TOOLS)
  })

  test('a second run adds nothing, and undoes nothing that was changed since', async () => {
    const { facts } = await world.call('memory.list', { contact: { account: 'line', id: ben().id } })
    await world.call('memory.delete', { ids: facts.map(({ id }) => id) })
    await world.admin('decide', { id: ben().id, standing: 'denied' })
    const before = config()
    expect((await run(home)).with('added')).toEqual([])
    expect(config()).toEqual(before)
    expect(await standingOf(ben().id)).toBe('denied')
    expect(await world.call('memory.list', {})).toMatchObject({ total: 3 })
  })

  test('somebody who is named as an owner goes on in their old session', async () => {
    await world.cli('import', '--from', home, '--owner', ann().id, '--group', club().id)
    expect([await standingOf(ann().id), await standingOf(club().id)]).toEqual(['owner', 'member'])
    const { raw } = await turnIn(world, ann())
    expect(raw).toContain('what ann said before')
    expect(raw).toMatch(/You keep bees\.\\n\\nYou hum\./)
    writeFileSync(world.path('line-bot', 'users', 'ann', 'list.txt'), 'paddles')
    expect(await attempt(world, ann(), 'read', { file_path: 'list.txt' })).toContain('paddles')
  })

  test('an owner who was demoted stays so, until they are named again', async () => {
    await world.admin('decide', { id: ann().id, standing: 'member' })
    await run(home)
    expect(await standingOf(ann().id)).toBe('member')
    expect((await turnIn(world, ann())).raw).not.toContain('said before')
    await run(home, { owners: [ann().id] })
    expect(await standingOf(ann().id)).toBe('owner')
  })
})

describe('the WeChat plugins', () => {
  test('dsh-clawbot: the cursor is kept, and a shared folder is left for a fresh one', async () => {
    const bot = wechat.addBot()
    const [mei, bo] = [wechat.user('mei', bot), wechat.user('bo', bot)]
    const shared = world.path('user', 'shared')
    const [first, second] = [await oldSession(shared, 'about tea'), await oldSession(shared, 'about bikes')]
    await mei.say('answered long ago')
    const home = oldHome({
      ...clawLogin(bot, mei),
      'dsh-weixin/updates-buf.json': { buf: 'cursor-1', savedAt: Date.now() },
      'dsh-weixin/session-map.json': {
        [mei.id]: { active: 'stale', sessions: [{ id: first, name: 'tea' }] },
        [bo.id]: second,
        'broken@im.wechat': { active: null },
      },
      ...patch(`- insert:\n  - id: weixin\n    config: { cwd: '${shared}', maxChunk: 900 }`),
      'profiles/old/package.json': { dsh: { profile: { bundles: ['dsh-clawbot'] } } },
    })
    const result = await run(home, { owners: [mei.id] })
    expect(result.warnings.join('\n')).toMatch(/still switched on in the profile "old"[\s\S]*polled[\s\S]*anybody/)
    expect(config().accounts.wechat).toMatchObject({ botId: bot.id, userId: mei.id, bubbleSize: 900 })
    expect(await standingOf('broken@im.wechat')).toBeUndefined()
    for (const chat of [mei, bo]) expect((await turnIn(world, chat)).raw).not.toMatch(/about (tea|bikes)|long ago/)
    expect(await bo.ask('/list')).not.toMatch(/tea|bikes/)
    await mei.ask('/use tea')
    expect((await turnIn(world, mei)).raw).toContain('about tea')
    const stranger = wechat.user('passer-by', bot)
    await stranger.say('hello')
    await world.reaches(stranger, 'refused')
  })

  test('dsh-wechat-bot: bindings by title and by folder work for owners, and a pin gives a member nothing', async () => {
    const bot = wechat.addBot()
    const [lan, tao, yun] = ['lan', 'tao', 'yun'].map((name) => wechat.user(name, bot))
    const [garden, notes] = [world.path('user', 'garden'), world.path('user', 'notes')]
    const pinned = await oldSession(garden, 'the owner plants roses', { title: '种花' })
    const sessionId = `wechat-${createHash('sha256').update(yun.id).digest('hex').slice(0, 12)}`
    await oldSession(notes, 'yun takes notes', { sessionId })
    const login = { token: bot.token, baseUrl: wechat.url, userId: lan.id }
    const bindings = [
      { chatId: lan.id, workspace: garden, sessionTitle: '种花' },
      { chatId: tao.id, sessionId: pinned },
      { chatId: yun.id, workspace: notes },
      { chatId: 'idle@im.wechat' },
    ]
    const home = oldHome({
      'data/dsh-wechat-bot/accounts/default.json': `\uFEFF${JSON.stringify(login)}`,
      [`data/dsh-wechat-bot/accounts/${bot.id}.json`]: login,
      'settings.yaml': `\uFEFFwechat-bot:\r\n  emptyReply: Done.\r\n  bindings: ${JSON.stringify(bindings)}\r\n`,
      ...patch([{ id: 'wechat-bot', config: { emptyReply: 'outranked', pollMs: 5 } }]),
    })
    const result = await run(home, { owners: [lan.id, yun.id] })
    expect(result.about(bot.id)).toMatchObject({ kind: 'account', outcome: 'added' })
    expect(result.about('pollMs').outcome).toBe('left')
    expect(config().texts.empty).toBe('Done.')
    expect(await standingOf('idle@im.wechat')).toBeUndefined()
    expect((await turnIn(world, lan)).raw).toContain('plants roses')
    expect((await turnIn(world, yun)).raw).toContain('takes notes')
    expect((await turnIn(world, tao)).raw).not.toContain('plants roses')
    expect(JSON.stringify(await world.call('sessions.list', { to: tao.id }))).not.toContain(pinned)
  })

  test('dsh-chatnode-wechat: one login in two plugins is one account, with reminders, weather and memory', async () => {
    const bot = wechat.addBot()
    const ning = wechat.user('ning', bot)
    const reminder = (id, at) => ({ id, at, text: `reminder ${id}`, peerId: ning.id })
    const home = oldHome({
      ...clawLogin(bot, ning),
      '.credentials.yaml': `WEIXIN_BOT_TOKEN: stale-token\nWEIXIN_ACCOUNT_ID: ${bot.id}\nWEIXIN_BASE_URL: ${wechat.url}`,
      ...patch(`plugins:\n  dsh-chatnode-wechat:\n    allowFrom: [${ning.id}]\n    sttApiKey: !!js process.exit(3)`),
      'wechat-reminders.json': { reminders: [reminder('a', Date.now() + DAY), { id: 'damaged' }] },
      'wechat-morning.json': { enabled: false, time: '7:05', lat: 1.5, lon: 2.5, place: '小镇' },
      'wechat-memory/MEMORY.md': '# 记忆\r\n## 关于主人\r\n* 养了一只猫（2026-01-02）\r\n## 已过期\r\n- 养过狗\r\n',
    })
    const result = await run(home)
    expect(Object.values(config().accounts).filter(({ botId }) => botId === bot.id)).toMatchObject([
      { token: bot.token },
    ])
    expect(result.with('failed')).toMatchObject([{ what: expect.stringContaining('wechat-reminders.json[1]') }])
    expect(result.about('sttApiKey').note.en).toContain('never run')
    await run(home)
    expect((await world.call('schedules.list')).schedules).toMatchObject([{ text: 'reminder a' }])
    expect(await world.call('weather.list')).toMatchObject([{ hour: 7, minute: 5, place: { name: '小镇' } }])
    const { raw } = await turnIn(world, ning)
    expect(raw).toContain('2026-01-02) 养了一只猫')
    expect(raw).not.toContain('养过狗')
  })
})

test('deepseek-bot: shared notes go to the owner alone, and no watch runs', async () => {
  const [dana, eli] = [slack.user('dana'), slack.user('eli')]
  const agentHome = oldHome({
    'SOUL.md': '# Fern\nYou are calm.',
    'USER.md': '- Prefers metric units.',
    'memory/beds.md': 'The north bed floods.',
    'watches/stock.json': { id: 'stock', command: 'echo 12', channel: 'D1' },
  })
  const home = oldHome({
    '.credentials.yaml': `refs:\n  MY_BOT: ${slack.botToken}`,
    '.env': `MY_BOT=outranked\r\nexport SLACK_APP_TOKEN="${slack.appToken}"\r\nTELEGRAM_BOT_TOKEN=1:leftover\r\n`,
    ...patch(`- id: deepbot
  config:
    botTokenRef: MY_BOT
    targetChannels: ['*']
    allowedUsers: [${dana.id}, ${eli.id}]
    replyMode: thread
    stateDir: !!js dshHomePath('slack-state')`),
    'slack-state/sessions.json': { sessions: { 'D1:1.2': 'session-1' } },
  })
  const first = await run(home, { agentHome })
  expect(first.about('USER.md').note.en).toContain('--owner')
  expect(first.about('echo 12')).toMatchObject({ kind: 'watch', outcome: 'left' })
  expect(first.about('session-1').note.en).toContain('whose chat')
  expect(first.about('Fern').outcome).toBe('added')
  expect(config().accounts).toMatchObject({ slack: { followThreads: true }, telegram: { enabled: false } })
  await run(home, { agentHome, owners: [dana.id] })
  expect((await turnIn(world, dana)).raw).toMatch(/metric units[\s\S]*north bed/)
  expect((await turnIn(world, eli)).raw).not.toMatch(/metric units|north bed/)
  expect((await world.call('schedules.list')).schedules.filter(({ kind }) => kind === 'command')).toEqual([])
})

describe('bad input', () => {
  test('a damaged file is named, and not quoted', async () => {
    const home = oldHome({ 'dsh-weixin/credentials.json': '{"bot_token": hunter2hunter2}', ...patch('- id: [') })
    const { code, output } = await world.cli('import', '--from', home)
    expect(output).toMatch(/credentials\.json\n +↳ It is not valid JSON/)
    expect(output).toMatch(/cordis\.patch\.yml\n +↳ It is not valid YAML/)
    expect(output).not.toContain('hunter2')
    expect(code).toBe(1)
  })

  test('a mistyped owner or folder stops it before anything is changed', async () => {
    const bot = wechat.addBot()
    const home = oldHome(clawLogin(bot, wechat.user('zed', bot)))
    await expect(run(home, { owners: ['zod@im.wechat'] })).rejects.toThrow(/No old plugin knows zod/)
    await expect(run(join(home, 'nowhere'))).rejects.toThrow(/no folder/)
    expect(JSON.stringify(config())).not.toContain(bot.id)
    expect(existsSync(join(home, 'parley'))).toBe(false)
  })

  test('what would be misread, or would break the bot, is not taken', async () => {
    const row = { agentProvider: 'elsewhere', agentModel: 'big', cwd: '/no/such/folder', digestIntervalSec: '300' }
    const home = oldHome({
      ...patch([{ id: 'dsh-chatnode-wechat', config: row }]),
      'wechat-morning.json': { enabled: true, lat: null, lon: 2.5 },
      'wechat-reminders.json': { reminders: [{ id: 'a', at: 1_900_000_000, text: 'in seconds', peerId: 'x' }] },
    })
    const result = await run(home)
    expect(result.with('added')).toEqual([])
    expect(result.about('agentModel').note.en).toContain('no model provider "elsewhere"')
    expect(result.with('failed').map(({ what }) => what.slice(-7))).toEqual(['[0]: at', 'on: lat'])
  })

  test('a home with nothing to import says so', async () => {
    expect(await world.cli('import', '--from', oldHome({}))).toMatchObject({
      code: 0,
      output: expect.stringContaining("No earlier plugin's data"),
    })
  })
})
