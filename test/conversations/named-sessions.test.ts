import { describe, expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['line', 'wechat', 'telegram'],
  configure(config, { line }) {
    config.agents = { modelTimeoutSeconds: 100_000 }
    config.accounts.line.groups = [line.group('family').id]
    config.accounts.telegram.replyMode = 'full'
  },
})
const { model } = world
const last = () => model.requests.at(-1)
const modelUsed = () => last().body.model

async function configure(change, hasTakenEffect) {
  change(world.config)
  world.saveConfig()
  await expect.poll(hasTakenEffect, { timeout: 15_000, interval: 700 }).toBe(true)
}

describe('named sessions', () => {
  test('are made, listed, switched, addressed, renamed and removed', async () => {
    const mei = world.member('line')
    expect(await mei.ask('/list')).toContain('no session yet')
    expect(await mei.ask('/new work')).toContain('Started "work"')
    await mei.ask('WORK-TOPIC')
    expect(await mei.ask('／ｎｅｗ 工作')).toContain('Started "工作"')
    await mei.ask('OTHER-TOPIC')
    expect(last().raw).not.toContain('WORK-TOPIC')
    for (const text of ['/list', '/sessions', '列表。']) expect(await mei.ask(text)).toMatch(/^\/2 工作 .*←\n\/1 work/)
    expect(await mei.ask('#Work one line')).toBe('[work]\necho: one line')
    expect(last().raw).toContain('WORK-TOPIC')
    expect(await mei.ask('#工作 帮我写周报')).toBe('echo: 帮我写周报')
    expect(last().raw).toContain('OTHER-TOPIC')
    for (const text of ['/1', '／１', '/use 1', '/use WORK']) expect(await mei.ask(text)).toBe('Switched to "work".')
    expect(await mei.ask('/rename day job')).toContain('"day job"')
    expect(await mei.ask('/del 1')).toContain('"day job" is off the list')
    expect(await mei.ask('/1')).toContain('no such session')
    expect(await mei.ask('/2')).toBe('Switched to "工作".')
    expect(await mei.ask('/status')).toContain('Session: 工作')
    const [listed] = await world.call('sessions.list', { to: mei.id })
    expect(listed).toMatchObject({ account: 'line', active: last().session, sessions: [{ name: '工作', model: null }] })
  })

  test('bad input changes nothing, and other talk goes to the agent', async () => {
    const mei = world.member('line')
    await mei.ask('/new one')
    expect(await mei.ask('/new ONE')).toContain('already has that name')
    for (const text of ['/new 7', '/rename', `/rename ${'x'.repeat(41)}`])
      expect(await mei.ask(text)).toContain('A name needs')
    for (const text of ['/del', '/del 9', '/use nowhere']) expect(await mei.ask(text)).toContain('no such session')
    expect(await mei.ask('/tag maybe')).toContain('/tag on')
    for (const text of ['#nothing here', '#1 priority', '/2 of them', '切到 one'])
      expect(await mei.ask(text)).toBe(`echo: ${text}`)
    expect(await mei.ask('/new 帮我写一份周报')).toBe('echo: 帮我写一份周报')
    expect(await world.member('line').ask('/use one')).toContain('no such session')
  })

  test('run side by side, and say which is speaking', async () => {
    const mei = world.member('line')
    const held = gate()
    model.when('slow job', says('slow answer', { after: held.opened }))
    await mei.ask('/new slow')
    await mei.say('slow job')
    await model.asked('slow job')
    expect(await mei.ask('/del slow')).toContain('still working')
    await mei.ask('/new quick')
    expect(await mei.ask('meanwhile')).toBe('echo: meanwhile')
    held.open()
    expect(await mei.next()).toBe('[slow]\nslow answer')
    await mei.ask('/tag on')
    expect(await mei.ask('hi')).toBe('[quick]\necho: hi')
    await mei.ask('/tag off')
    expect(await mei.ask('#slow hi')).toBe('echo: hi')
  })

  test("in a group, a member does not see those at the owner's reach", async () => {
    const [family, owner] = [world.line.group('family'), world.owner('line')]
    await family.ask('/reach host', { from: owner.name })
    await family.ask('/new secret', { from: owner.name })
    expect(await family.ask('/list', { from: 'anna' })).toContain('no session yet')
    expect(await family.ask('/switch', { from: owner.name })).toContain('direct chat')
  })
})

