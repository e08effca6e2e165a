import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { calls, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  configure: ({ accounts }, { line }) => Object.assign(accounts.line, { groups: [line.group('team').id] }),
})
const { model } = world
const report = ({ toolResult }) => says(`\`${toolResult.trim()}\``)
const options = [{ label: 'Tea' }, { label: 'Coffee', description: 'strong' }, { label: 'Water' }]
const escalation = {
  command: 'echo ran',
  description: 'Run',
  sandbox_permissions: 'danger-full-access',
  justification: 'It needs to.',
}

test('a question is a numbered list with quick replies, and a stale tap does nothing', async () => {
  const owner = world.owner('line')
  model.when('a drink', calls('ask_user_question', { questions: [{ id: 'q', question: 'Which?', options }] }), report)
  await owner.say('a drink')
  const menu = await owner.nextBubble()
  expect(menu.text).toBe('Which?\n\n1. Tea\n2. Coffee: strong\n3. Water\n\nReply with a number.')
  await owner.tap(menu.buttons[1])
  expect(JSON.parse(await owner.next())).toEqual({ answers: [{ id: 'q', selected: ['Coffee'] }] })
  await owner.tap(menu.buttons[0])
  expect(await owner.next()).toContain('no longer open')
  expect(world.line.pushes).toBe(0)
})

test('several choices and free text are typed', async () => {
  const owner = world.owner('wechat')
  const questions = [
    { id: 'a', question: 'Which?', options, multi_select: true },
    { id: 'b', question: 'When?' },
  ]
  model.when('two questions', calls('ask_user_question', { questions }), report)
  await owner.ask('two questions')
  expect(await owner.ask('１，3')).toBe('When?')
  expect(await owner.ask('at noon')).toBe(
    '`{"answers":[{"id":"a","selected":["Tea","Water"]},{"id":"b","selected":[],"custom":"at noon"}]}`',
  )
})

test('an approval shows the command, takes nothing else as consent, and a yes skips the queue', async () => {
  const owner = world.owner('line')
  model.when('leave the sandbox', calls('bash', escalation), report)
  expect(await owner.ask('leave the sandbox')).toMatch(/bash.*echo ran.*It needs to/s)
  expect(await owner.ask('wait, check first')).toMatch(/still waiting.*echo ran/s)
  expect(await owner.ask('允許')).toBe('ran')
})

test('an approval is denied by a no, and by ten minutes of silence', async () => {
  const [first, second] = [world.owner('wechat'), world.owner('wechat')]
  model.when('refused', calls('bash', escalation), report)
  model.when('ignored', calls('bash', escalation), report)
  await first.ask('refused')
  expect(await first.ask('/no')).toMatch(/rejected/)
  await second.ask('ignored')
  await world.advance(10 * 60_000)
  expect([await second.next(), await second.next()]).toEqual([
    expect.stringContaining('denied'),
    expect.stringMatching(/rejected/),
  ])
})

test("a member's agent can ask too, and plan mode is not offered to a chat", async () => {
  const mei = world.member('wechat')
  model.when('ask me', calls('ask_user_question', { questions: [{ id: 'q', question: 'Which?', options }] }), report)
  await mei.ask('ask me')
  expect(await mei.ask('water')).toContain('"selected":["Water"]')
  await world.owner('wechat').ask('hello')
  expect(model.requests.at(-1).tools).toContain('bash')
  expect(model.requests.at(-1).tools).not.toContain('exit_plan_mode')
})

test('a yes that is typed before the request has arrived is not consent', async () => {
  const owner = world.owner('wechat')
  model.when('unseen', calls('bash', escalation), report)
  const { failedSends } = world.wechat
  world.wechat.refusesSends = true
  owner.say('unseen')
  await eventually(() => world.wechat.failedSends > failedSends && world.logs().includes('failed (budget)'))
  owner.say('yes')
  await world.reaches(owner, 'queued')
  world.wechat.refusesSends = false
  await world.advance(130_000)
  expect(await owner.next()).toContain('echo ran')
  expect(model.about('unseen')).toHaveLength(1)
  await owner.ask('/stop')
})

test('an approval shows the working folder too, and no character can disguise the command', async () => {
  const owner = world.owner('line')
  model.when('elsewhere', calls('bash', { command: 'rm a\u202etxt', description: 'x', workdir: '/usr' }), report)
  expect(await owner.ask('elsewhere')).toContain('rm a\\u{202e}txt\n# workdir: "/usr"')
  await owner.ask('/no')
})

