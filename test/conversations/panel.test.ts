import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Rolldown } from 'tsdown'
import { afterAll, describe, expect, test } from 'vitest'
import { CloudflareSimulator, cloudflared } from '../simulators/cloudflare.ts'
import { McpSimulator } from '../simulators/mcp.ts'
import { fails, says } from '../simulators/model.ts'
import { openSettings, Panel, sharedBrowser } from '../support/browser.ts'
import { eventually, root } from '../support/dsh.ts'
import { png } from '../support/files.ts'
import { writeJson } from '../support/personas.ts'
import { seed } from '../support/seed.ts'
import { sharedWorld } from '../support/worlds.ts'

const DAY = 24 * 3600_000
const MARKUP = '<img src=x onerror=alert(1)>'

const cloudflare = await new CloudflareSimulator().start()
const mcp = await new McpSimulator().start()
afterAll(() => Promise.all([cloudflare.stop(), mcp.stop()]))
const browser = sharedBrowser()
const world = sharedWorld({
  configure(config, { line, wechat, home, env }) {
    cloudflare.program = cloudflared(join(home, 'runs'))
    // Not a cloudflared that this machine may have.
    env.PATH = '/nonexistent'
    config.tunnel = { apiUrl: cloudflare.url, releaseUrl: `${cloudflare.url}/release` }
    config.memes = { folder: `${home}-memes` }
    mkdirSync(config.memes.folder)
    for (const name of ['happy_cat', 'shrug']) writeFileSync(join(config.memes.folder, `${name}.png`), png())
    Object.assign(config.accounts.line, {
      owners: [line.idOf('Mei')],
      members: [line.idOf('Kenji')],
      groups: [line.idOf('Garden club', 'C')],
    })
    Object.assign(config.accounts.wechat, { owners: [], members: [wechat.idOf('lin')], bubbleGapMs: 0 })
  },
})
const { line, wechat, model } = world
const [mei, kenji, club] = [line.user('Mei'), line.user('Kenji'), line.group('Garden club')]
const file = () => readFileSync(world.path('parley', 'config.json'), 'utf8')
const saved = () => JSON.parse(file().replace(/^\/\/.*/, ''))

async function at(tab, options?) {
  const opened = await browser.openPanel(world, options)
  await opened.panel.tab(tab)
  return opened
}

async function hold(text) {
  const lin = wechat.user('lin')
  model.when(text, says(`late: ${text}`))
  wechat.refusesSends = true
  const refusals = () => world.logs().split('failed (budget)').length
  const before = refusals()
  lin.say(text)
  for (const [index, wait] of [20_000, 120_000].entries()) {
    await eventually(() => refusals() > before + index)
    await world.advance(wait)
  }
  await world.reaches(lin, 'held')
  return lin
}

test('a stranger is shown as text, explained, and let in', async () => {
  const stranger = line.user(MARKUP)
  await stranger.ask('hello?')
  const { panel } = await at('Activity')
  await panel.shows('has not been let in', panel.row(MARKUP))
  await panel.tab('Overview')
  await panel.click('Review')
  await panel.click('Approve', panel.row(MARKUP))
  await panel.shows('Member', panel.row(MARKUP))
  expect(await stranger.ask('hello')).toBe('echo: hello')
  expect(await panel.root.locator('img').count()).toBe(0)

  const row = await panel.open(MARKUP)
  await panel.field('Reach', row).waitFor()
  await panel.field('Role', row).selectOption('Owner')
  await panel.shows('can run commands on this computer', row)
  await panel.click('Cancel', row)
  expect(await panel.field('Role', row).inputValue()).toBe('member')
  await panel.field('Role', row).selectOption('Blocked')
  await panel.click('Apply', row)
  await eventually(
    async () => (await world.admin('people')).find(({ id }) => id === stranger.id).standing === 'blocked',
  )
})

