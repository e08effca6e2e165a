import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { afterAll, describe, expect, test } from 'vitest'
import { CloudflareSimulator, cloudflared } from '../simulators/cloudflare.ts'
import { fails, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { png } from '../support/files.ts'
import { sharedWorld } from '../support/worlds.ts'

const cloudflare = new CloudflareSimulator()
afterAll(() => cloudflare.stop())
const world = sharedWorld({
  async configure(config, world) {
    await cloudflare.start()
    cloudflare.program = cloudflared(world.path('runs'))
    delete config.webhook.publicUrl
    config.accounts.line.loadingAnimation = false
    config.tunnel = { apiUrl: cloudflare.url, releaseUrl: `${cloudflare.url}/release` }
    // Not a cloudflared that this machine may have.
    world.env.PATH = '/nonexistent'
  },
})
const { line } = world

const lastRun = () => JSON.parse(readFileSync(world.path('runs'), 'utf8').trim().split('\n').at(-1))
const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'))
const status = (check) => eventually(async () => [await world.call('tunnel.status')].find(check))
const working = (other?) => status(({ webhooks, url }) => webhooks[0]?.state === 'working' && url !== other)
const doctor = async (...flags) => JSON.parse((await world.cli('doctor', '--json', ...flags)).output)
const failures = ({ checks }) =>
  Object.fromEntries(checks.filter(({ result }) => result === 'fail').map(({ id, text }) => [id, text]))

test("LINE's loading animation can be switched off", async () => {
  const mei = world.member('line')
  world.model.when('a moment', says('Here.', { after: 600 }))
  expect([await mei.ask('a moment'), mei.loading]).toEqual(['Here.', 0])
})

function sendPicture({ id }) {
  const path = `${world.home}-view.png`
  writeFileSync(path, png())
  return world.call('media.send', { to: id, path })
}

describe.runIf(process.platform === 'linux')('the tunnel', () => {
  test('is off by default, and the doctor and status say what LINE lacks', async () => {
    await world.account('wechat', 'receiving')
    expect(failures(await doctor())).toEqual({ tunnel: expect.stringContaining('no public address') })
    await world.account('line', 'unaddressed')
    const { code, output } = await world.cli('status')
    expect(output).toMatch(/line +line +no public address\n.*Start a tunnel/)
    expect([code, cloudflare.downloads]).toEqual([1, 0])
  })

  test('with no address, a picture is reported as failed, and the chat is told', async () => {
    const mei = world.member('line')
    await mei.ask('hello')
    expect((await sendPicture(mei)).deliveries).toMatchObject([{ state: 'failed' }])
    expect(await mei.next()).toContain('could not deliver')
  })

  test('a download that does not match its checksum is never run', async () => {
    cloudflare.checksum = '0'.repeat(64)
    await world.call('tunnel.startQuick')
    expect((await status(({ state }) => state === 'failed')).problem.en).toContain('checksum')
    expect([existsSync(world.path('runs')), existsSync(world.path('parley', 'bin', 'cloudflared'))]).toEqual([
      false,
      false,
    ])
    await world.account('line', 'reconnecting')
  })

  test("a quick one exposes the webhook port alone, and sets and tests LINE's webhook", async () => {
    cloudflare.checksum = undefined
    line.unreachableTests = 1
    await world.call('tunnel.startQuick')
    await status(({ webhooks }) => webhooks[0]?.state === 'failed')
    await world.account('line', 'reconnecting')
    const { url } = await working()
    const { pid, args, env } = lastRun()
    expect([url, line.endpoint]).toEqual([`https://run${pid}.trycloudflare.com`, `${url}/webhook/line`])
    expect(args.slice(-2)).toEqual(['--url', `http://127.0.0.1:${world.config.webhook.port}`])
    expect(env.DEEPSEEK_API_KEY).toBeUndefined()
    await world.account('line', 'receiving')
  })

  test('when it dies, LINE is shown as down, gets the new address unaided, and a picture waits for it', async () => {
    const { url: old } = await working()
    const mei = world.member('line')
    await mei.ask('hello')
    process.kill(lastRun().pid, 'SIGKILL')
    await world.account('line', 'reconnecting')
    const sending = sendPicture(mei)
    const { url } = await working(old)
    expect(line.endpoint).toBe(`${url}/webhook/line`)
    expect((await mei.nextFile()).message.originalContentUrl).toContain(`${url}/media/`)
    expect((await sending).deliveries[0].state).not.toBe('failed')
  })

  test('a webhook that fails for a long time is still tried until it works', async () => {
    const { url: old } = await working()
    line.unreachableTests = 10
    process.kill(lastRun().pid, 'SIGKILL')
    await status(({ webhooks, url }) => webhooks[0]?.state === 'failed' && url !== old)
    await expect
      .poll(
        async () => {
          const { webhooks } = await world.call('tunnel.status')
          if (webhooks[0]?.state !== 'working') await world.advance(320_000)
          return webhooks[0]?.state
        },
        { interval: 200, timeout: 60_000 },
      )
      .toBe('working')
    expect(line.unreachableTests).toBe(0)
  })

  test('kill -9 leaves no orphan, and the tunnel comes back with the bot', async () => {
    const [{ pid }, { downloads }] = [lastRun(), cloudflare]
    await world.restart('SIGKILL')
    await eventually(() => !isAlive(pid))
    await working()
    expect(cloudflare.downloads).toBe(downloads)
  })

  test('a named one asks before replacing a record, and keeps its tokens out of sight', async () => {
    const start = (extra) =>
      world.call('tunnel.startNamed', { apiToken: cloudflare.token, hostname: 'https://Bot.example.com/', ...extra })
    await expect(start({ apiToken: 'wrong-token' })).rejects.toThrow('Invalid API Token')
    await expect(start({ hostname: 'bot.example.org' })).rejects.toThrow('none of the zones')
    cloudflare.records.push({ id: 'r1', name: 'bot.example.com', type: 'A', content: '192.0.2.1' })
    expect(await start({})).toMatchObject({ mode: 'quick', conflict: { en: expect.stringContaining('A 192.0.2.1') } })
    expect(cloudflare.records[0].type).toBe('A')

    await start({ replace: true })
    await eventually(() => line.endpoint === 'https://bot.example.com/webhook/line')
    const [tunnel, ...others] = cloudflare.tunnels
    expect([others, cloudflare.records]).toMatchObject([
      [],
      [{ type: 'CNAME', content: `${tunnel.id}.cfargotunnel.com`, proxied: true }],
    ])
    expect(tunnel.config.ingress).toEqual([
      { hostname: 'bot.example.com', service: `http://127.0.0.1:${world.config.webhook.port}` },
      { service: 'http_status:404' },
    ])
    expect([lastRun().env.TUNNEL_TOKEN, lastRun().args.join(' ')]).toEqual([
      `run-token-for-${tunnel.id}`,
      expect.not.stringContaining('run-token'),
    ])
    expect(JSON.stringify(await working()) + world.logs()).not.toMatch(/run-token|cloudflare-api-token/)
  })

  test('the doctor finds each fault, names its fix, is safe to paste, and --fix sets the webhook again', async () => {
    await world.account('wechat', 'receiving')
    expect(await doctor()).toMatchObject({ ok: true })
    Object.assign(line, { usesWebhook: false, endpoint: 'https://elsewhere.example.net' })
    world.model.when('Ready?', fails(401), undefined)
    chmodSync(world.path('parley', 'parley.db'), 0o644)
    const report = await doctor('--fix')
    expect(failures(report)).toEqual({
      model: expect.stringContaining('Check the key'),
      'webhook.line': expect.stringContaining('Use webhook'),
    })
    expect(report.checks).toContainEqual({
      id: 'modes',
      result: 'warn',
      text: expect.stringContaining('chmod -R go= $DSH_HOME/parley'),
    })
    expect(line.endpoint).toBe('https://bot.example.com/webhook/line')
    for (const hidden of [world.home, 'example.com', line.channelSecret, world.wechat.bot.token, line.idOf('owner1')])
      expect(JSON.stringify(report)).not.toContain(hidden)
  })

  test('stopping ends the program, and the doctor is still useful with the bot down', async () => {
    const { pid } = lastRun()
    await world.call('tunnel.stop')
    await eventually(() => !isAlive(pid))
    await world.dsh.end('SIGTERM')
    const saved = readFileSync(world.path('parley', 'config.json'), 'utf8')
    world.saveConfig('{ oops }')
    expect(await world.cli('doctor')).toEqual({
      code: 1,
      output: expect.stringMatching(/✗ config.json is not valid JSON.*✗ The bot is not running/s),
    })
    world.saveConfig(saved)
    await world.boot()
  })
})
