import { pathToFileURL } from 'node:url'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { eventually } from '../support/dsh.ts'
import { Host02 } from '../support/host-0.2.ts'
import { openWorld } from '../support/worlds.ts'

let world
let host
let plugin

async function load() {
  plugin.apply(host.ctx, undefined)
  await world.account('line', 'receiving')
}

beforeEach(async () => {
  world = await openWorld({ boot: false })
  host = new Host02(world.home)
  plugin = await import(
    pathToFileURL(world.path('profiles', 'web', 'node_modules', 'dsh-parley', 'lib', 'plugin.js')).href
  )
  await load()
})

afterEach(async () => {
  await host.unload()
  await world[Symbol.asyncDispose]()
  expect(host.violations).toEqual([])
})

test('it has named exports only, answers, and reports its probes', async () => {
  expect(Object.keys(plugin).sort()).toEqual(['apply', 'inject', 'name'])
  expect(await world.owner('line').ask('hello')).toBe('echo: hello')
  expect(host.provided.parley.status().probes).toMatchObject({
    modelSelection: 'agent.model',
    sessionEvents: 'absent',
    questions: 'user-questions/request',
  })
})

test("where dsh's compaction cannot be loaded alone, a member gets the preset and is still confined", async () => {
  await world.member('line').ask('hello')
  const [agent] = host.live.values()
  expect([agent.ctx.mounted, agent.filter, agent.sections[0].complete]).toEqual([['standard'], { allow: [] }, true])
  const child = { session: { id: 'child', header: { origin: 'subagent', parentSession: agent.session.id } } }
  for (const caller of [agent, child])
    expect(host.guards[0]({ agent: caller, name: 'plugin_manager' })).toContain('not available')
  expect(host.guards[0]({ agent: { session: { id: 'theirs', header: {} } }, name: 'bash' })).toBeUndefined()
})

test('text streams from the new feed, and that of an abandoned attempt is dropped', async () => {
  const mei = world.member('wechat')
  host.script = async ({ stream, abandon, answer }) => {
    stream('Void.\n\nText')
    abandon()
    stream('Ahead.\n\nThe re')
    await world.wechat.until(() => mei.texts.length > 0)
    answer('Ahead.\n\nThe rest.')
  }
  expect([await mei.ask('go'), await mei.next()]).toEqual(['Ahead.', 'The rest.'])
})

test('a resumed session is moved to the current model', async () => {
  const owner = world.owner('line')
  host.script = async ({ answer, model }) => answer(model.model)
  await owner.ask('first')
  await host.unload()
  host.selection = { provider: 'deepseek-account', model: 'deepseek-pro' }
  await load()
  expect(await owner.ask('second')).toBe('deepseek-pro')
})

test.for(['AGENT_CLOSED', 'AGENT_INPUT_CLOSED'])('a closing agent (%s) is opened again', async (code) => {
  const mei = world.member('line')
  await mei.ask('first')
  host.closesWith = code
  expect(await mei.ask('second')).toBe('echo: second')
  expect(host.logs.size).toBe(1)
})

test('a session that another process owns is not replaced, and an archived one is explained', async () => {
  const mei = world.member('line')
  await mei.ask('first')
  const [id] = host.logs.keys()
  await host.unload()
  await load()
  host.ownedElsewhere.add(id)
  expect(await mei.ask('second')).toContain('Something went wrong')
  host.ownedElsewhere.clear()
  expect([await mei.ask('/retry'), host.logs.size]).toEqual(['echo: second', 1])
  host.archived.add(id)
  expect(await mei.ask('third')).toContain('archived')
  await mei.ask('/new')
  expect(await mei.ask('/retry')).toBe('echo: third')
})

test('questions come through the waterfall, and recovery reads a log with flat tool results', async () => {
  const owner = world.owner('line')
  let answers
  host.script = async ({ agent, tool }) => {
    const questions = [{ id: 'q', question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] }]
    answers = await host.waterfall('user-questions/request', agent, { agent, questions }, () => 'the web UI')
    tool('bash', { command: 'touch x' })()
    await new Promise(() => {})
  }
  await owner.ask('go')
  await owner.say('2')
  expect(await eventually(() => answers)).toEqual({ answers: [{ id: 'q', selected: ['B'] }] })
  await host.unload()
  await load()
  expect(await owner.next()).toContain('cut off')
})

test("a session's own model and its permission preset are set in 0.2's way", async () => {
  host.services.llm = {
    listProviders: () => [{ id: 'keyless' }, { id: 'deepseek-account' }],
    listModels: async (id) => (id === 'keyless' ? Promise.reject(new Error('no key')) : [{ id: 'deepseek-pro' }]),
    resolveModelInfo: async () => ({}),
  }
  host.services.permissionPresets.names = ['read-only', 'workspace-write']
  host.script = async ({ answer, model }) => answer(model.model)
  const owner = world.owner('line')
  expect(await owner.ask('hello')).toBe('deepseek-flash')
  await owner.ask('/model 1')
  expect(await owner.ask('hello')).toBe('deepseek-pro')
  expect(await owner.ask('/perm')).toContain('is workspace-write')
})
