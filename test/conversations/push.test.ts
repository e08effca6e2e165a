import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { callService, installCompanion } from '../simulators/companion.ts'
import { calls, says } from '../simulators/model.ts'
import { eventually, freePort } from '../support/dsh.ts'
import { sharedWorld } from '../support/worlds.ts'

const TOKEN = 'push-token-for-tests'
const world = sharedWorld({
  async configure(config, world) {
    installCompanion(world)
    config.push = { token: TOKEN, port: await freePort() }
    config.accounts.line.groups = [world.line.group('family').id]
  },
})
const { model } = world
const service = (...call) => callService(world, ...call)

function post(body, { path = '/parley/send', token = TOKEN, port = world.config.push.port } = {}) {
  return fetch(`http://127.0.0.1:${port}${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })
}

/** Has the model call a tool in answer to `say`, and returns the tool's result. */
async function use(say, name, args = {}) {
  const cue = randomUUID()
  model.when(cue, calls(name, args), says('done'))
  await say(cue)
  return (await model.until(() => model.about(cue).find(({ body }) => body.messages.at(-1).role === 'tool'))).toolResult
}

test('"all" is every admitted person who has a chat, and nobody else', async () => {
  expect(await service('parley', 'sendAll', 'too early')).toEqual({ rejected: 'There is nobody to send to yet.' })
  const [owner, member, stranger] = [world.owner('wechat'), world.member('line'), world.stranger('line')]
  const family = world.line.group('family')
  // The stranger's request opens a chat with this owner.
  const asked = world.line.user('owner1')
  await Promise.all([owner.ask('hi'), member.ask('hi'), stranger.ask('hi')])
  await family.mention(member.name, 'hi')
  await world.settled()
  await asked.next()
  const result = await service('weixin', 'sendAll', 'to everyone')
  expect(result).toMatchObject({ sent: 3, held: 0, failed: 0 })
  expect(result.targets.sort()).toEqual([owner.id, member.id, asked.id].sort())
  for (const phone of [owner, member]) expect(phone.texts).toContain('to everyone')
  for (const phone of [stranger, family]) expect(phone.texts).not.toContain('to everyone')
  expect((await service('parley', 'push', stranger.id, 'x')).rejected).toContain('Nobody who may use the bot')
  expect(await service('parley', 'push', `line:${family.id}`, 'for the group')).toMatchObject({ targets: [family.id] })
})

test("a plugin's push arrives, the agent knows of it, and status and sessions have dsh-clawbot's shape", async () => {
  const member = world.member('wechat')
  await member.ask('hello there')
  expect(await service('weixin', 'push', member.id, 'Build 41 is green')).toMatchObject({
    sent: 1,
    targets: [member.id],
  })
  expect(await member.next()).toBe('Build 41 is green')
  await member.ask('which build?')
  const { prompt, session } = await model.asked('which build?')
  expect(prompt).toContain('Build 41 is green')
  expect((await service('parley', 'sessions'))[member.id]).toMatchObject({
    active: session,
    sessions: [{ id: session }],
  })
  expect(await service('parley', 'status')).toMatchObject({ connected: true, pid: world.dsh.child.pid })
  expect(await service('weixin', 'status')).toMatchObject({
    connected: true,
    lastError: null,
    login: { active: false },
    sessionMap: { [member.id]: { active: session } },
  })
})

test('the command says sent, held or failed, and what was held arrives once', async () => {
  const member = world.member('line')
  const piped = world.command('send', '--to', member.id)
  piped.child.stdin.end('from a pipe\n')
  expect(await piped.exited).toBe(0)
  expect(piped.output).toMatch(/ sent$/m)
  expect(await member.next()).toBe('from a pipe')

  world.line.invalidText = 'not this'
  const failed = await world.cli('send', '--to', member.id, '--json', 'not', 'this')
  expect(failed.code).toBe(1)
  expect(JSON.parse(failed.output)).toMatchObject({ sent: 0, failed: 1 })

  const away = world.member('wechat')
  const held = await world.cli('send', '--to', away.id, 'when you are back')
  expect(held).toMatchObject({ code: 4, output: expect.stringContaining('held') })
  expect(away.texts).toEqual([])
  await away.say('back')
  await world.settled()
  expect(away.texts.filter((text) => text.includes('when you are back'))).toHaveLength(1)

  expect(await world.cli('send', '--to', member.id)).toMatchObject({
    code: 1,
    output: expect.stringContaining('empty'),
  })
})

test('a long text is sent only once all of it is, and one caught in an outage is held', async () => {
  const member = world.member('line')
  expect(await world.call('push.send', { to: member.id, text: `${'word '.repeat(7000)}END` })).toMatchObject({
    sent: 1,
  })
  expect(member.texts.at(-1)).toMatch(/END$/)
  world.line.outage = '500'
  const pushing = world.call('push.send', { to: member.id, text: 'through the storm' })
  await world.line.until(() => world.line.failedSends > 1)
  await world.advance(21_000)
  expect(await pushing).toMatchObject({ sent: 0, held: 1, deliveries: [{ reason: 'outage' }] })
  world.line.outage = undefined
  await world.line.until(() => member.texts.includes('through the storm'))
})

test("a gateway's key is not taken to DeepSeek for a balance", async () => {
  expect(await world.call('balance.get', { refresh: true })).toMatchObject({ state: 'other-provider', isLow: false })
})

test('the route needs its token, explains bad input, and is not on the public listener', async () => {
  const member = world.member('line')
  const message = { to: member.id, text: 'by HTTP' }
  expect((await post(message, { token: 'wrong' })).status).toBe(401)
  expect((await post(message, { port: world.config.webhook.port })).status).toBe(404)
  for (const body of ['{', '[]', { text: 'no target' }, { to: member.id, text: ' ' }, { to: 'who', text: 'x' }]) {
    const response = await post(body)
    expect([response.status, await response.json()]).toEqual([400, { error: expect.any(String) }])
  }
  expect((await post('x'.repeat(2 ** 20 + 1))).status).toBe(413)
  expect(member.texts).toEqual([])
  for (const path of ['/parley/send', '/weixin/send/'])
    expect(await (await post(message, { path })).json()).toMatchObject({ sent: 1, failed: 0, targets: [member.id] })
  expect(member.texts).toEqual(['by HTTP', 'by HTTP'])

  world.config.push.token = undefined
  world.saveConfig()
  await eventually(
    () =>
      post('{').then(
        () => false,
        () => true,
      ),
    'the route to close',
  )
  expect(world.logs()).not.toContain(TOKEN)
})

test("an owner's agent and one at the desk can send and look, with small schemas", async () => {
  const [owner, member] = [world.owner('line'), world.member('line')]
  await member.ask('INBOX-WORDS')
  const { sessionId } = await world.desk('session.create', { cwd: world.path('user') })
  const atDesk = (text) => world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
  for (const say of [(text) => owner.ask(text), atDesk]) {
    expect(JSON.parse(await use(say, 'parley_push', { to: member.id, text: 'by tool' }))).toMatchObject({ sent: 1 })
    expect(await member.next()).toBe('by tool')
  }
  expect(await use(atDesk, 'parley_inbox', { count: 200 })).toMatch(new RegExp(`line:${member.id} .*INBOX-WORDS`))
  const ask = (text) => owner.ask(text)
  expect(await use(ask, 'parley_channels')).toMatch(new RegExp(`line: receiving.*line:${owner.id} owner`, 's'))
  expect(await use(ask, 'parley_push', { text: 'to whom?' })).toContain('at to')
  expect(member.unread).toEqual([])
  const ours = model.requests
    .at(-1)
    .body.tools.filter((tool) => /^parley_(send|channels|inbox)$/.test(tool.function.name))
  expect(ours).toHaveLength(3)
  expect(JSON.stringify(ours).length).toBeLessThan(1000)
})

test('the full agent of a group or a member, and its subagents, cannot use them', async () => {
  const [owner, member, family] = [world.owner('line'), world.member('line'), world.line.group('family')]
  await member.ask('first')
  expect(model.requests.at(-1).tools).not.toContain('parley_push')
  for (const { id } of [member, family]) await world.admin('setReach', { id, reach: 'host' })
  const refusal = "only in an owner's direct chat"
  expect(await use((text) => family.mention(owner.name, text), 'parley_inbox')).toContain(refusal)
  expect(await use((text) => member.ask(text), 'parley_push', { to: 'all', text: 'x' })).toContain(refusal)
  const delegate = (prompt) => {
    model.when('delegate it', calls('subagent', { description: 'look', prompt }), says('done'))
    return member.say('delegate it')
  }
  expect(await use(delegate, 'parley_channels')).toContain(refusal)
})
