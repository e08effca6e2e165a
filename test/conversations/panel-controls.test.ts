import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { CloudflareSimulator, cloudflared } from '../simulators/cloudflare.ts'
import { McpSimulator } from '../simulators/mcp.ts'
import { says } from '../simulators/model.ts'
import { Simulator } from '../simulators/server.ts'
import { sharedBrowser } from '../support/browser.ts'
import { eventually } from '../support/dsh.ts'
import { writeJson } from '../support/personas.ts'
import { attempt } from '../support/tools.ts'
import { sharedWorld } from '../support/worlds.ts'

class Wanjiqi extends Simulator {
  handle({ json }) {
    json([{ barrage: '這波是戰術性迷路' }])
  }
}

const services = [new CloudflareSimulator(), new McpSimulator(), new Wanjiqi()]
const [cloudflare, mcp, wanjiqi] = await Promise.all(services.map((service) => service.start()))
afterAll(() => Promise.all(services.map((service) => service.stop())))
const browser = sharedBrowser()
const world = sharedWorld({
  on: ['line'],
  configure(config, { line, home, env }) {
    cloudflare.program = cloudflared(join(home, 'runs'))
    // Not a cloudflared that this machine may have.
    env.PATH = '/nonexistent'
    config.tunnel = { apiUrl: cloudflare.url, releaseUrl: `${cloudflare.url}/release` }
    config.mcp = { notes: { url: `${mcp.url}/mcp`, headers: { authorization: `Bearer ${mcp.token}` } } }
    config.jokes = { wanjiqiUrl: wanjiqi.url }
    Object.assign(config.accounts.line, {
      owners: [line.idOf('Mei')],
      members: ['Kenji', 'Noor'].map((name) => line.idOf(name)),
    })
  },
})
const { line, telegram, slack, discord, model } = world
const [mei, kenji, noor] = ['Mei', 'Kenji', 'Noor'].map((name) => line.user(name))
const accounts = () => JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8')).accounts
const codeOn = (panel) => panel.root.locator('.pl-pairing code').innerText()

async function at(tab) {
  const { panel } = await browser.openPanel(world)
  await panel.tab(tab)
  return panel
}

async function requestFor(chat) {
  await chat.ask('hello')
  return model.requests.at(-1)
}

/** Waits for the control to show what the bot has stored. */
async function pick(select, label) {
  const [value] = await select.selectOption(label)
  await eventually(
    async () => (await select.inputValue()) === value && (await select.getAttribute('aria-busy')) === 'false',
  )
}

async function flip(toggle, to) {
  await toggle.click()
  await eventually(async () => (await toggle.isChecked()) === to)
}

async function paste(panel, tokens) {
  await panel.click('Continue')
  for (const [label, token] of Object.entries(tokens)) {
    await panel.root.getByLabel(label).fill(token)
    await panel.click('Continue')
  }
}

/** From the Overview to the first answer. Returns the new owner. */
async function connect(panel, name, simulator, tokens) {
  await panel.click('Add an account')
  await panel.root.locator('.pl-tiles').getByRole('button', { name }).click()
  await panel.open('Proxy and addresses')
  await panel.field('API address').fill(simulator.account().apiUrl)
  await panel.field('Who is it for?').selectOption('owner')
  await paste(panel, tokens)
  const code = await codeOn(panel)
  await world.account(name.toLowerCase(), 'receiving')
  const me = simulator.user('me')
  expect(await me.ask(code)).toMatch(/an owner/)
  expect(await me.ask('hello')).toBe('echo: hello')
  await panel.shows('You are all set')
  await panel.click('Finish')
  await panel.shows('Receiving', panel.row(name))
  return me
}

test('Slack is connected, kept from starting, and removed', async () => {
  const panel = await at('Overview')
  const me = await connect(panel, 'Slack', slack, { 'Bot token': slack.botToken, 'App-level token': slack.appToken })
  const row = await panel.open('Slack')
  await flip(panel.field('Start automatically', row), false)
  await world.account('slack', 'off')
  expect(accounts().slack.enabled).toBe(false)
  await flip(panel.field('Start automatically', row), true)
  await world.account('slack', 'receiving')
  expect(await me.ask('back?')).toBe('echo: back?')

  await panel.confirm('Remove', row)
  await row.waitFor({ state: 'detached' })
  expect(Object.keys(accounts())).toEqual(['line'])
  expect((await world.admin('status')).accounts).toMatchObject([{ name: 'line' }])
})

