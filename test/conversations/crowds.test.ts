import { cpSync } from 'node:fs'
import { expect, test } from 'vitest'
import { gate, says } from '../simulators/model.ts'
import { installStuckDisk } from '../simulators/stuck-disk.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({ on: ['wechat'], configure: (_config, world) => installStuckDisk(world, 'teal') })
const { model } = world

test('a crowd all reach the model before any of them is answered, and one who stops meanwhile does not', async () => {
  const held = gate()
  model.when('crowd', says('here', { after: held.opened }))
  const crowd = Array.from({ length: 30 }, () => world.member('wechat'))
  const last = world.member('wechat')
  for (const person of crowd) person.say('crowd')
  last.say('never mind')
  await last.ask('/stop')
  await model.asked('crowd', 30)
  held.open()
  expect(await Promise.all(crowd.map((person) => person.next()))).toEqual(crowd.map(() => 'here'))
  await world.settled()
  expect(model.requests.filter(({ raw }) => raw.includes('never mind'))).toEqual([])
})

test('the agent is told, once, of an answer that was delivered but that a crash kept out of its history', async () => {
  const [mei, ken] = [world.member('wechat'), world.member('wechat')]
  await ken.ask('hello')
  const held = gate()
  model.when('pick a colour', says('I pick teal', { after: held.opened }))
  mei.say('pick a colour')
  await model.asked('pick a colour')
  cpSync(world.path('sessions'), world.path('before'), { recursive: true })
  held.open()
  expect(await mei.next()).toBe('I pick teal')
  await world.settled()
  await world.dsh.end()
  cpSync(world.path('before'), world.path('sessions'), { recursive: true })
  await world.boot()

  await mei.ask('which one')
  const { prompt, body } = model.requests.at(-1)
  expect(body.messages.filter(({ role }) => role === 'assistant')).toEqual([])
  expect(prompt).toContain('I pick teal')
  for (const person of [mei, ken]) {
    await person.ask('thanks')
    expect(model.requests.at(-1).prompt).not.toContain('erased')
  }
})
