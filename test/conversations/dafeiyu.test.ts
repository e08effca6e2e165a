import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { configure, turnIn, writeJson } from '../support/personas.ts'
import { sharedWorld } from '../support/worlds.ts'

const STORE = ['storages', 'dsh-persona-dafeiyu', 'personas.json']
const PATCH = ['profiles', 'web', 'cordis.patch.yml']
const lamp = { id: 'custom-1', name: '小燈', text: 'THEIR-LAMP', createdAt: 1, extra: true }

const world = sharedWorld({
  on: ['line'],
  configure(_config, home) {
    const name = new URL('../simulators/dafeiyu-plugin.ts', import.meta.url).href
    writeJson(home.path(...PATCH), [{ insert: [{ id: 'persona-dafeiyu', name }] }])
    const store = { current: 'dafeiyu', mode: 'global', disabled: ['tinglan'], unknown: 1, personas: [lamp] }
    writeJson(home.path(...STORE), store)
  },
})
const turn = (chat) => turnIn(world, chat)
const systemOf = ({ body }) => body.messages[0].content

async function standIn(body = {}) {
  const options = { method: 'POST', body: JSON.stringify(body) }
  return (await fetch(`${world.dsh.url}/api/dsh-persona-dafeiyu/test`, options)).json()
}

test('its mode is detected, and in session mode it steps aside for ours', async () => {
  expect(await world.call('personas.dafeiyu')).toEqual({ state: 'ready', mode: 'global', needsSessionMode: true })
  expect(systemOf(await turn(world.owner('line')))).toContain('THEIR-FISH')
  expect(await world.call('personas.useSessionMode')).toMatchObject({ mode: 'session', needsSessionMode: false })

  const owner = world.owner('line')
  expect((await turn(owner)).raw).not.toContain('THEIR-')
  await owner.ask('人設 阿茶')
  const request = await turn(owner)
  expect(request.prompt).toContain('你是阿茶')
  expect(request.raw).not.toContain('THEIR-')
})

test('its personas join the list, and each session has its own with the same system prompt', async () => {
  const [owner, ann] = [world.owner('line'), world.member('line')]
  expect(await ann.ask('人設')).toMatch(/5\. 大肥鱼 – dafeiyu\n6\. 阿茶 – dafeiyu\n7\. 小燈 – dafeiyu\n\n/)
  const before = await turn(owner)
  await owner.ask('人設 6')
  await ann.ask('人設 小燈')
  const after = await turn(owner)
  expect(after.prompt).toContain('THEIR-TEA')
  expect(systemOf(after)).toBe(systemOf(before))
  expect((await turn(ann)).prompt).toContain('THEIR-LAMP')
  expect((await standIn()).current).toBe('dafeiyu')

  await expect(world.call('personas.edit', { id: 'dafeiyu:acha', text: 'x' })).rejects.toThrow('make a copy')
  const copy = await world.call('personas.copy', { id: 'dafeiyu:acha' })
  expect(await world.call('personas.get', copy)).toMatchObject({ source: 'custom', text: 'THEIR-TEA' })
  await world.call('personas.delete', copy)
})

test('a chat keeps its persona while the plugin fails, and the plugin speaks itself where it gives no text', async () => {
  const owner = world.owner('line')
  await owner.ask('人設 小燈')
  await turn(owner)
  await standIn({ fault: 'failing' })
  expect((await turn(owner)).prompt).not.toContain('persona')
  expect(await owner.ask('人設')).toContain('Current persona: 小燈')
  expect((await world.call('personas.list')).dafeiyu.state).toBe('failing')

  await standIn({ fault: 'no-text' })
  const other = world.owner('line')
  await other.ask('人設 小燈')
  expect(systemOf(await turn(other))).toContain('THEIR-LAMP')
  await standIn()
})

test('a Tieba sync edits its store after a backup and reloads it, and overlays its built-in personas', async () => {
  const owner = world.owner('line')
  await owner.ask('人設 小燈')
  await turn(owner)
  writeJson(world.path('tieba-duty', 'persona.json'), { version: 1, voice: { samples: ['好耶'] } })
  await configure(world, { tieba: { persona: 'dafeiyu:custom-1' } })
  const stored = () => readFileSync(world.path(...STORE), 'utf8')
  const before = stored()
  const { backup, reloaded } = await world.call('tieba.sync')
  expect([readFileSync(backup, 'utf8'), reloaded]).toEqual([before, true])
  expect(JSON.parse(stored())).toEqual({
    ...JSON.parse(before),
    personas: [{ ...lamp, text: expect.stringMatching(/^THEIR-LAMP\n\n## 貼吧學來的口氣\n.*\n- 「好耶」$/) }],
  })
  const request = await turn(owner)
  expect(request.prompt).toContain('好耶')
  expect(systemOf(request)).not.toContain('THEIR-')

  const edited = stored()
  await configure(world, { tieba: { persona: 'dafeiyu:acha' } })
  expect(await world.call('tieba.sync')).toMatchObject({ outcome: 'synced', reloaded: false })
  await owner.ask('人設 6')
  expect((await turn(owner)).prompt).toMatch(/THEIR-TEA[\s\S]*好耶/)
  expect(stored()).toBe(edited)
})

test('once it is removed, our own characters stand in for their namesakes', async () => {
  const [ann, bert] = [world.member('line'), world.member('line')]
  await ann.ask('人設 6')
  await bert.ask('人設 小燈')
  await world.settled()
  await world.dsh.end('SIGTERM')
  writeJson(world.path(...PATCH), [])
  await world.boot()
  expect((await turn(ann)).prompt).toContain('你是阿茶')
  expect((await turn(bert)).prompt).not.toContain('persona')
})
