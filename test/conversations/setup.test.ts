import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, inject, onTestFinished, test } from 'vitest'
import { freePort, root } from '../support/dsh.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const savedConfig = (world) => JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8'))

test('the package has no dependency and no install script, and needs no build approval', () => {
  const { tarball, output } = inject('packed')
  const manifest = JSON.parse(execFileSync('tar', ['-xOf', tarball, 'package/package.json'], { encoding: 'utf8' }))
  expect([manifest.dependencies, manifest.peerDependencies]).toEqual([undefined, undefined])
  // `prepare` builds an install from git. No package manager runs it for a tarball.
  expect(Object.keys(manifest.scripts).filter((name) => /install/.test(name))).toEqual([])
  expect(output).not.toMatch(/approve|allowBuilds|ignored build/i)
})

describe('a bad config', () => {
  test('names each key and its fix, leaves the rest running, and is mended without a restart', async () => {
    await using world = await openWorld({
      configure(config) {
        config.timeZone = 'Taipei'
        config.accounts.line.chanelSecret = 'misspelt-but-secret'
        config.accounts.other = { platform: 'pigeon' }
        config.accounts.twin = { ...config.accounts.wechat }
        config.accounts.unset = { platform: 'wechat', token: { env: 'NO_SUCH_TOKEN' }, apiUrl: 'http://127.0.0.1:9' }
      },
    })
    expect(await world.member('wechat').ask('hi')).toBe('echo: hi')
    const { code, output } = await world.cli('status')
    expect(code).toBe(1)
    for (const text of [
      /timeZone: Write a time zone/,
      /accounts\.line\.chanelSecret: .*channelSecret/,
      /other\.platform: Use one of: wechat, line/,
      /twin: This is the same bot/,
      /unset\.token: NO_SUCH_TOKEN is not set/,
    ]) {
      expect(output).toMatch(text)
    }
    expect(world.dsh.output).toContain('accounts.line.chanelSecret')
    expect(output + world.dsh.output + world.logs()).not.toContain('misspelt-but-secret')

    delete world.config.accounts.line.chanelSecret
    world.saveConfig()
    await world.account('line', 'receiving')
    world.saveConfig('{ "language": “en” }')
    await expect
      .poll(async () => (await world.cli('status')).output, { timeout: 10_000 })
      .toContain('line 1, column 15')
    expect(await world.member('line').ask('hi')).toBe('echo: hi')
  })

  test('a port that is taken stops LINE alone', async () => {
    await using world = await openWorld({
      configure: ({ webhook }, { model }) => Object.assign(webhook, { port: Number(new URL(model.url).port) }),
    })
    expect((await world.account('line', 'failed')).problems[0].en).toContain('webhook.port')
    expect(await world.member('wechat').ask('hi')).toBe('echo: hi')
  })
})

test("the row's config lies under the file, secrets come from dsh, and history follows a renamed account", async () => {
  await using world = await openWorld({
    configure(config, world) {
      const row = { language: 'ko', texts: { welcome: 'From the row.' } }
      writeFileSync(world.path('profiles', 'web', 'cordis.patch.yml'), JSON.stringify([{ id: 'parley', config: row }]))
      writeFileSync(world.path('.credentials.yaml'), `WX_TOKEN: ${world.wechat.bot.token}\n`, { mode: 0o600 })
      config.accounts.wechat.token = { env: 'WX_TOKEN' }
    },
  })
  const [mei, ken] = [world.member('wechat'), world.member('line')]
  await ken.emit({ type: 'follow' })
  expect([await ken.next(), await ken.ask('/stop')]).toEqual(['From the row.', 'Nothing is running.'])
  await mei.ask('PRIVATE-WORDS')
  world.config.accounts = { 微信: world.config.accounts.wechat }
  world.saveConfig()
  await world.account('微信', 'receiving')
  await mei.ask('renamed')
  expect(world.model.requests.at(-1).raw).toContain('PRIVATE-WORDS')

  const shown =
    world.logs() +
    world.dsh.output +
    (await world.cli('status', '--json', '--messages')).output +
    JSON.stringify(await world.probe('published'))
  for (const secret of [
    world.wechat.bot.token,
    world.line.channelSecret,
    ...world.line.accessTokens.keys(),
    'PRIVATE-WORDS',
  ])
    expect(shown).not.toContain(secret)
  for (const name of ['config.json', 'parley.db', 'parley.db-wal', 'control.sock'])
    expect(statSync(world.path('parley', name)).mode & 0o777).toBe(0o600)
})