describe('/link', () => {
  const codeFrom = async (chat) => /\/link \S+/.exec(await chat.ask('/link'))[0]

  test('shares sessions between chats of one reach, which take turns', async () => {
    const [here, there] = [world.member('line'), world.member('wechat')]
    await here.ask('SHARED-TOPIC')
    const code = await codeFrom(here)
    expect(await here.ask(code)).toContain('not linked yet')
    expect(await there.ask(code.toLowerCase())).toContain('Linked with')
    expect(await here.next()).toContain('Linked with')
    expect(await world.member('line').ask(code)).toContain('wrong, used or expired')
    const held = gate()
    model.when('first in line', says('first', { after: held.opened }))
    await here.say('first in line')
    await model.asked('first in line')
    await there.say('second in line')
    await world.reaches(there, 'queued')
    held.open()
    expect([await here.next(), await there.next()]).toEqual(['first', 'echo: second in line'])
    expect(last().raw).toContain('SHARED-TOPIC')
    await here.ask('/new trip')
    expect(await there.ask('/use trip')).toBe('Switched to "trip".')
  })

  test('shares no role, no reach and no session across reaches, and its code expires', async () => {
    const [owner, mei] = [world.owner('line'), world.member('wechat')]
    await owner.ask('HOST-TOPIC')
    const stale = await codeFrom(owner)
    await world.advance(11 * 60_000)
    expect(await mei.ask(stale)).toContain('expired')
    expect(await mei.ask(await codeFrom(owner))).toContain('Linked with')
    expect(await mei.ask('/list')).toContain('no session yet')
    expect(await mei.ask('/status')).toContain('You: member')
    await mei.ask('hello')
    expect(last().raw).not.toContain('HOST-TOPIC')
    expect(last().tools).not.toContain('bash')
  })
})

describe('the model', () => {
  test("is chosen per session, and dsh's default stays", async () => {
    const owner = world.owner('line')
    await owner.ask('hello')
    expect(await owner.ask('当前模型')).toMatch(/deepseek-v4-flash.*the default/)
    for (const text of ['模型', '换模型', '/model']) expect(await owner.ask(text)).toContain('2. deepseek-v4-pro')
    expect(await owner.ask('9')).toContain('not in the list')
    expect(await owner.ask('2')).toContain('uses deepseek-official/deepseek-v4-pro')
    await owner.ask('again')
    expect(modelUsed()).toBe('deepseek-v4-pro')
    expect(await owner.ask('当前模型')).toContain('chosen for this session')
    await owner.ask('/new')
    await owner.ask('fresh')
    expect(modelUsed()).toBe('deepseek-v4-flash')
    await owner.ask('/model 2')
    await owner.ask('again')
    expect(modelUsed()).toBe('deepseek-v4-pro')
    for (const text of ['/model 9', '/model gpt', '/model 1 wild'])
      expect(await owner.ask(text)).toContain('no such model')
    await owner.ask('/model default')
    await owner.ask('again')
    expect(modelUsed()).toBe('deepseek-v4-flash')
    expect((await world.call('models.list')).default.model).toBe('deepseek-v4-flash')
    await world.call('models.set', {
      session: last().session,
      choice: { provider: 'deepseek-official', model: 'deepseek-v4-pro' },
    })
    expect(await owner.ask('/status')).toContain('deepseek-v4-pro')
  })

  test('切换模型 goes on to the effort', async () => {
    const owner = world.owner('line')
    await owner.ask('切换模型')
    expect(await owner.ask('deepseek-v4-pro')).toContain('Which reasoning effort')
    expect(await owner.ask('max')).toContain('deepseek-v4-pro (max)')
    await owner.ask('think')
    expect(last().body).toMatchObject({ model: 'deepseek-v4-pro', reasoning_effort: 'max' })
  })

  test('a menu closes when its reader moves on, and expires', async () => {
    const owner = world.owner('line')
    await owner.ask('/model')
    expect(await owner.ask('never mind')).toBe('echo: never mind')
    expect(await owner.ask('2')).toBe('echo: 2')
    await owner.ask('/model')
    await world.advance(11 * 60_000)
    await world.settled()
    expect(await owner.ask('2')).toBe('echo: 2')
  })

  test('members switch only if that is allowed, and the bot may have a default of its own', async () => {
    const mei = world.member('line')
    expect(await mei.ask('/model 2')).toContain('has not allowed')
    await configure(
      (config) =>
        Object.assign(config, { membersChooseModel: true, agents: { ...config.agents, model: 'deepseek-v4-pro' } }),
      async () => (await mei.ask('/model 1')).includes('uses'),
    )
    await mei.ask('hello')
    expect(modelUsed()).toBe('deepseek-v4-flash')
    await world.member('line').ask('hello')
    expect(modelUsed()).toBe('deepseek-v4-pro')
  })
})

