import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventually } from '../support/dsh.ts'
import { contentsOf, filesIn, onLoopback, savedConfig, standingOf } from '../support/importing.ts'
import { turnIn } from '../support/personas.ts'
import { EXPECTED, expectItems, SAMPLES, Sample } from '../support/predecessors.ts'
import { attempt, CHAT_TOOLS } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

/** What holds for every sample. It leaves the bot with the sample imported, and with no owner. */
function imported(plugin) {
  const platforms = EXPECTED[plugin].accounts.map(({ platform }) => platform)
  const world = sharedWorld({
    on: [],
    configure(config, world) {
      world.clock.offset = Date.parse(EXPECTED.about.now) - Date.now()
      onLoopback(config, world, platforms)
    },
  })
  const sample = new Sample(world, plugin)

  test('a dry run shows no secret, and changes nothing', async () => {
    const state = async () => [savedConfig(world), await sample.people(), await sample.personas(), await sample.facts()]
    const before = await state()
    sample.plan = await sample.import(['--dry-run'], join(SAMPLES, plugin))
    expect([sample.plan.code, sample.plan.items.find(({ kind }) => kind === 'account').outcome]).toEqual([0, 'added'])
    expect(sample.plan.with('failed')).toEqual([])
    expect(sample.plan.output).not.toMatch(/example-[\w-]*(token|secret|key)/)
    expect(await state()).toEqual(before)
  })

  test('people come over with no owner and no session among them, and no old file changes', async () => {
    await sample.lay()
    if (platforms[0] === 'wechat') await sample.phones[0].say('answered long ago')
    const before = contentsOf(sample.folder)
    sample.report = await sample.import()
    expect([sample.report.code, sample.report.with('failed')]).toEqual([0, []])
    expect(contentsOf(sample.folder)).toEqual(before)
    await world.account(platforms[0], 'receiving')
    expectItems(await sample.people(), sample.expected.people)
    expect(await sample.bindings()).toEqual([])
    expect((await sample.import()).with('added')).toEqual([])
  })

  const makeOwners = () => sample.import(['--owner', sample.expected.people.map(({ id }) => id).join()])
  /** `holds` has, for each thing that must be left out, whether it was. */
  const expectSkipped = (holds) =>
    expect(holds).toEqual(Object.fromEntries(sample.expected.skipped.map((what) => [what, true])))
  const expectNone = async (...fields) => {
    const own = (await sample.personas()).filter(({ id }) => !/^builtin-|^plain$/.test(id))
    const held = {
      personas: own,
      memories: await sample.facts(),
      reminders: sample.schedules(),
      bindings: await sample.bindings(),
    }
    for (const field of fields) expect([held[field], sample.expected[field]]).toEqual([[], []])
  }
  return { world, sample, makeOwners, expectSkipped, expectNone }
}

