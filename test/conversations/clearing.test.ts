// What "clear memory" must find outside the bot's own database and folders.
import { createHash } from 'node:crypto'
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { png } from '../support/files.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['wechat', 'slack', 'discord'],
  configure({ accounts }, world) {
    for (const name of ['slack', 'discord']) accounts[name].groups = [world[name].group('team').id]
    mkdirSync(world.path('user', 'project'))
    accounts.wechat.workingFolder = world.path('user', 'project')
  },
})
const { model } = world
const clear = ({ id }, account = 'wechat') => world.call('memory.clear', { contact: { account, id }, confirm: true })
const filesWith = (text) =>
  globSync(world.path('{parley,storages}', '**', '*'), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${parentPath}/${name}`)
    .filter((path) => readFileSync(path).includes(text))

describe("dsh's copy of a picture", () => {
  beforeAll(() =>
    world.probe('settings', [
      'llm-deepseek',
      { models: [{ id: 'deepseek-v4-flash', inputModalities: ['text', 'image'] }] },
    ]),
  )
  const isKept = (bytes) =>
    globSync(world.path('attachments', '**', createHash('sha256').update(bytes).digest('hex'))).length > 0

  async function shownBy(bytes) {
    const mei = world.member('wechat')
    mei.sendFile({ kind: 'picture', bytes })
    await mei.next()
    return mei
  }

  async function showAtDesk(bytes) {
    const { sessionId } = await world.desk('session.create', { cwd: world.path('user') })
    const content = [
      { type: 'text', text: sessionId },
      { type: 'image', mediaType: 'image/png', data: bytes.toString('base64') },
    ]
    await world.desk('session.prompt', { sessionId, mode: 'queue', content })
    await model.asked(sessionId)
  }

  test('goes with the last chat that sent it', async () => {
    const bytes = png()
    const [mei, ken] = [await shownBy(bytes), await shownBy(bytes)]
    await clear(mei)
    expect(await ken.ask('still there?')).toBe('echo: still there?')
    expect(isKept(bytes)).toBe(true)
    await clear(ken)
    expect(isKept(bytes)).toBe(false)
  })

  test('stays if the web UI had it first, was given it later, or forked the session', async () => {
    const [first, later, forked] = [png(), png(), png()]
    await showAtDesk(first)
    const chats = [await shownBy(first), await shownBy(later), await shownBy(forked)]
    await world.desk('session.fork', { sessionId: model.requests.at(-1).session })
    await showAtDesk(later)
    for (const chat of chats) expect(await clear(chat)).toMatchObject({ removed: 1 })
    expect([first, later, forked].map(isKept)).toEqual([true, true, true])
  })
})

test("a session's title leaves dsh's list, and a long tool result its temporary folder", async () => {
  const owner = world.owner('wechat')
  await owner.ask('/new capybaras')
  const file_path = world.path('user', 'project', 'long.txt')
  writeFileSync(file_path, `${'capybara '.repeat(200)}\n`.repeat(200))
  const result = await attempt(world, owner, 'grep', { pattern: 'capybara', path: file_path })
  const [spill] = /\/\S*\/session-[\da-f]{12}\//.exec(result)
  await eventually(() => filesWith('capybaras').some((path) => path.includes('storages')), "dsh's list to be written")
  expect(existsSync(spill)).toBe(true)
  await clear(owner)
  expect([filesWith('capybara'), existsSync(spill), existsSync(file_path)]).toEqual([[], false, true])
})

test('the log of a session that was damaged and replaced goes too', async () => {
  const mei = world.member('wechat')
  await mei.ask('the old days')
  const [log] = globSync(world.path('sessions', '**', model.requests.at(-1).session, '*'))
  await world.dsh.end('SIGTERM')
  writeFileSync(log, 'not a log')
  await world.boot()
  await mei.ask('still there?')
  await mei.next()
  const [{ sessions }] = await world.call('sessions.list', { to: mei.id })
  expect([sessions.length, existsSync(log)]).toEqual([1, true])
  expect(await clear(mei)).toMatchObject({ removed: 2 })
  expect(existsSync(dirname(log))).toBe(false)
})

test('a reply that no terminal has shown yet is never shown', async () => {
  const held = gate()
  model.when('in my own time', says('About narwhals.', { after: held.opened }))
  const asking = world.command('-p', 'in my own time')
  asking.child.stdin.end()
  await model.asked('in my own time')
  await asking.end('SIGKILL')
  held.open()
  await world.settled()
  expect(filesWith('narwhals')).not.toEqual([])
  await clear({ id: 'local' }, 'terminal')
  expect(filesWith('narwhals')).toEqual([])
  expect(await world.cli('-p', 'anything?')).toEqual({ code: 0, output: 'echo: anything?\n' })
})

test.for(['slack', 'discord'])("%s's own history does not bring earlier talk back", async (name) => {
  const team = world[name].group('team')
  await team.say('the key is under the gnome', { from: 'ann' })
  await team.mention('ken', `before, on ${name}`)
  expect((await model.asked(`before, on ${name}`)).prompt).toContain('gnome')
  await world.settled()
  await world.advance(1000)
  await clear(team, name)
  await world.advance(1000)
  await team.say('lunch is at noon', { from: 'ann' })
  await team.mention('ken', `after, on ${name}`)
  const { raw } = await model.asked(`after, on ${name}`)
  expect(raw).toContain('lunch is at noon')
  expect(raw).not.toMatch(/gnome|before, on/)
})