test("a subagent's rm is put to the chat", async () => {
  const owner = world.owner('line')
  model.when('CHILD-TASK', calls('bash', { command: 'touch a; rm a; echo gone', description: 'x' }), report)
  model.when(
    'delegate',
    calls('subagent', { description: 'x', prompt: 'CHILD-TASK', run_in_background: false }),
    report,
  )
  expect(await owner.ask('delegate')).toContain('rm a')
  expect(await owner.ask('yes')).toContain('gone')
})

test('in a group only the asker or an owner answers, and only an owner may approve leaving the sandbox', async () => {
  const team = world.line.group('team')
  await world.line.user('member95').ask('hello')
  await world.admin('setReach', { id: team.id, reach: 'host' })
  await world.admin('setReach', { id: world.line.idOf('member95'), reach: 'host' })
  model.when('tidy up', calls('bash', { command: 'rm -f x; echo tidied', description: 'x' }), report)
  await team.mention('member95', 'tidy up')
  const request = await team.nextBubble()
  await team.say('yes', { from: 'bystander' })
  await team.tap(request.buttons[0], 'bystander')
  expect(await team.next()).toContain('not yours to answer')
  expect(await team.ask('/yes', { from: 'member95' })).toBe('tidied')

  model.when('break out', calls('bash', escalation), report)
  await team.mention('member95', 'break out')
  const second = await team.nextBubble()
  expect(second.text).toContain('Only an owner')
  await team.tap(second.buttons[0], 'member95')
  expect(await team.next()).toContain('not yours to answer')
  expect(await team.ask('1', { from: 'owner95' })).toBe('ran')
})

test("from a member's direct chat, leaving the sandbox is put to an owner in theirs", async () => {
  const [owner, mei] = [world.owner('line'), world.member('line')]
  await owner.ask('hello')
  await world.admin('setReach', { id: mei.id, reach: 'host' })
  model.when('on my behalf', calls('bash', escalation), report)
  expect(await mei.ask('on my behalf')).toContain("owner's approval")
  expect(await owner.next()).toContain(`This is for ${mei.name}`)
  await owner.say('deny')
  expect(await mei.next()).toContain('rejected')
})

test('the web UI can settle a request of ours, and gets those that are not ours', async () => {
  const socket = new WebSocket(`${world.dsh.url.replace('http', 'ws')}/api/events.mux`)
  onTestFinished(() => socket.close())
  const frames = []
  socket.addEventListener('message', ({ data }) => frames.push(JSON.parse(data)))
  await once(socket, 'open')
  const allow = async (sessionId) => {
    const { rpcId, payload } = await eventually(() =>
      frames.find(({ payload }) => payload.type === 'approval/requested' && payload.sessionId === sessionId),
    )
    const body = JSON.stringify({
      type: 'client-response',
      rpcId,
      result: { ok: true, value: { sessionId, approvalId: payload.approvalId, outcome: 'allowed-once' } },
    })
    await fetch(`${world.dsh.url}/api/respond`, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    })
  }
  const owner = world.owner('line')
  model.when('at the desk', calls('bash', escalation), report)
  await owner.ask('at the desk')
  await allow(model.requests.at(-1).session)
  expect(await owner.next()).toBe('ran')
  expect(await owner.ask('yes')).toBe('echo: yes')

  const { sessionId } = await world.desk('session.create', {})
  model.when('not ours', (request) =>
    request.tools.length === 0 ? says('Title') : request.toolResult ? says('done') : calls('bash', escalation),
  )
  await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'not ours' }] })
  await allow(sessionId)
  await model.until(() => model.about('not ours').some(({ toolResult }) => toolResult?.includes('ran')))
})

test('a long command is read like any other, and a tangled one asks', async () => {
  const owner = world.owner('wechat')
  const run = (command) => calls('bash', { command, description: 'Run' })
  const padding = `: <<'END'\n${'some words\n'.repeat(500)}END\n`
  model.when('long and harmless', run(`${padding}echo ran`), report)
  model.when('tangled', run(`${'nice '.repeat(60)}true`), report)
  expect(await owner.ask('long and harmless')).toBe('`ran`')
  expect(await owner.ask('tangled')).toMatch(/bash.*nice nice/s)
  expect(await owner.ask('/no')).toMatch(/rejected/)
})