describe('dsh-line-bot', () => {
  const { world, sample, makeOwners, expectSkipped, expectNone } = imported('dsh-line-bot')
  const { bindings, personas } = EXPECTED['dsh-line-bot']
  const club = bindings.find(({ kind }) => kind === 'group').chat

  test('the login, personas, memories and settings are as expected', async () => {
    const { accounts, memories, settings } = sample.expected
    // The old token has days to live. Its place is taken by ones that the id and the secret get.
    const [{ token, tokenExpiresAt, ...login }] = accounts
    expectItems(sample.accounts(), [{ ...login, token: undefined }])
    expect([sample.report.about('line.accessToken').outcome, world.line.accessTokens.size]).toEqual(['left', 1])

    const held = await sample.personas()
    for (const { id, ...persona } of personas)
      expect(held).toContainEqual({ ...persona, id: id.startsWith('builtin-') ? id : expect.any(String) })
    for (const { chat, persona } of bindings)
      expect(await sample.personaOf(chat)).toBe(personas.find(({ id }) => id === persona).name)

    const facts = await sample.facts()
    expectItems(
      facts,
      memories.map((memory) => ({ expiresAt: null, ...memory })),
    )
    const { proactive, texts, tunnel, accounts: own } = savedConfig(world)
    expect({
      'nudge.enabled': proactive.enabled,
      'nudge.dailyCap': proactive.perDay,
      'nudge.quietStart': proactive.quietHours.split('-')[0],
      'nudge.quietEnd': proactive.quietHours.split('-')[1],
      'nudge.targetUserIds': proactive.targets,
      'group.replyChance': own.line.replyChance / 100,
      'line.welcomeText': texts.welcome,
      'tunnel.mode': { named: 'api' }[tunnel.mode],
      'cloudflare.hostname': tunnel.hostname,
      'cloudflare.apiToken': tunnel.apiToken,
    }).toEqual(settings)
    expectSkipped({
      'memory m_00000003: expired': sample.report.about('m_00000003').outcome === 'left',
      'imported.members notes: already in memories.json':
        facts.filter(({ personName }) => personName === '陳阿例').length === 1,
    })
    await expectNone('reminders')
    expect(sample.plan.candidates.map(({ id }) => id)).toEqual([sample.phones[0].id, sample.phones[1].id, club])
    expect(await standingOf(world, club)).toBe('pending')
  })

  test('a member has their persona, and neither the old session, its tools nor the memories of others', async () => {
    const { raw, tools } = await turnIn(world, sample.phones[1])
    expect(raw).toContain('你喜歡聊盆栽')
    expect(raw).not.toMatch(/said before|香菜|trailhead/)
    expect(tools.sort()).toEqual(CHAT_TOOLS)
    expect((await turnIn(world, sample.phones[0])).raw).toContain('不吃香菜')
  })

  test('a second run undoes nothing that was changed since', async () => {
    const [{ id }] = sample.phones
    const { facts } = await world.call('memory.list', { contact: { account: 'line', id } })
    await world.call('memory.delete', { ids: facts.map((fact) => fact.id) })
    await world.admin('decide', { id, standing: 'denied' })
    const before = savedConfig(world)
    expect((await sample.import()).with('added')).toEqual([])
    expect([savedConfig(world), await standingOf(world, id)]).toEqual([before, 'denied'])
    expect(await sample.facts()).toHaveLength(3)
  })

  test('owners go on in their old sessions, and a group, which has no shell, starts afresh', async () => {
    await makeOwners()
    const report = await sample.import(['--group', club])
    const [lin] = sample.phones
    expect([await standingOf(world, lin.id), await standingOf(world, club)]).toEqual(['owner', 'member'])
    const direct = sample.expected.bindings.filter(({ kind }) => kind === 'direct')
    expectItems(
      await sample.bindings(),
      direct.map(({ persona, ...binding }) => ({ ...binding, active: true })),
    )
    expect(report.about(`${club} session`).note).toContain('Only an owner')
    const { raw } = await turnIn(world, lin)
    expect(raw).toContain(`${lin.id} said before`)
    expect(raw).toContain('燈塔管理員')
    writeFileSync(join(direct[0].cwd, 'list.txt'), 'paddles')
    expect(await attempt(world, lin, 'read', { file_path: 'list.txt' })).toContain('paddles')
  })

  test('an owner who was demoted stays so, until they are named again', async () => {
    const [lin] = sample.phones
    await world.admin('decide', { id: lin.id, standing: 'member' })
    await sample.import()
    expect(await standingOf(world, lin.id)).toBe('member')
    expect((await turnIn(world, lin)).raw).not.toContain('said before')
    await sample.import(['--owner', lin.id])
    expect(await standingOf(world, lin.id)).toBe('owner')
  })
})

