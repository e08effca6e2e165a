import { expect, test } from 'vitest'
import { gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['line'],
  configure: (config) => Object.assign(config, { agents: { maxIdle: 1, maxRunning: 1 } }),
})
const agents = async () => (await world.admin('status')).agents

test('the agent that has been idle longest is kept while its chat waits for a place', async () => {
  const [mei, slow, held] = [world.member('line'), world.member('line'), gate()]
  await mei.ask('hello')
  world.model.when('take the place', says('done', { after: held.opened }))
  await slow.say('take the place')
  await world.model.asked('take the place')
  await mei.say('more')
  await world.reaches(mei, 'queued')
  for (const owner of [world.owner('line'), world.owner('line')]) await owner.ask('hello')
  await eventually(async () => (await agents()) < 4, 'an agent to be released')
  await world.advance(1000)
  expect(await agents()).toBe(3)
  held.open()
  expect(await mei.next()).toBe('echo: more')
})
