import { expect, test } from 'vitest'
import { gate, says } from '../simulators/model.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['wechat', 'telegram'],
  configure: ({ accounts }) => {
    accounts.wechat.bubbleGapMs = 0
  },
})
const { model } = world
let asked = 0

/** What a chat is shown of a response that stalls after `start`, and what it has been shown in the end. */
async function stalled(start, rest, mei = world.member('wechat')) {
  const [held, prompt, before] = [gate(), `question ${++asked}.`, mei.texts.length]
  model.when(prompt, says([start, held.opened, rest]))
  mei.say(prompt)
  await model.asked(prompt)
  // Another chat's whole turn gives the first piece the time to arrive, and then any send the time to leave.
  await world.member('telegram').ask('/status')
  for (let round = 0; round < 4; round++) {
    await world.advance(2000)
    await world.member('telegram').ask('/status')
  }
  const early = mei.texts.slice(before)
  held.open()
  await world.settled()
  return [early, mei.texts.slice(before)]
}

test('once a model has marked only the end of its reasoning, none goes ahead, even after a restart', async () => {
  model.when('quick', says('Hm.</think>Yes.'))
  expect(await world.member('wechat').ask('quick')).toBe('Yes.')
  await world.restart()
  expect(await stalled('Let me see.\n\nPrivate', '.</think>Answer.')).toEqual([[], ['Answer.']])
})

test('its first words still go ahead, as soon as the mark has come', async () => {
  expect(await stalled('Private.\n\n</think>One.\n\nTw', 'o.')).toEqual([['One.'], ['One.', 'Two.']])
})

test('when it stops doing so, no answer is lost, and it is trusted again', async () => {
  expect(await stalled('One.\n\nTw', 'o.')).toEqual([[], ['One.\n\nTwo.']])
  for (const text of ['second', 'third']) await world.member('wechat').ask(text)
  expect(await stalled('One.\n\nTw', 'o.')).toEqual([['One.'], ['One.', 'Two.']])
})

test("another provider's model shows no reasoning even in its first response", async () => {
  const endpoint = [`endpoint.url=${model.url}/v1`, 'endpoint.model=local-7b'].flatMap((pair) => ['--set', pair])
  expect((await world.cli('setup', '--yes', ...endpoint)).code).toBe(0)
  expect(await stalled('Let me see.\n\nPrivate', '.</think>Answer.')).toEqual([[], ['Answer.']])
  expect(model.requests.at(-1).body.model).toBe('local-7b')
})

test("a bound session is judged by the model that it keeps, and not by the bot's", async () => {
  const { workspace } = await world.desk('workspace.create', { path: world.path('user') })
  const { sessionId } = await world.desk('session.create', { workspaceId: workspace.workspaceId })
  await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'at the desk' }] })
  await model.asked('at the desk')
  const values = { provider: 'deepseek-official', model: 'deepseek-v4-pro' }
  const changes = Object.entries(values).map(([key, value]) => ({ path: ['agents', key], value }))
  expect(await world.admin('saveSettings', { changes })).toEqual({ refusals: [] })
  const owner = world.owner('wechat')
  await owner.ask('/status')
  const [{ chat }] = await world.call('sessions.list', { to: owner.id })
  await world.call('sessions.bind', { chat, session: sessionId })
  await world.settled()
  expect(await stalled('Let me see.\n\nPrivate', '.</think>Answer.', owner)).toEqual([[], ['Answer.']])
  expect(model.requests.at(-1).body.model).toBe('local-7b')
})
