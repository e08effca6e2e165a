import { existsSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { DAY, MINUTE } from '../../src/core/clock.ts'
import { calls, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { oldSession, onLoopback, reportOf, savedConfig, standingOf } from '../support/importing.ts'
import { turnIn, writeJson } from '../support/personas.ts'
import { Tmux } from '../support/tmux.ts'
import { sharedWorld } from '../support/worlds.ts'

// What the samples in predecessors.test.ts do not have.
const world = sharedWorld({
  on: [],
  configure(config, world) {
    onLoopback(config, world, ['line', 'slack', 'telegram', 'discord'])
    config.texts = { error: 'Mine.' }
  },
})
const { line, wechat, slack, model } = world

function oldHome(files, home = mkdtempSync(world.path('user', 'old-'))) {
  for (const [name, content] of Object.entries(files)) writeJson(join(home, name), content)
  return home
}

const patch = (rows) => ({ 'profiles/old/cordis.patch.yml': rows })
const config = () => savedConfig(world)
const run = async (home, input = {}) => reportOf(await world.call('import.run', { homes: [home], ...input }))

const clawLogin = (bot, user, loggedInAt = 1) => ({
  'dsh-weixin/credentials.json': {
    bot_token: bot.token,
    baseurl: wechat.url,
    ilink_bot_id: bot.id,
    ilink_user_id: user.id,
    loggedInAt,
  },
})

test('dsh-line-bot: overlays and jokes come over, and your own settings and what is refused are told', async () => {
  const [ann, gone] = [line.user('ann'), line.user('gone')]
  const home = oldHome({
    'line-bot/config.json': {
      line: {
        channelId: line.channelId,
        channelSecret: line.channelSecret,
        accessToken: 'self-issued',
        allowedUserIds: [ann.id],
        errorReply: 'Theirs.',
        splitMessages: false,
      },
      tunnel: { autoStart: false },
      group: { replyChance: 0.15 },
      persona: { id: 'local:k1' },
      memory: { maxPerUser: 120, reviewHour: 25, injectMaxEntries: 7 },
      nudge: { enabled: false, dailyCap: 1 },
    },
    'line-bot/state.json': { users: { [gone.id]: {} } },
    'line-bot/personas.json': { personas: [{ id: 'k1', name: 'Keeper', text: 'You keep bees.' }] },
    'line-bot/persona-overlays/k1.md': 'You hum.',
    'line-bot/memories.json': {
      users: { [`${line.group('club').id}:name:Dr: Wu`]: { entries: [{ id: 'm4', text: 'Brings oars.' }] } },
    },
    'line-bot/jokes.json': { jokes: [{ text: 'A short joke', usage: 'any time' }, { text: 'long '.repeat(99) }] },
  })
  expect((await run(home, { dryRun: true })).about('A short joke').outcome).toBe('added')
  const { code, output } = await world.cli('import', '--from', home)
  expect(output).toMatch(/Failed\n +joke +long long/)
  expect(output).toContain('Nobody was made an owner')
  expect(output).toMatch(/memory\.reviewHour\n +↳ .*23/)
  expect(code).toBe(1)
  expect(await standingOf(world, gone.id)).toBe('none')
  const { accounts, texts, memory, proactive } = config()
  expect(accounts.line).toEqual(line.account())
  expect({ texts, memory, proactive }).toEqual({
    texts: { error: 'Mine.' },
    memory: { promptEntries: 7 },
    proactive: { perDay: 1 },
  })
  expect((await world.call('memory.list', {})).facts).toMatchObject([{ text: 'Brings oars.', memberName: 'Dr: Wu' }])
  expect((await turnIn(world, ann)).raw).toMatch(/You keep bees\.\\n\\nYou hum\./)
})

describe('the WeChat plugins', () => {
  test('dsh-clawbot: a plugin that still runs is warned of, and a lone user goes on where they were', async () => {
    const bot = wechat.addBot()
    const mei = wechat.user('mei', bot)
    const cwd = world.path('user', 'own')
    const [tea, bikes] = [await oldSession(world, cwd, 'about tea'), await oldSession(world, cwd, 'about bikes')]
    const sessions = [{ id: tea, provider: 'gone', model: 'big' }, { id: bikes }]
    const home = oldHome({
      ...clawLogin(bot, mei),
      'dsh-weixin/updates-buf.json': { buf: '', savedAt: Date.now() },
      'dsh-weixin/session-map.json': { [mei.id]: { active: 'stale', sessions } },
      ...patch(`- insert:\n  - id: weixin\n    config: { cwd: '${cwd}' }`),
      'profiles/old/package.json': { dsh: { profile: { bundles: ['dsh-clawbot'] } } },
    })
    const result = await run(home, { owners: [mei.id] })
    expect(result.warnings.join('\n')).toMatch(/still switched on in the profile "old"[\s\S]*polled[\s\S]*anybody/)
    expect(result.about(`${tea}: big`).outcome).toBe('left')
    expect((await turnIn(world, mei)).raw).toContain('about tea')
  })

  test("dsh-wechat-bot: a login with no id has its file's name, and settings may have Windows line ends", async () => {
    const bot = wechat.addBot()
    const login = { token: bot.token, baseUrl: wechat.url, userId: wechat.idOf('lan') }
    const home = oldHome({
      'data/dsh-wechat-bot/accounts/default.json': login,
      [`data/dsh-wechat-bot/accounts/${bot.id}.json`]: login,
      'settings.yaml': '\uFEFFwechat-bot:\r\n  emptyReply: Done.\r\n',
    })
    expect((await run(home)).about(bot.id)).toMatchObject({ kind: 'account', outcome: 'added' })
    expect(config().texts.empty).toBe('Done.')
  })

  test('dsh-chatnode-wechat: one login in two plugins is one account, and damage costs one entry', async () => {
    const bot = wechat.addBot()
    const ning = wechat.user('ning', bot)
    const reminder = { id: 'a', at: Date.now() + DAY, text: 'reminder a', peerId: ning.id }
    const row = [`allowFrom: [${ning.id}]`, 'sttApiKey: !!js process.exit(3)', 'approvalTimeoutSec: 120']
    const home = oldHome({
      ...clawLogin(bot, ning),
      '.credentials.yaml': `WEIXIN_BOT_TOKEN: stale-token\nWEIXIN_ACCOUNT_ID: ${bot.id}\nWEIXIN_BASE_URL: ${wechat.url}`,
      ...patch(['plugins:\n  dsh-chatnode-wechat:', ...row].join('\n    ')),
      'wechat-reminders.json': { reminders: [reminder, { id: 'damaged' }] },
      'wechat-morning.json':
        '{ // by hand\n"enabled": false, "time": "7:05", "lat": "1.5", "lon": 2.5, "place": "小镇", }',
    })
    const result = await run(home)
    expect(Object.values(config().accounts).filter(({ botId }) => botId === bot.id)).toMatchObject([
      { token: bot.token },
    ])
    expect(result.with('failed')).toMatchObject([{ what: expect.stringContaining('wechat-reminders.json[1]') }])
    expect(result.about('sttApiKey').note.en).toContain('never run')
    await run(home, { owners: [ning.id] })
    expect((await world.call('schedules.list')).schedules).toMatchObject([{ text: 'reminder a' }])
    expect(await world.call('weather.list')).toMatchObject([{ on: false, hour: 7, minute: 5, place: { name: '小镇' } }])

    model.when('wipe it', calls('bash', { command: 'rm -r build', description: 'Wipe' }), says('Not wiped.'))
    expect(await ning.ask('wipe it')).toContain('rm -r build')
    await world.advance(2 * MINUTE)
    expect(await ning.next()).toContain('denied')
  })
})

describe('deepseek-bot', () => {
  test('a watch runs only once it is approved, begins in silence, and keeps its rate limit', async () => {
    const [dana, eli] = [slack.user('dana'), slack.user('eli')]
    const watch = (id, command) => ({ id, command, channel: eli.channel, rateLimitMinutes: 20 })
    const agentHome = oldHome({
      'stock.txt': '12',
      'SOUL.md': '# Fern\r\nYou are calm.\r\n',
      'watches/all.json': { watches: [watch('stock', 'cat stock.txt'), watch('sly', 'echo \u202Eko')] },
    })
    const home = oldHome({
      '.credentials.yaml': `refs:\n  MY_BOT: ${slack.botToken}`,
      '.env': `MY_BOT=outranked\r\nexport SLACK_APP_TOKEN="${slack.appToken}"\r\n`,
      ...patch([
        { id: 'deepbot', config: { botTokenRef: 'MY_BOT', targetChannels: ['*'], allowedUsers: [dana.id, eli.id] } },
      ]),
      'slack-state/sessions.json': { sessions: { [`${eli.channel}:1.2`]: 'session-1' } },
    })
    expect((await run(home, { agentHome, owners: [eli.id], dryRun: true })).about('session-1').note.en).toContain(
      'whose chat',
    )
    const result = await run(home, { agentHome, owners: [dana.id, eli.id] })
    expect(result.about('sly').note.en).toContain('invisible')
    const { personas } = await world.call('personas.list')
    const fern = await world.call('personas.get', { id: personas.find(({ name }) => name === 'Fern').id })
    expect(fern.text).toBe('# Fern\nYou are calm.\n')
    const stored = async () => (await world.call('schedules.list')).schedules.find(({ kind }) => kind === 'command')
    const { id } = await stored()
    const pass = async (ms) => {
      await world.advance(ms)
      await eventually(async () => (await stored()).nextAt > world.clock.now(), 'the check')
      await world.settled()
    }
    expect(await dana.ask('/reminders')).toContain('Nothing is scheduled')
    expect(await eli.ask('/reminders')).toContain(`Watch #${id} · paused · every 5 min · cat stock.txt`)
    expect(await eli.ask(`/reminders resume ${id}`)).toMatch(/read-only.*cat stock\.txt/s)
    expect(await eli.ask('no')).toContain('paused')
    await eli.ask(`/reminders resume ${id}`)
    expect(await eli.ask('yes')).not.toContain('paused')
    await pass(0)
    expect(eli.unread).toEqual([])
    writeFileSync(join(agentHome, 'stock.txt'), '11')
    await pass(5 * MINUTE)
    expect(await eli.next()).toMatch(/- 12\s+\+ 11/)
    writeFileSync(join(agentHome, 'stock.txt'), '10')
    await pass(10 * MINUTE)
    expect(eli.unread).toEqual([])
    await pass(10 * MINUTE)
    expect(await eli.next()).toMatch(/- 11\s+\+ 10/)
  })

  test('is found in the usual places, and what one kept in the terminal goes to the terminal', async () => {
    oldHome(patch([{ id: 'deepbot', config: { platform: 'local' } }]), world.home)
    const watch = { id: 'disk', command: 'df' }
    oldHome({ 'USER.md': '- Keeps ferrets.', 'watches/disk.json': watch }, world.path('user', 'dsh-agent'))
    expect(await world.cli('import')).toMatchObject({ code: 0, output: expect.stringContaining('deepseek-bot') })
    await world.cli('-p', 'my pets?')
    expect((await model.asked('my pets?')).raw).toContain('Keeps ferrets')
    expect((await world.cli('-p', '/reminders')).output).toContain('paused · every 5 min · df')
  })

  test("with no list of users lets nobody in, and its notes go to the account's own owner", async () => {
    const agentHome = oldHome({ 'MEMORY.md': '- The gate sticks.' })
    const home = oldHome({
      '.env': `TELEGRAM_BOT_TOKEN=${world.telegram.bot.token}`,
      ...patch([{ id: 'deepbot', config: { platform: 'telegram', targetChannels: ['*'] } }]),
    })
    const first = await run(home, { agentHome })
    expect([first.warnings.join(), first.about('MEMORY.md').note.en]).toEqual([
      expect.stringContaining('anybody'),
      expect.stringContaining('people pair'),
    ])
    const pat = world.telegram.user('pat')
    await pat.ask('hello')
    expect(await standingOf(world, pat.id)).toBe('pending')
    await world.admin('decide', { id: pat.id, standing: 'owner' })
    await pat.next()
    expect((await run(home, { agentHome })).about('MEMORY.md').outcome).toBe('added')
    expect((await turnIn(world, pat)).raw).toContain('The gate sticks')
  })

  test.for(['telegram', 'discord'])(
    'on %s, an owner goes on in their session, and a group must be let in',
    async (id) => {
      const platform = world[id]
      const [kim, lee, team] = [platform.user('kim'), platform.user('lee'), platform.group('team')]
      const address = (chat) => chat.channel?.id ?? chat.id
      const agentHome = oldHome({})
      const session = await oldSession(world, agentHome, `kim on ${id} before`)
      const home = oldHome({
        '.env': `${id.toUpperCase()}_BOT_TOKEN=${platform.account().token}`,
        // Unquoted, as people type them.
        ...patch(
          `- id: deepbot\n  config:\n    platform: ${id}\n    targetChannels: [${team.id}]\n    allowedUsers: [${kim.id}, ${lee.id}]`,
        ),
        'slack-state/sessions.json': { sessions: { [`${address(kim)}:main`]: session } },
      })
      const result = await run(home, { agentHome, owners: [kim.id] })
      expect([result.with('failed'), result.about(session).outcome]).toEqual([[], 'added'])
      await world.account(id, 'receiving')
      expect(await Promise.all([kim, lee, team].map((chat) => standingOf(world, chat.id)))).toEqual([
        'owner',
        'member',
        'pending',
      ])
      expect((await turnIn(world, kim)).raw).toContain(`kim on ${id} before`)
      expect((await turnIn(world, lee)).tools).not.toContain('bash')
    },
  )
})

test('at a terminal it shows the plan, and asks who is an owner before it changes anything', async () => {
  const bot = wechat.addBot()
  const [ada, abe] = [wechat.user('ada', bot), wechat.user('abe', bot)]
  const home = oldHome({ ...clawLogin(bot, ada), 'dsh-weixin/session-map.json': { [abe.id]: 'session-9' } })
  for (const [code, ...last] of [
    [130, 'C-c'],
    [0, 'Right', 'Enter'],
    [0, 'Enter'],
  ]) {
    expect(await standingOf(world, ada.id)).toBeUndefined()
    using tmux = new Tmux(world, { width: 120, height: 70 })
    tmux.command(`import --from ${home}`)
    expect(await tmux.shows(/Who should be an owner[\s\S]*abe@/)).toContain(bot.id)
    tmux.press('Down', 'Space', 'Enter')
    await tmux.shows('Import now?')
    tmux.press(...last)
    await tmux.shows(`left with ${code}`)
  }
  expect([await standingOf(world, ada.id), await standingOf(world, abe.id)]).toEqual(['member', 'owner'])
})

describe('bad input', () => {
  test('a damaged file is named with its line, and not quoted', async () => {
    const home = oldHome({ 'dsh-weixin/credentials.json': '{\n"bot_token": hunter2hunter2}', ...patch('- id: [') })
    const { code, output } = await world.cli('import', '--from', home)
    expect(output).toMatch(/credentials\.json:2\n +↳ It is not valid JSON/)
    expect(output).toMatch(/cordis\.patch\.yml:1\n +↳ It is not valid YAML/)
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

  test('a working folder that is not here is left out', async () => {
    const bot = wechat.addBot()
    const row = { token: bot.token, accountId: bot.id, baseUrl: wechat.url, cwd: world.path('user', 'later') }
    const home = oldHome(patch([{ id: 'dsh-chatnode-wechat', config: row }]))
    expect((await run(home)).about('cwd →').note.en).toContain('no folder')
    oldHome({ 'notes.txt': '' }, row.cwd)
    expect((await run(home)).about('cwd →').outcome).toBe('added')
  })

  test('a home with nothing to import says so', async () => {
    expect(await world.cli('import', '--from', oldHome({}))).toMatchObject({
      code: 0,
      output: expect.stringContaining("No earlier plugin's data"),
    })
  })
})

test('a platform that refuses a second connection is warned of', async () => {
  const bot = wechat.addBot()
  wechat.pollFault = '403'
  const { warnings } = await run(oldHome(clawLogin(bot, wechat.user('una', bot))))
  wechat.pollFault = undefined
  expect(warnings.join('\n')).toMatch(/^wechat-\d+: /m)
})
