// Writes a sample of stored data with the current build: `node test/support/stored.ts NAME`.
// A released sample is never made again. A new format gets a new name.
import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { calls, says } from '../simulators/model.ts'
import { root } from './dsh.ts'
import { png } from './files.ts'
import { withPacked } from './packed.ts'
import { attempt } from './tools.ts'
import { World } from './world.ts'

export const samples = join(root, 'test', 'fixtures', 'stored')
/** Stands for every simulator's address in a sample's config. */
export const NOWHERE = 'http://127.0.0.1:9'

/** Gives the simulators the accounts that a sample belongs to. */
export function useSampleAccounts({ wechat, line }) {
  wechat.bots.set('sample-token', Object.assign(wechat.bot, { id: 'sample@im.bot', token: 'sample-token' }))
  Object.assign(line, { channelId: '2000000000', channelSecret: '0'.repeat(32) })
}

export function tablesOf(file) {
  const ordinary =
    "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'"
  return file
    .prepare(ordinary)
    .all()
    .map(({ name }) => name)
}

function configure(config, world) {
  const { wechat, line } = world
  useSampleAccounts(world)
  config.accounts = {
    wechat: wechat.account({ members: [wechat.idOf('mei')] }),
    line: line.account({ owners: [line.idOf('olive')], groups: [line.group('family').id], replyChance: 0 }),
  }
}

async function live(world) {
  const { wechat, line, model } = world
  const [olive, ann, mei] = [line.user('olive'), line.user('ann'), wechat.user('mei')]
  await olive.ask('hello')
  await ann.ask('may I come in?')
  await olive.ask(/\/approve \d+/.exec(await olive.next())[0])
  await world.settled()
  while (ann.unread.length > 0) await ann.next()
  await ann.ask('/timezone new york')
  await ann.ask('/new garden')
  await attempt(world, ann, 'parley_memory', { text: 'Keeps bees' })
  await attempt(world, ann, 'parley_remind', { text: 'Water the fern', inMinutes: 600 })
  await world.call('personas.add', { name: 'Lamplighter', text: 'You light the lamps at dusk.' })
  await ann.ask('/persona Lamplighter')
  await world.call('jokes.add', { text: 'A sample joke', usage: 'Never' })
  await line.user('eve').ask('let me in too')
  await line.group('family').mention('ann', 'what is for dinner?')
  await line.group('family').next()
  await mei.sendFile({ kind: 'picture', bytes: png() })
  await world.reaches(mei, 'delivered')
  wechat.refusesSends = true
  model.when('held for later', calls('parley_memory', { text: '喜歡烏龍茶' }), says('This reply was held. 稍後見 👋'))
  await mei.say('held for later')
  await wechat.until(() => wechat.failedSends > 0)
  while ((await world.traces(mei)).at(-1).state !== 'held') await world.advance(1000)
  await world.dsh.end('SIGTERM')
}

function save(world, folder) {
  mkdirSync(folder, { recursive: true })
  using file = new DatabaseSync(world.path('parley', 'parley.db'))
  for (const table of tablesOf(file)) {
    for (const { name, type } of file.prepare(`PRAGMA table_info(${table})`).all()) {
      const rehome = `UPDATE ${table} SET "${name}" = replace("${name}", ?1, '/nonexistent/dsh') WHERE instr("${name}", ?1)`
      if (type === 'TEXT') file.prepare(rehome).run(world.home)
    }
    console.log(table, file.prepare(`SELECT count(*) AS rows FROM ${table}`).get().rows)
  }
  file.prepare('VACUUM INTO ?').run(join(folder, 'parley.db'))
  const config = JSON.stringify({ ...world.config, webhook: { ...world.config.webhook, port: 8080 } }, null, 2)
  writeFileSync(join(folder, 'config.json'), `${config.replace(/http:\/\/127\.0\.0\.1:\d+/g, NOWHERE)}\n`)
  const bytes = readFileSync(join(folder, 'parley.db'))
  for (const local of ['/tmp/', root, hostname()]) assert(!bytes.includes(local), `The sample holds ${local}`)
}

if (import.meta.main) {
  assert(process.argv[2], 'Give the sample a name.')
  await withPacked(async (packed) => {
    await using world = new World()
    await world.open(packed, { configure })
    await live(world)
    save(world, join(samples, process.argv[2]))
  })
}