test.for([
  ['garbage', (path) => writeFileSync(path, 'not a database'.repeat(500)), /cannot be read/],
  ["another program's", (path) => new DatabaseSync(path).exec('CREATE TABLE theirs (x)'), /not a dsh-parley database/],
  [
    'newer',
    (path) =>
      new DatabaseSync(path).exec('CREATE TABLE t (x); PRAGMA application_id = 0x5061726c; PRAGMA user_version = 99'),
    /newer dsh-parley/,
  ],
])('a database that is %s is left untouched, and dsh keeps running', async ([, make, message]) => {
  await using world = await openWorld({ boot: false })
  const path = world.path('parley', 'parley.db')
  make(path)
  const before = readFileSync(path)
  await world.boot()
  expect(await world.cli('status')).toMatchObject({ code: 1, output: expect.stringMatching(message) })
  expect((await fetch(world.dsh.url)).status).toBe(200)
  expect(await world.dsh.end('SIGTERM')).toBe(0)
  expect(readFileSync(path).equals(before)).toBe(true)
  expect(world.wechat.calls).toEqual([])
})

test('a second dsh in the same home stands by, and takes over', async () => {
  await using world = await openWorld()
  const second = await world.spawnDsh(await freePort())
  await second.printed(/Another dsh is already running the bot/)
  const mei = world.member('wechat')
  await mei.ask('one')
  expect(await world.dsh.end('SIGTERM')).toBe(0)
  expect(world.wechat.calls).toContain('msg/notifystop')
  expect(await mei.ask('two')).toBe('echo: two')
  expect(mei.texts).toHaveLength(2)
})

