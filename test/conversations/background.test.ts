// Work that goes on after a turn, when whoever asked for it loses the right to it, or dsh stops.
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { attempt, hasBwrap } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['line'],
  configure(config, { line }) {
    config.accounts.line.groups = [line.group('crew').id]
  },
})
const { model, line } = world
const FINISHED = /background job .*finished/is
const demote = ({ id }) => world.admin('setReach', { id, reach: 'chat' })
let jobs = 0

/** A job that runs until its flag is raised. */
function job() {
  const flag = `${world.home}-go-${++jobs}`
  const command = `until test -e ${flag}; do sleep 0.05; done`
  const args = { command, description: 'Wait', run_in_background: true }
  const isRunning = () =>
    globSync('/proc/[0-9]*/cmdline').some((path) => {
      try {
        return readFileSync(path, 'utf8').includes(command)
      } catch {
        return false
      }
    })
  return {
    args,
    isRunning,
    started: () => eventually(isRunning, 'the job to start'),
    ended: () => eventually(() => !isRunning(), 'the job to end'),
    finish: () => writeFileSync(flag, ''),
  }
}
const onLinux = test.runIf(process.platform === 'linux')

onLinux('a job ends with the reach that started it, and no turn follows', async () => {
  const [owner, waiting] = [world.owner('line'), job()]
  await attempt(world, owner, 'bash', waiting.args)
  await waiting.started()
  const from = model.requests.length
  await demote(owner)
  await waiting.ended()
  expect(await owner.ask('hello')).toBe('echo: hello')
  expect(model.requests.length - from).toBe(1)
})

test.runIf(hasBwrap)('a process that a command detaches ends with that command', async () => {
  const [owner, waiting] = [world.owner('line'), job()]
  const command = `setsid nohup sh -c 'touch up; ${waiting.args.command}' >/dev/null 2>&1 &
    until test -e up; do sleep 0.05; done; echo detached`
  expect(await attempt(world, owner, 'bash', { command, description: 'Detach' })).toContain('detached')
  await waiting.ended()
})

onLinux("in a group, only that person's work ends: a subagent, with its own job", async () => {
  const crew = line.group('crew')
  await world.admin('setReach', { id: crew.id, reach: 'host' })
  const voice = (from) => ({ ask: (text) => crew.mention(from, text).then(() => crew.next()) })
  const [mei, boss, hers, his, held] = [world.member('line'), world.owner('line'), job(), job(), gate()]
  await mei.ask('hello')
  await world.admin('setReach', { id: mei.id, reach: 'host' })
  model.when(/^CHILD-TASK/, calls('bash', hers.args), says('late', { after: held.opened }))
  await attempt(world, voice(mei.name), 'subagent', { description: 'Look', prompt: 'CHILD-TASK' })
  const { session } = model.about('attempt').at(-1)
  await attempt(world, voice(boss.name), 'bash', his.args)
  expect(model.about('attempt').at(-1).session).toBe(session)
  await Promise.all([hers.started(), his.started()])
  const child = await eventually(() => model.about('CHILD-TASK').find(({ toolResult }) => toolResult))
  const from = model.requests.length
  await demote(mei)
  await Promise.all([hers.ended(), model.until(() => child.closedAt, "the subagent's request to close")])
  expect(his.isRunning()).toBe(true)
  model.when(FINISHED, says('His is done.'))
  his.finish()
  expect(await crew.next()).toBe('His is done.')
  expect(model.requests.length - from).toBe(1)
})

onLinux('a follow-up turn that is under way stops, and so does the job that it began', async () => {
  const [owner, first, second, held] = [world.owner('line'), job(), job(), gate()]
  await attempt(world, owner, 'bash', first.args)
  const from = model.requests.length
  model.when(FINISHED, calls('bash', second.args), says('late', { after: held.opened }))
  first.finish()
  await second.started()
  const request = await model.until(() => model.requests[from + 1], 'the second step')
  await demote(owner)
  await Promise.all([second.ended(), model.until(() => request.closedAt, 'the request to close')])
  expect(await owner.ask('hello')).toBe('echo: hello')
})