test('held replies are retried or discarded, and an account is stopped and started', async () => {
  const lin = await hold('first')
  const { panel } = await at('Activity')
  await panel.confirm('Discard')
  await panel.shows('It was discarded here')
  await hold('second')
  wechat.refusesSends = false
  await panel.click('Try again')
  expect(await lin.next()).toContain('late: second')
  await panel.shows('info started', await panel.open('Log'))

  await panel.tab('Overview')
  const account = await panel.open('WeChat')
  await panel.click('Stop', account)
  await world.account('wechat', 'off')
  expect(saved().accounts.wechat.enabled).toBeUndefined()
  await panel.click('Start', account)
  await panel.shows('Receiving', account)
})

test("an owner's chat is bound to a new workspace, and a group gets its habits and an export", async () => {
  await mei.ask('hello')
  await club.mention('Kenji', 'hello')
  await club.next()
  const { panel } = await at('People')
  const owner = await panel.open('Mei')
  await (await panel.open('Bind to a session', owner)).getByPlaceholder('Name').fill('garden')
  await panel.click('Create and bind')
  await panel.shows(world.path('proj', 'garden'), owner)
  await panel.field('Reach', owner).waitFor()
  await panel.shoot('owner', { whole: true })

  await panel.field('Search').fill('garden')
  const group = await panel.open('Garden club')
  const contact = { account: 'line', id: club.id }
  await panel.field('Chance of joining in (%)', group).selectOption('50')
  await eventually(async () => (await world.call('groups.get', { contact })).replyChance === 50)
  model.when(
    'The chat:',
    says(JSON.stringify({ summary: 'They grow vegetables.', members: [{ name: 'Sam', notes: ['Owns a spade'] }] })),
  )
  await panel.open('Import a chat export', group)
  await panel.field('File').setInputFiles(join(root, 'test/fixtures/line-exports/en-quoted-month-first.txt'))
  await panel.shows('Facts saved: 2')
  await panel.shows('Owns a spade', await panel.open('Memories', group))
  await panel.shoot('group', { whole: true })
  await panel.confirm('Clear memory')
  await panel.shows('Nothing is remembered yet', group)
})

test('a persona is written and tried, and jokes, memes, Tieba and schedules are managed', async () => {
  writeJson(world.path('tieba-duty', 'persona.json'), { version: 2, voice: { samples: ['好耶'] } })
  await world.call('reminders.import', {
    key: 'a',
    chat: { account: 'line', id: mei.id },
    text: 'Call Mum',
    at: world.clock.now() + DAY,
  })
  const { panel } = await at('Personality')
  await panel.click('New persona')
  await panel.field('Name').fill('Captain')
  await panel.field('Who it is, and how it talks').fill('You are a ship captain.')
  await panel.click('Save')
  const captain = await panel.open('Captain')
  model.when('How was your day?', says('Calm seas.'))
  await panel.click('Get a test reply', captain)
  await panel.shows('Calm seas.')
  expect(model.requests.at(-1).raw).toContain('ship captain')

  const jokes = await panel.open('Jokes')
  await panel.field('A new joke').fill('Knock knock')
  await panel.click('Add', jokes)
  await panel.confirm('Delete', panel.row('Knock knock'))
  await panel.row('Knock knock').waitFor({ state: 'detached' })
  await (await panel.open('Memes')).getByRole('img', { name: 'happy cat' }).waitFor()
  await panel.shows(/\+ .*好耶/, await panel.open('Tieba', panel.root.locator('.pl-group > :last-child')))
  await panel.click('Sync now')
  await eventually(async () => (await world.call('tieba.status')).lastSync?.version === 2)

  await panel.tab('Schedules')
  await panel.click('Pause', panel.row('Call Mum'))
  await panel.shows('Paused', panel.row('Call Mum'))
  await panel.shoot('schedule-paused')
  expect((await world.call('schedules.list')).schedules).toMatchObject([{ paused: true }])
  await panel.click('Resume', panel.row('Call Mum'))
  await eventually(async () => !(await world.call('schedules.list')).schedules[0].paused)
  await panel.confirm('Delete', panel.row('Call Mum'))
  await panel.shows('Nothing is scheduled')
  await panel.field('Let the agent speak first').click()
  await eventually(() => saved().proactive?.enabled)
  await panel.tab('Overview')
  await panel.shows('On', panel.row('Proactive messages'))
  const { personas, default: chosen } = await world.call('personas.list')
  await panel.shows(personas.find(({ id }) => id === chosen).name, panel.row('Persona'))
})