describe('login', () => {
  const world = sharedWorld({ configure: (config) => Object.assign(config, { accounts: {} }) })
  const { wechat, line, model } = world

  test('wechat follows every status, asks for the PIN again, and makes the first scanner an owner', async () => {
    wechat.loginScript = [
      'wait',
      'expired',
      'verify_code_blocked',
      'scaned',
      'scaned_but_redirect',
      'confirmed_but_need_verifycode',
    ]
    const login = world.command('login', 'wechat', '--set', `apiUrl=${wechat.url}`)
    await login.printed(/Type the digits/)
    login.child.stdin.write('0000\n')
    await login.printed(/were wrong/)
    login.child.stdin.write('４８２１\n')
    expect(await login.exited).toBe(0)
    expect(login.output).toMatch(/becomes an owner.*█.*q\/qr3/s)
    expect(login.output).not.toContain(wechat.bot.token)
    await wechat.user(wechat.scanner).ask('hello')
    expect(model.requests.at(-1).tools).toContain('bash')
  })

  test('the next scanner is a member, on an account of their own', async () => {
    const first = wechat.bot
    wechat.scanner = 'friend@im.wechat'
    expect((await world.cli('login', 'wechat')).output).toContain('"wechat-2"')
    expect(wechat.heldTokens).toEqual([first.token])
    await wechat.user(wechat.scanner).ask('hello')
    expect(model.requests.at(-1).tools).not.toContain('bash')
    expect(await wechat.user(first.user, first).ask('still here')).toBe('echo: still here')
  })

  test.for([
    [['binded_redirect'], 0, /already connected/],
    [['expired', 'expired', 'expired'], 1, /No code was confirmed/],
    [['scaned_but_redirect'], 1, /not WeChat's/],
  ])('wechat changes nothing after %j', async ([script, code, message]) => {
    const before = savedConfig(world)
    Object.assign(wechat, { loginScript: script, redirectHost: 'localhost:9' })
    expect(await world.cli('login', 'wechat')).toMatchObject({ code, output: expect.stringMatching(message) })
    expect(savedConfig(world)).toEqual(before)
  })

  test('line checks the credentials, keeps comments in the file, and gives a pairing code', async () => {
    const file = world.path('parley', 'config.json')
    writeFileSync(file, `// mine\n${readFileSync(file, 'utf8')}`)
    const run = async (secret) => {
      const login = world.command('login', 'line', '--set', `apiUrl=${line.url}`)
      login.child.stdin.end(`${line.channelId}\n ${secret} \n`)
      return { code: await login.exited, output: login.output }
    }
    expect(await run('wrong-secret')).toMatchObject({ code: 1, output: expect.stringContaining('LINE refused') })
    const { output } = await run(line.channelSecret)
    expect(output).toContain('https://bot.example.com/webhook/line')
    expect(readFileSync(file, 'utf8')).toMatch(/^\/\/ mine/)
    await world.account('line', 'receiving')
    expect(await line.user('me').ask(/\w{5}-\w{5}$/m.exec(output)[0])).toContain('You are an owner')
  })
})

describe('start', () => {
  const cli = join(root, 'lib', 'cli.js')
  const emptyHome = async () => {
    const world = await openWorld({ boot: false })
    rmSync(world.path('profiles'), { recursive: true })
    return world
  }

  test('boots the pinned dsh in a home of its own, and says what to do next', async () => {
    await using world = await emptyHome()
    const port = await freePort()
    const own = { env: { DSH_HOME: undefined } }
    const started = world.spawn([cli, 'start', '--no-open', '--port', String(port)], own)
    await started.printed(/login wechat/)
    expect(started.output).toContain(world.path('user', '.dsh-parley'))
    expect((await fetch(`http://127.0.0.1:${port}`)).status).toBe(200)
    await world.spawn([cli, 'status'], own).printed(/is running/)
    await world.spawn([cli, 'start'], own).printed(/already running/)
    expect(await started.end('SIGTERM')).toBe(0)
    await world.spawn([cli, 'status'], own).printed(/not running/)
    expect(existsSync(world.path('user', '.dsh'))).toBe(false)
  })

  test('commands that need the bot start it, and only one however many they are', async () => {
    await using world = await emptyHome()
    const commands = [1, 2, 3].map(() => world.spawn([cli, 'people']))
    const codes = await Promise.all(commands.map(({ exited }) => exited))
    const named = commands.flatMap(({ output }) => /end process (\d+)/.exec(output)?.[1] ?? []).map(Number)
    onTestFinished(() => {
      for (const pid of new Set(named)) process.kill(pid, 'SIGKILL')
    })
    expect(codes).toEqual([0, 0, 0])
    expect(new Set(named)).toEqual(new Set([(await world.admin('status')).pid]))
    for (const { output } of commands) expect(output).toContain(world.line.idOf('owner1'))
    expect(world.logs()).not.toContain('will take over')
  })

  test('two homes that start at once do not take the same port', async () => {
    await using one = await emptyHome()
    await using two = await emptyHome()
    const both = [one, two].map((world) => world.spawn([cli, 'start', '--no-open']))
    for (const started of both) await started.printed(/is running/)
  })

  test('a command does not start a dsh in which the plugin is switched off', async () => {
    await using world = await openWorld({ boot: false })
    const manifest = world.path('profiles', 'web', 'package.json')
    writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), dsh: {} }))
    expect(await world.cli('people')).toEqual({ code: 1, output: expect.stringMatching(/^Installed but switched off/) })
  })

  test.for([
    ['profiles/node_modules/@deepseek-ai/dsh/package.json', '{"version":"0.1.1-rc.2"}'],
    ['.credentials.yaml', 'version: 1\nrefs:\n  A: b\n'],
    ['sessions/project/one/session.v4.jsonl.zstd', ''],
    ['profiles/desktop/package.json', '{}'],
  ])('refuses a home that a newer dsh has written (%s)', async ([file, content]) => {
    await using world = await emptyHome()
    mkdirSync(dirname(world.path(file)), { recursive: true })
    writeFileSync(world.path(file), content)
    const started = world.spawn([cli, 'start', '--no-open'])
    expect(await started.exited).toBe(1)
    expect(started.output).toContain('A newer dsh has written')
    expect(existsSync(world.path('profiles', 'web'))).toBe(false)
  })
})