describe('while it works', () => {
  test('/steer joins the running turn, and is an ordinary message otherwise', async () => {
    const mei = world.member('line')
    const held = gate()
    model.when('paint it', calls('parley_read', {}, { after: held.opened }))
    await mei.say('paint it')
    await model.asked('paint it')
    expect(await mei.ask('/steer in blue')).toContain('Passed on')
    held.open()
    expect(await mei.next()).toBe('echo: in blue')
    expect(await mei.ask('/steer')).toContain('Write what to add')
    expect(await mei.ask('/steer in red')).toBe('echo: in red')
  })

  test('/stop closes the model connection, and drops words that were never read', async () => {
    const mei = world.member('line')
    model.when('for ever', says('never', { after: gate().opened }))
    await mei.say('for ever')
    const request = await model.asked('for ever')
    await mei.ask('/steer UNREAD')
    expect(await mei.ask('/stop')).toBe('Stopped.')
    await model.until(() => request.closedAt)
    await mei.ask('next')
    expect(last().raw).not.toContain('UNREAD')
  })

  test('a long turn sends a digest line, and ends at the turn timeout', async () => {
    const mei = world.member('wechat')
    model.when('long haul', calls('parley_read', {}), says('never', { after: gate().opened }))
    await mei.say('long haul')
    await model.asked('long haul', 2)
    await world.advance(5 * 60_000)
    expect(await mei.next()).toMatch(/Still working: 5 min, tool calls: 1 \(parley_read\)/)
    await world.advance(56 * 60_000)
    await expect.poll(() => mei.texts.at(-1), { timeout: 10_000 }).toContain('longer than a turn may')
  })

  test.for([
    ['line', 'Found it.'],
    ['telegram', 'Looking.\n\nFound it.'],
  ])('replyMode on %s', async ([channel, answer]) => {
    model.when(`search ${channel}`, calls('parley_read', {}, { text: 'Looking.' }), says('Found it.'))
    expect(await world.member(channel).ask(`search ${channel}`)).toBe(answer)
  })

  test.for(['owner', 'member'])("/compact shortens the %s's history", async (role) => {
    const mei = world[role]('line')
    expect(await mei.ask('/compact')).toContain('too little')
    model.when('BULK', says('noted'))
    for (let turn = 0; turn < 3; turn++) await mei.ask(`BULK ${'lorem ipsum '.repeat(1000)}`)
    const before = last().bytes
    model.when(/compaction|checkpoint/i, says('A summary.'))
    expect(await mei.ask('/compact')).toContain('replaced with a summary')
    await mei.ask('and now')
    expect(last().bytes).toBeLessThan(before - 20_000)
  })
})

test('with the agent off an account only receives, or answers from its template', async () => {
  const mei = world.member('line')
  const off = async () => (await mei.ask('/status')).includes('switched off')
  await configure(({ accounts }) => Object.assign(accounts.line, { agent: false }), off)
  const before = model.requests.length
  await mei.say('anybody?')
  expect((await world.reaches(mei, 'ignored')).reason).toBe('agent-off')
  await configure(
    ({ accounts }) => Object.assign(accounts.wechat, { agent: false, autoReply: '{from} said: {content}' }),
    async () => (await world.member('wechat').ask('/status')).includes('switched off'),
  )
  const lin = world.member('wechat')
  expect(await lin.ask('$& {from}')).toBe(`${lin.id} said: $& {from}`)
  expect(await lin.ask('/new plan a trip')).toContain('said: plan a trip')
  expect(model.requests).toHaveLength(before)
})