test('Discord is connected, stopped, and logged in again with a new token', async () => {
  const panel = await at('Overview')
  const me = await connect(panel, 'Discord', discord, { 'Bot token': discord.token })
  const row = await panel.open('Discord')
  await panel.click('Stop', row)
  await world.account('discord', 'off')
  const old = discord.token
  discord.token = discord.newToken()
  await panel.click('Log in again', row)
  await paste(panel, { 'Bot token': old })
  await panel.click('Try again')
  await paste(panel, { 'Bot token': discord.token })
  await panel.shows('Discord accepted the token')
  await world.account('discord', 'receiving')
  expect(accounts().discord).toMatchObject(discord.account())
  await panel.root.locator('.pl-good', { hasText: 'The bot is receiving' }).waitFor()
  // The answer from before says nothing about this login.
  expect(await panel.root.locator('.pl-checks').innerText()).toContain('Say hello')
  expect(await me.ask('again')).toBe('echo: again')
  expect(model.requests.at(-1).tools).toContain('bash')
  await panel.shows('You are all set')
})

test('Telegram is connected, and a reply that may have been lost is sent again', async () => {
  const panel = await at('Overview')
  const me = await connect(panel, 'Telegram', telegram, { 'Bot token': telegram.bot.token })
  telegram.outage = 'drop'
  await me.say('lost')
  await world.reaches(me, 'uncertain')
  telegram.outage = undefined
  await panel.tab('Activity')
  await panel.click('Send the reply again', await panel.open('Uncertain'))
  expect(await me.next()).toBe('echo: lost')
  await world.reaches(me, 'delivered')
})

test('invitations admit a member and an owner, and reach is changed', async () => {
  const panel = await at('People')
  const [ana, bo] = [line.user('Anabel'), line.user('Boris')]
  await panel.click('Invite a member')
  await ana.ask(await codeOn(panel))
  expect((await requestFor(ana)).tools).not.toContain('bash')
  await panel.click('Add an owner')
  await panel.shows('becomes an owner')
  await bo.ask(await codeOn(panel))
  expect((await requestFor(bo)).tools).toContain('bash')

  const row = await panel.open('Anabel')
  await panel.field('Reach', row).selectOption('This whole computer')
  await panel.shows('can run commands on this computer', row)
  await panel.click('Apply', row)
  await row.getByRole('button', { name: 'Apply' }).waitFor({ state: 'detached' })
  expect((await requestFor(ana)).tools).toContain('bash')
})

test('a chat gets a persona, a model and an MCP server, loses them, and starts afresh', async () => {
  await world.call('personas.add', { name: 'Captain', text: 'You are a ship captain.' })
  const before = await requestFor(kenji)
  const { models, default: usual } = await world.call('models.list')
  const other = models.find(({ provider, model }) => provider === usual.provider && model !== usual.model)
  const panel = await at('People')
  const row = await panel.open('Kenji')
  const grant = panel.field('May use the MCP server notes', row)
  await pick(panel.field('Persona', row), 'Captain')
  await pick(panel.field('Model', row), `${other.model} (${other.provider})`)
  await flip(grant, true)
  expect(await attempt(world, kenji, 'mcp__notes__greet', { who: 'Kenji' })).toBe('Hello Kenji, from http')
  expect(model.requests.at(-1)).toMatchObject({
    raw: expect.stringContaining('ship captain'),
    body: { model: other.model },
  })

  await pick(panel.field('Persona', row), 'Default')
  await pick(panel.field('Model', row), 'Default')
  await flip(grant, false)
  const after = await requestFor(kenji)
  expect([after.session, after.body.model]).toEqual([before.session, usual.model])
  expect(after.tools).not.toContain('mcp__notes__greet')

  await panel.confirm('Reset the session', row)
  await panel.shows('Begins with the next message', row)
  const fresh = await requestFor(kenji)
  expect(fresh.session).not.toBe(before.session)
  expect(fresh.raw).not.toContain('ship captain')

  // What the bot answers when the web UI holds one of the sessions open.
  const cleared = { removed: 1, archived: 1, kept: 0 }
  await panel.page.route('**/dsh-parley/rpc', (route) => {
    if (!route.request().postData().includes('"memory.clear"')) return route.continue()
    const { rpcId } = route.request().postDataJSON()
    return route.fulfill({ json: { type: 'server-response', rpcId, result: { ok: true, value: { value: cleared } } } })
  })
  await panel.confirm('Clear memory', row)
  await panel.shows('could not be deleted: 1')
})

