import { readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { Host02 } from '../support/host-0.2.ts'
import { seed } from '../support/seed.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const PATH = '/api/dsh-parley/rpc'
const envelope = (name, input = {}) =>
  JSON.stringify({ type: 'client-request', rpcId: 'r1', method: 'dsh-parley/rpc', payload: { name, input } })

describe("on dsh's web server", () => {
  const world = sharedWorld({
    configure(config, { line }) {
      config.accounts.spare = {
        platform: 'telegram',
        enabled: false,
        token: '1:hush-token',
        tokn: 'hush-misspelt',
        apiUrl: line.url,
        proxy: 'http://me:hush@proxy@127.0.0.1:9',
      }
      config.mcp = {
        web: {
          enabled: false,
          url: `${line.url}/s/hush-path/mcp?key=hush-query`,
          headers: { Authorization: 'hush-header' },
        },
        local: { enabled: false, command: 'server', args: ['hush-argument'], env: { KEY: 'hush-variable' } },
      }
      config.media = { vision: { url: line.url, key: 'hush-vision' }, ocr: { key: 'hush-ocr' } }
    },
  })
  const file = () => readFileSync(world.path('parley', 'config.json'), 'utf8')

  function post(body, headers = {}, method = 'POST') {
    return new Promise((resolve, reject) => {
      const options = { method, agent: false, headers: { 'content-type': 'application/json', ...headers } }
      request(world.dsh.url + PATH, options, async (response) =>
        resolve({ status: response.statusCode, body: await text(response) }),
      )
        .on('error', reject)
        .end(body)
    })
  }
  const reply = async (name, input?) => JSON.parse((await post(envelope(name, input))).body).result.value
  const save = async (...changes) =>
    (
      await reply('saveSettings', { changes: changes.map(([path, value]) => ({ path: path.split('.'), value })) })
    ).value.refusals.map(({ path, text }) => `${path.join('.')}: ${text.en}`)

  test.for([
    [{ host: 'other.example' }, 403],
    [{ host: '127.0.0.1.other.example' }, 403],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
    [{ 'content-type': 'text/plain' }, 403],
    [{}, 200],
  ])('a request with the headers %j gets %i', async ([headers, status]) => {
    expect((await post(envelope('status'), headers)).status).toBe(status)
  })

  test('what is not a call is refused, and so is whatever the panel does not use', async () => {
    expect((await post('{')).status).toBe(400)
    expect((await post(undefined, {}, 'GET')).status).toBe(405)
    const others = [
      ['constructor'],
      ['people'],
      ['call', { name: 'mcp.save', input: {} }],
      ['call', { name: 'media.send', input: {} }],
      ['call', { name: 'groups.import', input: { contact: 1, from: { path: world.path('parley', 'config.json') } } }],
    ]
    for (const [name, input] of others) expect((await reply(name, input)).problem.en).toContain('no such method')
  })

  test('no secret comes back', async () => {
    const answers = await Promise.all([
      reply('settings'),
      reply('status'),
      reply('log'),
      reply('call', { name: 'mcp.list' }),
      reply('call', { name: 'doctor.run' }),
    ])
    expect(answers.map(({ problem }) => problem)).toEqual(answers.map(() => undefined))
    const all = JSON.stringify(answers)
    for (const secret of ['hush', world.wechat.bot.token, world.line.channelSecret]) expect(all).not.toContain(secret)
    const { accounts, mcp } = answers[0].value.fields
    expect(accounts.fields.spare.fields.proxy.value).toBe('http://••••@127.0.0.1:9')
    expect(mcp.fields.web.fields.headers.fields.Authorization).toMatchObject({ kind: 'secret', value: true })
  })

  test('a secret does not follow its address, and cannot be swapped for a credential', async () => {
    const before = file()
    const elsewhere = world.wechat.url
    const again = (path) => [expect.stringMatching(`^${path}: .*enter it again`)]
    expect(await save(['accounts.spare.apiUrl', elsewhere])).toEqual(again('accounts.spare.token'))
    expect(await save(['accounts.spare.proxy', undefined])).toEqual(again('accounts.spare.token'))
    expect(await save(['mcp.web.url', elsewhere])).toEqual(again('mcp.web.headers.Authorization'))
    expect(await save(['mcp.local.args', ['other']])).toEqual(again('mcp.local.env.KEY'))
    expect(await save(['mcp.local.command', 'other'])).toEqual([
      ...again('mcp.local.args'),
      ...again('mcp.local.env.KEY'),
    ])
    expect(await save(['media.vision.url', elsewhere])).toEqual(again('media.vision.key'))
    expect(await save(['media.siliconFlowUrl', elsewhere])).toEqual(again('media.ocr.key'))
    expect(await save(['accounts.spare.proxy', 'http://••••@127.0.0.1:10'])).toEqual([
      expect.stringContaining('whole of it'),
    ])
    for (const change of [
      ['accounts.spare.token', { env: 'DEEPSEEK_API_KEY' }],
      ['accounts.spare.platform', 'discord'],
      ['accounts.spare', { platform: 'discord' }],
      ['balance.apiUrl', elsewhere],
      ['mcp.__proto__.command', 'x'],
    ])
      expect(await save(change)).toEqual([expect.stringContaining('cannot be changed here')])
    expect(file()).toBe(before)

    expect(await save(['mcp.web.url', elsewhere], ['mcp.web.headers.Authorization', 'hush-new'])).toEqual([])
    expect(JSON.parse(file()).mcp.web).toMatchObject({ url: elsewhere, headers: { Authorization: 'hush-new' } })
  })

  test('a save is all or nothing, and leaves a file that is halfway through an edit alone', async () => {
    const before = file()
    expect(await save(['logDays', 3], ['webhook.port', 70_000])).toEqual([
      expect.stringMatching(/^webhook.port: .*65535/),
    ])
    expect(file()).toBe(before)
    const broken = `${before} {`
    writeFileSync(world.path('parley', 'config.json'), broken)
    expect((await reply('saveSettings', { changes: [{ path: ['logDays'], value: 3 }] })).problem.en).toContain(
      'not valid JSON',
    )
    expect(file()).toBe(broken)
    writeFileSync(world.path('parley', 'config.json'), before)
  })

  test('the log is its last 400 lines, across days', async () => {
    const earlier = Array.from({ length: 500 }, (_, index) => `2020-01-01T00:00:00.000Z info line ${index}\n`)
    writeFileSync(world.path('parley', 'logs', '2020-01-01.log'), earlier.join(''))
    const { value: lines } = await reply('log')
    expect(lines).toHaveLength(400)
    expect(lines.join('\n')).toMatch(/info line 499\n.*info started/s)
  })

  test('10,000 chats come a page at a time, requests first', async () => {
    await seed(
      world,
      `
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
      INSERT INTO contacts (account_id, kind, remote_id, name, standing, decided_at)
      SELECT 1, 'person', 'crowd' || i, 'Person ' || i, iif(i = 9000, 'pending', 'member'), 0 FROM n;
      INSERT INTO chats (contact_id, account_id, kind, remote_id, thread, folder)
      SELECT id, 1, 'direct', remote_id, '', remote_id FROM contacts WHERE remote_id LIKE 'crowd%'`,
    )
    const { value: page } = await reply('contacts', { search: 'crowd', count: 15 })
    expect([page.total, page.entries.length, page.entries[0].name]).toEqual([10_000, 15, 'Person 9000'])
    expect((await reply('contacts', { search: 'person 9999', count: 15 })).value.total).toBe(1)
  })
})

test('on dsh 0.2 it is served behind the login, by no raw route, and also for a bot that cannot start', async () => {
  await using world = await openWorld({ boot: false, on: ['line'] })
  writeFileSync(world.path('parley', 'parley.db'), 'not a database')
  const host = new Host02(world.home)
  const registered = Promise.withResolvers()
  host.services.connection.fetch.register = (route) => {
    registered.resolve(route)
    return () => {}
  }
  const plugin = await import(
    pathToFileURL(world.path('profiles', 'web', 'node_modules', 'dsh-parley', 'lib', 'plugin.js')).href
  )
  plugin.apply(host.ctx, undefined)
  const route = await registered.promise
  const response = await route.fetch(
    new Request(`dsh-app://app${PATH}`, { method: 'POST', body: envelope('checkFiles') }),
  )
  await host.unload()
  expect(route).toMatchObject({ path: PATH, methods: ['POST'], requestBody: 'buffered' })
  expect(await response.json()).toMatchObject({
    type: 'server-response',
    rpcId: 'r1',
    result: {
      ok: true,
      value: { value: expect.arrayContaining([expect.objectContaining({ id: 'running', result: 'fail' })]) },
    },
  })
  expect(host.violations).toEqual([])
})