describe('dsh-clawbot', () => {
  const { world, sample, makeOwners, expectSkipped, expectNone } = imported('dsh-clawbot')

  test('the login and settings are as expected, and a stranger is no longer served', async () => {
    expectItems(sample.accounts(), sample.expected.accounts)
    const { replyMode, bubbleSize } = savedConfig(world).accounts.wechat
    expect({ replyMode, maxChunk: bubbleSize }).toEqual(sample.expected.settings)
    expectSkipped({
      'example-broken@im.wechat: no sessions list': !(await standingOf(world, 'example-broken@im.wechat')),
    })
    await expectNone('personas', 'memories', 'reminders')
    expect(sample.report.warnings.join()).toContain('anybody')
    expect(await sample.phones[1].ask('/list')).not.toMatch(/said before|闲聊|周报/)
    const stranger = world.wechat.user('passer-by')
    await stranger.say('hello')
    await world.reaches(stranger, 'refused')
  })

  test('those who shared a folder start in their own, and an owner can return to a session and its model', async () => {
    const [mei, bo] = sample.phones
    await turnIn(world, bo)
    await makeOwners()
    expectItems(
      await sample.bindings(),
      sample.expected.bindings.map((binding) => ({ ...binding, active: false })),
    )
    for (const chat of [mei, bo]) expect((await turnIn(world, chat)).raw).not.toMatch(/said before|long ago/)
    expect(new Set(sample.rows("SELECT cwd FROM sessions WHERE reach = 'host'").map(({ cwd }) => cwd)).size).toBe(3)
    await mei.ask('/use 周报')
    const { raw, body } = await turnIn(world, mei)
    expect([raw.includes('000000000012'), body.model]).toEqual([true, 'example-model'])
  })
})

describe('dsh-wechat-bot', () => {
  const { world, sample, makeOwners, expectSkipped, expectNone } = imported('dsh-wechat-bot')

  test('the login and settings are as expected, and a folder that is not here is left out', async () => {
    expectItems(sample.accounts(), sample.expected.accounts)
    const { texts, workspacesRoot } = savedConfig(world)
    // The server holds each poll open, so there is no pause between polls to set.
    const { pollMs, ...settings } = sample.expected.settings
    expect({ emptyReply: texts.empty, rootDir: workspacesRoot }).toEqual(settings)
    expect(sample.report.about('pollMs').outcome).toBe('left')
    expect(sample.plan.about('rootDir')).toMatchObject({
      outcome: 'left',
      note: 'There is no folder D:\\example.',
    })
    expectSkipped({
      'accounts/default.json: the same login twice': sample.accounts().length === 1,
      'example-idle@im.wechat: neither session nor workspace': !(await standingOf(world, 'example-idle@im.wechat')),
    })
    await expectNone('personas', 'memories', 'reminders')
  })

  test('a pin gives a member nothing, and bindings by id, title and folder work for owners', async () => {
    const [lan, tao] = sample.phones
    expect((await turnIn(world, tao)).raw).not.toContain('said before')
    expect(JSON.stringify(await world.call('sessions.list', { to: tao.id }))).not.toContain('000000000021')
    await makeOwners()
    expectItems(await sample.bindings(), sample.expected.bindings)
    for (const chat of sample.phones) expect((await turnIn(world, chat)).raw).toContain(`${chat.id} said before`)
    expect((await turnIn(world, lan)).body).toMatchObject({ model: 'example-model', reasoning_effort: 'high' })
  })
})

