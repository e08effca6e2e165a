import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--no-pings',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]

function findChromium() {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync)
  if (!found) throw new Error('The panel is tested in Chromium, which is not on PATH.')
  return found
}

export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: FLAGS })

/** One Chromium for a file. Each test's pages are closed after it, and may have logged no error. */
export function sharedBrowser() {
  let browser
  const errors = []
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()))
    expect(errors.splice(0)).toEqual([])
  })
  afterAll(() => browser.close())

  async function newPage(options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, locale: 'en-US', ...options })
    page.setDefaultTimeout(30_000)
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        errors.push(message.text())
    })
    return page
  }

  /** Opens dsh, and its Settings at our page. */
  async function openPanel(world, options?) {
    const page = await newPage(options)
    await page.goto(world.dsh.url)
    // Without a GPU, the blur behind dsh's dialogs is most of the browser's work.
    await page.addStyleTag({ content: '*, ::before, ::backdrop { backdrop-filter: none !important }' })
    if (!world.wasWelcomed) await page.getByRole('button', { name: 'Continue' }).click()
    world.wasWelcomed = true
    return { page, panel: await openSettings(page) }
  }

  return { newPage, openPanel, errors }
}

export async function openSettings(page) {
  await page.getByRole('button', { name: 'Settings', exact: true }).click()
  await page.getByRole('button', { name: 'Parley', exact: true }).click()
  return new Panel(page)
}

/** The page, by what a user sees on it. */
export class Panel {
  constructor(page) {
    this.page = page
    this.root = page.locator('.parley')
  }

  tab(name) {
    return this.root.getByRole('tab', { name }).click()
  }

  click(name, within = this.root) {
    return within.getByRole('button', { name, exact: true }).click()
  }

  /** Clicks a button that asks first, and agrees. */
  async confirm(name, within?) {
    await this.click(name, within)
    await this.click(name, this.root.locator('.pl-confirm'))
  }

  /** Opens a row or a fold, and returns it. */
  async open(name, within = this.root) {
    const opener = within.locator('.pl-opener', { hasText: name }).first()
    if ((await opener.getAttribute('aria-expanded')) === 'false') await opener.click()
    return opener.locator('xpath=ancestor::*[self::li or @class="pl-fold"][1]')
  }

  row(text) {
    return this.root.getByRole('listitem').filter({ hasText: text }).last()
  }

  field(label, within = this.root) {
    return within.getByLabel(label, { exact: true })
  }

  shows(text, within = this.root) {
    return within.getByText(text).first().waitFor()
  }

  /** With `PANEL_SHOTS` set to a folder, leaves a screenshot there. `whole` makes the window as tall as the page. */
  async shoot(name, { whole = false } = {}) {
    const { page, root } = this
    if (!process.env.PANEL_SHOTS) return
    const size = page.viewportSize()
    const style = whole ? '[role=dialog] { height: calc(100vh - 48px) !important }' : undefined
    if (whole)
      await page.setViewportSize({
        ...size,
        height: Math.ceil((await root.locator('.pl-app').boundingBox()).height) + 130,
      })
    await page.mouse.move(0, 0)
    const path = join(process.env.PANEL_SHOTS, `${name}.png`)
    await (size.width < 640 ? page : page.getByRole('dialog')).screenshot({ path, style, animations: 'disabled' })
    await page.setViewportSize(size)
  }
}
