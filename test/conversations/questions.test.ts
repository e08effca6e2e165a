import { expect, test } from 'vitest'
import { calls, says } from '../simulators/model.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld()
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