onLinux("in a bound session, the desk's own job goes on", async () => {
  const [owner, desks, chats] = [world.owner('line'), job(), job()]
  const { sessionId } = await world.desk('session.create', { cwd: world.path('user') })
  await world.desk('session.rename', { sessionId, title: 'shared' })
  model.when('at the desk', calls('bash', desks.args), says('Started.'))
  await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'at the desk' }] })
  await owner.ask('/status')
  await desks.started()
  for (const text of ['/switch shared', '1', 'no']) await owner.ask(text)
  await attempt(world, owner, 'bash', chats.args)
  expect(model.requests.at(-1).session).toBe(sessionId)
  await chats.started()
  await demote(owner)
  await chats.ended()
  model.when(FINISHED, says('For the desk.'))
  desks.finish()
  await eventually(() => model.requests.at(-1).prompt.match(FINISHED), "the desk's follow-up")
  await world.settled()
  expect(owner.unread).toEqual([])
})

const roundEnded = (session) =>
  eventually(async () => {
    const { items } = await world.desk('session.list', {})
    return !items.find(({ sessionId }) => sessionId === session).running
  }, 'the round to end')

test("a goal's rounds stop too", async () => {
  const [owner, held] = [world.owner('line'), gate()]
  model.when('GOAL-TEXT', calls('glob', { pattern: 'x' }, { after: held.opened }))
  await attempt(world, owner, 'create_goal', { objective: 'GOAL-TEXT' })
  const { session } = await model.asked('GOAL-TEXT')
  await demote(owner)
  held.open()
  await roundEnded(session)
  expect(model.about('GOAL-TEXT')).toHaveLength(1)
})

test('so do those of a group that is taken off the config', async () => {
  const [crew, boss, held] = [line.group('crew'), world.owner('line'), gate()]
  await world.admin('setReach', { id: crew.id, reach: 'host' })
  model.when('CREW-GOAL', calls('glob', { pattern: 'x' }, { after: held.opened }))
  const voice = { ask: (text) => crew.mention(boss.name, text).then(() => crew.next()) }
  await attempt(world, voice, 'create_goal', { objective: 'CREW-GOAL' })
  const { session } = await model.asked('CREW-GOAL')
  world.config.accounts.line.groups = []
  world.saveConfig()
  await eventually(async () => (await world.admin('people')).find(({ id }) => id === crew.id).standing === 'none')
  await world.account('line', 'receiving')
  held.open()
  await roundEnded(session)
  expect(model.about('CREW-GOAL')).toHaveLength(1)
  expect(crew.unread).toEqual([])
})

onLinux.each(['SIGKILL', 'SIGTERM'])(
  'after %s, only the chats that were waiting for work are told, once',
  async (signal) => {
    const [waiter, parent, served, demoted] = Array.from({ length: 4 }, () => world.owner('line'))
    const [running, done, revoked, held] = [job(), job(), job(), gate()]
    await attempt(world, served, 'bash', done.args)
    model.when(FINISHED, says('Done.'))
    done.finish()
    expect(await served.next()).toBe('Done.')
    await attempt(world, demoted, 'bash', revoked.args)
    await demote(demoted)
    await world.admin('setReach', { id: demoted.id, reach: 'host' })
    await attempt(world, waiter, 'bash', running.args)
    model.when(`SLOW-${signal}`, says('late', { after: held.opened }))
    await attempt(world, parent, 'subagent', { description: 'Look', prompt: `SLOW-${signal}` })
    await Promise.all([running.started(), world.settled()])

    await world.restart(signal)
    for (const chat of [waiter, parent]) expect(await chat.next()).toMatch(/^A restart cut off work/)
    running.finish()
    await world.settled()
    await world.restart(signal)
    await world.settled()
    expect([waiter, parent, served, demoted].flatMap(({ unread }) => unread)).toEqual([])
  },
)