test('settings show errors at the field, and lose neither an unsaved edit nor a hand edit', async () => {
  const { page, panel } = await at('Settings')
  const days = panel.field('Days to keep logs')
  await days.fill('soon')
  await panel.field('Greeting for newcomers', await panel.open('Stock replies')).fill('Ahoy')
  await panel.click('Save')
  await panel.shows(/expected number/, panel.root.locator('.pl-row', { has: page.getByLabel('Days to keep logs') }))
  await panel.shoot('settings-error')
  expect(saved().texts).toBeUndefined()
  await expect
    .poll(() => panel.root.locator('.pl-nav [aria-current=true]').innerText(), { timeout: 20_000 })
    .toBe('Advanced')
  await days.fill('３０')
  await panel.field('Quiet hours', await panel.open('Proactive messages')).fill('')

  await page.keyboard.press('Escape')
  await panel.root.waitFor({ state: 'detached' })
  world.saveConfig(`// mine\n${JSON.stringify({ ...saved(), logDays: 7, chatsRoot: 'chats' }, null, 2)}`)
  await openSettings(page)
  await panel.shows('Unsaved changes: 3')
  await panel.click('Save')
  await panel.shows('changed elsewhere')
  expect(saved().logDays).toBe(7)
  await panel.click('Save')
  await panel.shows(/^Saved/)
  expect(file()).toMatch(/^\/\/ mine/)
  expect(saved()).toMatchObject({
    logDays: 30,
    chatsRoot: 'chats',
    texts: { welcome: 'Ahoy' },
    proactive: { quietHours: '' },
  })
})

test("a model from dsh's list and a new MCP server apply without a restart", async () => {
  const { panel } = await at('Settings')
  const { models, default: usual } = await world.call('models.list')
  const other = models.find(({ provider, model }) => provider === usual.provider && model !== usual.model).model
  await panel.root.getByRole('combobox', { name: 'Model' }).selectOption(other)
  await panel.field('Name to add to MCP servers').fill('notes')
  await panel.click('Add')
  await panel.field('Address, in place of a command').fill(`${mcp.url}/mcp`)
  const headers = await panel.open('Headers')
  await panel.field('Name to add to Headers').fill('Authorization')
  await panel.click('Add', headers)
  await panel.field('Authorization').fill(`Bearer ${mcp.token}`)
  await panel.click('Save')
  await panel.shows('Connected')
  expect(await panel.field('Authorization').inputValue()).toBe('')
  await kenji.ask('hello')
  expect(model.requests.at(-1).body.model).toBe(other)
})

test.runIf(process.platform === 'linux')(
  'a tunnel opens in one click, and a named one asks before it replaces a record',
  async () => {
    const { panel } = await at('Overview')
    await panel.confirm('Remove')
    await panel.shows('No public address')
    await panel.shoot('no-address')
    cloudflare.records.push({ id: 'r1', name: 'bot.example.com', type: 'A', content: '192.0.2.1' })
    await panel.open('Tunnel on my own domain')
    await panel.field('Host name').fill('bot.example.com')
    await panel.root.getByLabel('Cloudflare token').fill(cloudflare.token)
    await panel.click('Create the tunnel')
    await panel.shows('192.0.2.1')
    await panel.click('Cancel')
    expect(cloudflare.records).toMatchObject([{ type: 'A' }])
    await panel.click('Open a tunnel')
    await panel.shows('Working', panel.row('trycloudflare.com/webhook/line'))
  },
)