test("an owner's chat is bound to a session from the web UI, and to a new one beside it", async () => {
  const path = world.path('user', 'report')
  mkdirSync(path)
  const { workspace } = await world.desk('workspace.create', { path })
  const { sessionId } = await world.desk('session.create', { workspaceId: workspace.workspaceId })
  await world.desk('session.rename', { sessionId, title: 'Weekly' })
  await world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'at my desk' }] })
  await model.asked('at my desk')
  await mei.ask('hello')
  const panel = await at('People')
  await panel.open('Bind to a session', await panel.open('Mei'))
  await pick(panel.field('An existing session'), `Weekly · ${path}`)
  await panel.click('Bind')
  await panel.shows('The chat is now in Weekly')
  expect((await requestFor(mei)).raw).toContain('at my desk')

  await panel.click('OK')
  await pick(panel.field('A new session in a workspace'), path)
  await panel.click('Begin there')
  await panel.shows('The chat is now in')
  const { raw } = await requestFor(mei)
  expect(raw).toContain(path)
  expect(raw).not.toContain('at my desk')
})

test('memories are pruned and reviewed, jokes are fetched, and the agent speaks first', async () => {
  for (const fact of [{ text: 'Has a cold', days: 0.0001 }, { text: 'Has an exam tomorrow' }, { text: 'Loves oolong' }])
    await attempt(world, noor, 'parley_memory', fact)
  await world.advance(10_000)
  model.when('Today is', ({ prompt }) => says(`[${/(\d+)\. .*exam/.exec(prompt)?.[1] ?? ''}]`))
  const panel = await at('Personality')
  await panel.open('Memories')
  await panel.click('Drop expired ones')
  await panel.shows(/^Dropped: 1/)
  await panel.click('Review now')
  await panel.shows('Reviewed: 1. Dropped: 1. Skipped: 0.')
  await panel.row('Has an exam').waitFor({ state: 'detached' })
  expect((await world.call('memory.list', {})).facts).toMatchObject([{ text: 'Loves oolong' }])

  writeJson(world.path('tieba-duty', 'style-lib.json'), { bar: { samples: [{ text: '這樓我先住下了', likes: 30 }] } })
  await panel.open('Jokes')
  for (const source of ['Tieba', 'wanjiqi']) {
    await panel.click(`Fetch: ${source}`)
    await panel.shows('Added: 1')
    await panel.click('OK')
  }
  await panel.shows('這樓我先住下了')
  await panel.shows('wanjiqi · Off', panel.row('這波是戰術性迷路'))

  await panel.tab('Schedules')
  model.when('You may speak first', says('How is the tea?'))
  await panel.click('Send one now', panel.row('Noor'))
  expect(await noor.next()).toBe('How is the tea?')
})

test('the webhook is tested and set, by its buttons and by the doctor', async () => {
  const [ours, elsewhere] = ['https://bot.example.com/webhook/line', 'https://elsewhere.example.net']
  // A poll that was open when the clock was moved will time out, which the doctor would rightly report.
  for (const on of [false, true]) await world.admin('switchAccount', { name: 'telegram', on })
  await world.account('telegram', 'receiving')
  const panel = await at('Overview')
  const row = panel.row('Webhook (line)')
  await panel.shows('Working', row)
  line.unreachableTests = 1
  await panel.click('Test it')
  await panel.shows('COULD_NOT_CONNECT', row)
  line.endpoint = elsewhere
  await panel.click('Set the webhook')
  await panel.shows('Working', row)
  expect(line.endpoint).toBe(ours)
  await panel.click('OK')
  await panel.click('Test it')
  await panel.shows('Done.')

  line.endpoint = elsewhere
  await panel.tab('Doctor')
  const report = panel.root.getByRole('button', { name: 'Copy the report' })
  await report.waitFor()
  await panel.shows('LINE is not set to deliver to it')
  expect(line.endpoint).toBe(elsewhere)
  await panel.click('Reconnect and fix')
  await eventually(() => line.endpoint === ours)
  await report.waitFor()
  expect(await panel.root.getByRole('alert').allInnerTexts()).toEqual([])
})

test.runIf(process.platform === 'linux')('a DNS record is replaced once that is confirmed', async () => {
  const panel = await at('Overview')
  await panel.confirm('Remove')
  cloudflare.records.push({ id: 'r1', name: 'chat.example.com', type: 'A', content: '192.0.2.1' })
  await panel.open('Tunnel on my own domain')
  await panel.field('Host name').fill('chat.example.com')
  await panel.root.getByLabel('Cloudflare token').fill(cloudflare.token)
  await panel.click('Create the tunnel')
  await panel.click('Replace')
  await panel.shows('Working', panel.row('chat.example.com/webhook/line'))
  expect(cloudflare.records).toMatchObject([{ type: 'CNAME', content: `${cloudflare.tunnels[0].id}.cfargotunnel.com` }])
  expect(line.endpoint).toBe('https://chat.example.com/webhook/line')
  await panel.confirm('Stop')
  await panel.shows('No public address')
  expect(await world.call('tunnel.status')).toMatchObject({ mode: 'off', state: 'off' })
})