describe('dsh-chatnode-wechat', () => {
  const { world, sample, expectSkipped, expectNone } = imported('dsh-chatnode-wechat')

  test('the login, memories and settings are as expected', async () => {
    expectItems(sample.accounts(), sample.expected.accounts)
    expectItems(await sample.facts(), sample.expected.memories)
    const { agents, approvalSeconds, media } = savedConfig(world)
    expect({
      agentPreset: agents.preset,
      agentProvider: agents.provider,
      agentModel: agents.model,
      approvalTimeoutSec: approvalSeconds,
      ocrApiKey: media.ocr.key,
    }).toEqual(sample.expected.settings)
    expect(sample.plan.about('agentModel').note).toContain('no model provider "example-provider"')
    await world.settled()
    const { raw, body } = await world.model.asked('long ago')
    expect([raw.includes('2026-10-20) 喜欢被叫作阿宁'), body.model]).toEqual([true, 'example-model'])
    expectSkipped({
      "EXAMPLE_UNRELATED_KEY: not this plugin's": !JSON.stringify(savedConfig(world)).includes('unrelated'),
      'the memory under 已过期: retired': !raw.includes('旧例村'),
    })
    await expectNone('personas', 'bindings')
  })

  test('the reminders are set, and the overdue one is sent', async () => {
    const [ning] = sample.phones
    const [, text, due] = await eventually(() => /⏰ (.+)\s+\(Late: this was due (.+?) \(/.exec(ning.texts.join('\n')))
    const at = new Date(`${due.replace(/ \w+ /, 'T')}+08:00`).toISOString().replace('.000', '')
    const mornings = (await world.call('weather.list')).map(({ to, hour, minute, place, on }) => ({
      ...{ kind: 'morning', chat: to.split(':').at(-1), enabled: on },
      ...{ localTime: `0${hour}:${minute}`, place: place.name, lat: place.latitude, lon: place.longitude },
    }))
    const sent = { kind: 'once', chat: ning.id, at, text, overdue: true }
    expectItems([...sample.schedules(), sent, ...mornings], sample.expected.reminders)
  })
})

describe('deepseek-bot', () => {
  const { world, sample, expectSkipped } = imported('deepseek-bot')
  const [dana, eli] = EXPECTED['deepseek-bot'].people.map(({ id }) => id)

  test('the logins, persona and settings are as expected, and the rest waits for an owner', async () => {
    const { accounts, personas, settings } = sample.expected
    expectItems(sample.accounts(), accounts)
    expect(await sample.personas()).toContainEqual({
      ...personas[0],
      id: expect.any(String),
    })
    const { language, followThreads } = savedConfig(world).accounts.slack
    // Everybody in an approved channel may write, which the old list of users did not allow. So each is a request.
    const asking = (await world.admin('people')).filter(({ standing }) => standing === 'pending').map(({ id }) => id)
    expect({ language, replyMode: followThreads && 'thread', targetChannels: asking }).toEqual(settings)
    expectSkipped({
      'SLACK_BOT_TOKEN in .env: outranked by .credentials.yaml': !JSON.stringify(savedConfig(world)).includes(
        'shadowed',
      ),
    })
    for (const what of ['USER.md', 'greenhouse']) expect(sample.report.about(what).note).toContain('--owner')
  })

  test('the shared notes, the watches and their own thread go to the owner alone', async () => {
    const { memories, reminders, bindings } = sample.expected
    const report = await sample.import(['--owner', dana])
    const files = filesIn(world.path('parley', 'chats')).map((path) => ({
      file: /(memory\/)?[^/]+$/.exec(path)[0],
      text: readFileSync(path, 'utf8'),
    }))
    expectItems(
      files,
      memories.map(({ shared, ...file }) => file),
    )
    expect((await turnIn(world, world.slack.user(dana))).raw).toMatch(/metric units[\s\S]*south bed/)
    expect((await turnIn(world, world.slack.user(eli))).raw).not.toMatch(/metric units|south bed/)

    expectItems(
      sample.schedules(),
      reminders.map(({ id, author, ...watch }) => ({ ...watch, chat: dana })),
    )
    for (const { id, chat, author } of reminders)
      expect(report.about(`${id} (${chat})`).note.includes('The agent wrote it')).toBe(author === 'agent')

    const [inChannel, inDirect] = bindings
    expect(world.slack.user(dana).channel).toBe(inDirect.chat)
    expectItems(await sample.bindings(), [{ ...inDirect, chat: dana }])
    expect(report.about(inChannel.sessionId).note).toContain('Only an owner')
  })
})