test('a fault in one page leaves the others, and dsh, working', async () => {
  const { page, panel } = await at('Overview')
  await page.route('**/dsh-parley/rpc', (route) => {
    const { rpcId, payload } = route.request().postDataJSON()
    if (payload.name !== 'contacts') return route.continue()
    return route.fulfill({ json: { type: 'server-response', rpcId, result: { ok: true, value: { value: {} } } } })
  })
  await panel.tab('People')
  await panel.shows('could not be shown')
  await page.keyboard.press('ArrowRight')
  await panel.shows('What became of each')
  await page.getByRole('button', { name: 'General', exact: true }).click()
  await panel.root.waitFor({ state: 'detached' })
  expect(browser.errors.splice(0).join()).toContain('TypeError')
})

/** Visits every tab, with its folds and its first rows open. */
async function tour(panel, name) {
  const idle = () =>
    panel.root
      .getByText(/^(Loading|加载中|読み込み中)…$/)
      .first()
      .waitFor({ state: 'detached' })
  await idle()
  for (const tab of await panel.root.getByRole('tab').all()) {
    await tab.click()
    const id = (await tab.getAttribute('id')).replace('pl-tab-', '')
    await idle()
    await panel.shoot(`${name}-${id}`, { whole: true })
    await panel.root.evaluate((root) => {
      for (const opener of root.querySelectorAll('.pl-fold > .pl-opener, li:first-child > * > .pl-opener'))
        opener.click()
    })
    await idle()
    await panel.shoot(`${name}-${id}-open`, { whole: true })
    expect.soft(await panel.root.getByRole('alert').allInnerTexts(), id).toEqual([])
    expect.soft(await panel.root.evaluate((root) => root.scrollWidth - root.clientWidth), id).toBe(0)
  }
}

describe('every page', () => {
  test('in light and dark, in Chinese and at phone width', { timeout: 180_000 }, async () => {
    model.when('try this', fails(402))
    await kenji.ask('try this')
    await line.user('Ana').ask('hi')
    await world.call('memory.import', {
      contact: { account: 'line', id: mei.id },
      entries: [{ text: 'Grows tomatoes on the balcony' }],
    })
    await world.call('reminders.import', {
      key: 'b',
      chat: { account: 'line', id: mei.id },
      text: 'Water the tomatoes',
      at: world.clock.now() + DAY,
    })
    await seed(
      world,
      `
      WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 28)
      INSERT INTO spending SELECT date('now', -i || ' days'), 'earlier', 0, 1e4, 0, (i * i * 7 % 11 + 30 - i) * 1e4 FROM n`,
    )
    await eventually(async () => (await world.call('tunnel.status')).webhooks[0]?.state === 'working')
    const { page, panel } = await at('Overview')
    await panel.root.getByRole('button', { name: /Cache hits\s*9\d%/ }).waitFor()
    await panel.root.getByRole('button', { name: 'Tokens' }).click()
    await panel.shoot('overview', { whole: true })
    await tour(panel, 'light')
    await page.emulateMedia({ colorScheme: 'dark' })
    await page.locator('body[data-ds-dark-theme]').waitFor()
    await panel.field('Language of this page').selectOption('zh-CN')
    await tour(panel, 'dark-chinese')
    await panel.tab('设置')
    await panel.field('成员可自选模型').click()
    await panel.shoot('settings')
    await panel.click('放弃')
    await page.emulateMedia({ colorScheme: 'light' })
    await panel.field('本页语言').selectOption('en')
    await page.setViewportSize({ width: 360, height: 740 })
    await tour(panel, 'narrow')
    await panel.click('Close')
    await panel.root.waitFor({ state: 'detached' })
  })

  test('under React 19', async () => {
    const bundle = await Rolldown.rolldown({ input: join(root, 'test/support/react-19.js'), platform: 'browser' })
    const [{ code }] = (await bundle.generate({ format: 'iife' })).output
    const page = await browser.newPage()
    await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html><body>' }))
    await page.goto(`${world.dsh.url}/blank`)
    await page.addScriptTag({ content: code })
    await page.addScriptTag({ path: join(root, 'lib', 'client.js') })
    expect(await page.title()).toMatch(/^19\./)
    const panel = Object.assign(new Panel(page), { shoot() {} })
    await panel.shows('アカウント')
    await tour(panel, 'react-19')
  })
})
