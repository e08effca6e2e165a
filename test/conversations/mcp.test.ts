import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { McpSimulator } from '../simulators/mcp.ts'
import { calls, gate, says } from '../simulators/model.ts'
import { eventually, root } from '../support/dsh.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const remote = await new McpSimulator().start()
const program = { command: process.execPath, args: [join(root, 'test', 'simulators', 'mcp.ts')] }
const http = { url: `${remote.url}/mcp`, headers: { authorization: `Bearer ${remote.token}` } }
const world = sharedWorld({
  on: ['line'],
  configure(config, world) {
    world.env.MY_NOTES = 'NOTES-SECRET'
    config.accounts.line.groups = [world.line.idOf('team', 'C')]
    config.mcp = { notes: { ...program, env: { NOTES_KEY: { env: 'MY_NOTES' } } }, web: http }
  },
})
afterAll(() => remote.stop())

const reached = (name, state) =>
  eventually(async () => (await world.call('mcp.list')).find((view) => view.name === name && view.state === state))
const greet = (chat, server) => attempt(world, chat, `mcp__${server}__greet`, { who: 'Mei' })
const offered = () => world.model.requests.at(-1).tools.filter((name) => name.startsWith('mcp__'))
const identityIn = (greeting) => JSON.parse(greeting.replace('Hello Mei, from ', ''))

test('an owner uses servers of both kinds, and no secret shows', async () => {
  expect(await reached('notes', 'connected')).toMatchObject({
    transport: 'stdio',
    tools: ['greet'],
    secrets: ['NOTES_KEY'],
  })
  await reached('web', 'connected')
  const owner = world.owner('line')
  expect(identityIn(await greet(owner, 'notes'))).toMatchObject({ keyLength: 12, seesModelKey: false })
  expect(await greet(owner, 'web')).toBe('Hello Mei, from http')
  expect(await owner.ask('/mcp')).toContain('notes: connected, 1 tool')
  expect(JSON.stringify(await world.call('mcp.list')) + world.logs()).not.toMatch(/NOTES-SECRET|MCP-HTTP-TOKEN/)
})

test('a member is not offered them, cannot call them and cannot grant them', async () => {
  const mei = world.member('line')
  const before = remote.calls
  expect(await greet(mei, 'web')).toMatch(/^Error/)
  expect(offered()).toEqual([])
  expect(await mei.ask('/mcp grant web')).toContain('Only an owner')
  expect(remote.calls).toBe(before)
})

test('a grant is for one server in one chat, and ends at once when it is taken back', async () => {
  const team = world.line.group('team')
  const use = async (word, server, options = {}) => {
    world.model.when(word, calls(`mcp__${server}__greet`, { who: 'team' }, options), says('done'))
    await team.mention('anna', word)
    await team.next()
    return world.model.about(word).at(-1).toolResult
  }
  expect(await team.ask('/mcp', { from: 'owner90' })).not.toMatch(/notes|web/)
  expect(await team.ask('/mcp grant web', { from: 'owner90' })).toContain('can now use web')
  expect(await use('first use', 'web')).toBe('Hello team, from http')
  expect(offered()).toEqual(['mcp__web__greet'])
  expect(await use('other server', 'notes')).toMatch(/^Error/)
  expect(await greet(world.member('line'), 'web')).toMatch(/^Error/)

  await world.call('mcp.reconnect', { name: 'web' })
  const { contacts } = await reached('web', 'connected')
  expect(await use('after reconnecting', 'web')).toBe('Hello team, from http')

  const [before, held] = [remote.calls, gate()]
  const late = use('late use', 'web', { after: held.opened })
  await world.model.asked('late use')
  await world.call('mcp.grant', { name: 'web', contact: contacts[0], granted: false })
  held.open()
  expect(await late).toContain('not available')
  await use('last use', 'web')
  expect([offered(), remote.calls]).toEqual([[], before])
})

test('a server that fails says why and is tried again, and wrong settings are refused', async () => {
  const save = (name, settings) => world.call('mcp.save', { name, settings })
  await expect(save('web__greet', http)).rejects.toThrow("A server's name")
  await expect(save('both', { ...http, ...program })).rejects.toThrow('either')
  await save('absent', { command: world.path('no-such-program') })
  expect((await reached('absent', 'failed')).problem.en).toContain('ENOENT')
  await save('absent', { env: { KEY: { env: 'NEVER_SET' } } })
  await eventually(async () => (await reached('absent', 'failed')).problem.en.startsWith('NEVER_SET is not set'))
  await save('later', { ...http, headers: { authorization: 'Bearer LATER-TOKEN' } })
  await reached('later', 'failed')
  remote.token = 'LATER-TOKEN'
  await world.advance(20_000)
  expect((await reached('later', 'connected')).tools).toEqual(['greet'])
})

test('removing a server ends its process, its tools and its grants', async () => {
  const owner = world.owner('line')
  const { pid } = identityIn(await greet(owner, 'notes'))
  await world.line.group('team').ask('/mcp grant notes', { from: 'owner90' })
  expect((await reached('notes', 'connected')).contacts).toHaveLength(1)
  await world.call('mcp.remove', { name: 'notes' })
  await expect
    .poll(
      () =>
        Promise.resolve()
          .then(() => process.kill(pid, 0))
          .catch(() => false),
      { timeout: 20_000 },
    )
    .toBe(false)
  expect(await greet(owner, 'notes')).toMatch(/^Error/)
  await world.call('mcp.save', { name: 'notes', settings: program })
  expect((await reached('notes', 'connected')).contacts).toEqual([])
})
