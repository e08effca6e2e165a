import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sharedBrowser } from '../support/browser.ts'
import { freePort } from '../support/dsh.ts'
import { openWorld } from '../support/worlds.ts'

const browser = sharedBrowser()

async function emptyHome() {
  const world = await openWorld({ boot: false })
  rmSync(world.path('parley'), { recursive: true })
  await world.boot()
  return world
}

async function choose(panel, platform, addresses) {
  await panel.root.getByRole('button', { name: platform }).click()
  await panel.open('Proxy and addresses')
  for (const [label, url] of Object.entries(addresses)) await panel.field(label).fill(url)
  await panel.click('Continue')
}

test('from an empty home to an answer on WeChat', async () => {
  await using world = await emptyHome()
  const { wechat, model } = world
  const { page, panel } = await browser.openPanel(world)
  await panel.shows('Scan a QR code')
  await panel.shoot('first-run')

  wechat.loginScript = Array(1000).fill('wait')
  await choose(panel, 'WeChat', { 'API address': wechat.url, 'Media address': wechat.cdn.url })
  await panel.root.getByRole('img', { name: 'QR code' }).waitFor()
  expect(await panel.root.innerText()).toMatch(/becomes an owner(?!.*--member)/s)
  await panel.shoot('wechat-qr')
  await panel.tab('Activity')
  await panel.tab('Overview')

  wechat.loginScript = ['scaned', 'need_verifycode']
  await panel.field('Type the digits that the phone shows').fill(wechat.pin)
  await page.keyboard.press('Enter')
  await panel.shows('Now send the bot a message')
  expect(await wechat.user(wechat.scanner).ask('hello')).toBe('echo: hello')
  expect(model.requests.at(-1).tools).toContain('bash')
  await panel.shows('You are all set')
  await panel.click('Finish')
  await panel.shows('Receiving', panel.row('WeChat'))
  expect(wechat.qrCodes).toBe(1)
  await page.close()
})

test('from an empty home to an answer on LINE, after a wrong secret', async () => {
  await using world = await emptyHome()
  const { line } = world
  const { page, panel } = await browser.openPanel(world)
  const port = await freePort()
  line.webhookUrl = `http://127.0.0.1:${port}/webhook/line`
  await panel.tab('Settings')
  await panel.field('Local port', await panel.open('Webhook')).fill(String(port))
  await panel.click('Save')
  await panel.shows(/^Saved/)
  await panel.tab('Overview')

  const paste = async (secret) => {
    await panel.field('Channel ID').fill(line.channelId)
    await panel.click('Continue')
    await panel.field('Channel secret').fill(secret)
    await panel.click('Continue')
  }
  await choose(panel, 'LINE', { 'API address': line.url, 'Content address': line.url })
  await panel.shows('Official Account')
  const links = await panel.root.getByRole('link').evaluateAll((all) => all.map(({ href }) => href))
  expect(links).toEqual(['https://manager.line.biz/', 'https://developers.line.biz/console/'])
  await paste('not-the-secret')
  await panel.shows('LINE refused')
  await panel.click('Try again')
  await panel.click('Continue')
  await paste(line.channelSecret)
  await panel.shows('The bot is called Parley. Add it as a friend by its ID, @parley.')
  await panel.shows('Quick tunnel')
  await panel.shoot('line-pairing')

  await (await panel.open('My own address')).getByRole('textbox').fill('https://bot.example.com')
  await panel.click('Use this address')
  await panel.shows('Working', panel.row('Webhook (line)'))
  expect(line.endpoint).toBe('https://bot.example.com/webhook/line')

  const me = line.user('me')
  expect(await me.ask(await panel.root.locator('.pl-pairing code').innerText())).toContain('You are an owner')
  expect(await me.ask('hello')).toBe('echo: hello')
  await panel.shows('You are all set')
  await panel.shoot('line-done')
  await panel.click('Finish')
  await panel.shows('Receiving', panel.root.getByRole('region', { name: 'Accounts' }))
  await page.close()
})
