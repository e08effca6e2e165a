import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest'
import { dshBin, eventually, root } from '../support/dsh.ts'
import { jobInUnit, newcomer, programPath, repository } from '../support/newcomer.ts'
import { Tmux } from '../support/tmux.ts'

const SLOW = { timeout: 400_000 }
const read = (path) => readFileSync(path, 'utf8')
const worked = (pattern) => ({ code: 0, output: expect.stringMatching(pattern) })
const failed = (pattern, code = 1) => ({ code, output: expect.stringMatching(pattern) })
const tarball = () => `file:${inject('packed').tarball}`
const ownDsh = `PATH="$PATH:${join(root, 'node_modules', '.bin')}"\nexec node '${dshBin}' "$@"`

/** Connects WeChat with the installed command, which has to start the bot for that, and has a message answered. */
async function converse(world, ...settings) {
  const account = `accounts.wechat=${JSON.stringify(world.config.accounts.wechat)}`
  const result = await world.parley('setup', '--yes', ...[account, ...settings].flatMap((pair) => ['--set', pair]))
  const pid = Number(/end process (\d+)/.exec(result.output)?.[1])
  expect(pid, result.output).toBeGreaterThan(0)
  try {
    expect(result).toMatchObject(worked(/Saved/))
    expect(await world.owner('wechat').ask('hello')).toBe('echo: hello')
    return await world.parley('status')
  } finally {
    process.kill(pid, 'SIGTERM')
    await eventually(async () => /not running/.test((await world.parley('status')).output))
  }
}

describe('from the packed tarball, with no dsh and no pnpm', SLOW, () => {
  let world: Awaited<ReturnType<typeof newcomer>>
  const home = (...parts) => world.inHome('.dsh-parley', ...parts)
  const calls = () => (existsSync(world.path('calls.txt')) ? read(world.path('calls.txt')) : '')
  beforeAll(async () => {
    world = await newcomer(inject('packed'))
  })
  afterAll(() => world[Symbol.asyncDispose]())

  test('install fetches the pinned dsh, reuses a key, and leads to an answer', async () => {
    const credentials = world.inHome('.dsh', '.credentials.yaml')
    world.write(credentials, 'version: 1\nrefs:\n  DEEPSEEK_API_KEY: sk-already-there\n')
    const result = await world.run('npx', '--yes', tarball(), 'install')
    expect(result).toMatchObject(
      worked(/Fetching pnpm.*Fetching dsh 0\.1\.0-rc\.8.*Installed.*Copied the DeepSeek key/s),
    )
    expect(result.output).not.toContain('sk-already-there')
    expect(readdirSync(world.inHome('.dsh'))).toEqual(['.credentials.yaml'])
    expect(readdirSync(world.path('empty'))).toEqual([])
    const { output } = await converse(world)
    expect(output).toContain(`Model key: DEEPSEEK_API_KEY, in ${home('.credentials.yaml')}`)
    expect(output).toContain('in the profile "web"')
  })

  test('the lockfile has a hash for every package and names no registry', () => {
    const lock = read(home('profiles', 'web', 'node_modules', 'dsh-parley', 'host', 'pnpm-lock.yaml'))
    const resolutions = lock.match(/^ +resolution: .*/gm)
    expect(resolutions.length).toBeGreaterThan(100)
    expect(resolutions.filter((line) => !/\{integrity: sha512-[\w+/=]+\}$/.test(line))).toEqual([])
  })

  /** Runs the job as its manager would, once that has been told to. */
  async function serve(manager, told, jobIn) {
    const installing = world.start(world.launcher, 'service', 'install', '--manager', manager)
    await installing.printed(/The service is installed: (.*)\n/)
    const file = /The service is installed: (.*)\n/.exec(installing.output)[1]
    expect(calls()).toMatch(told)
    const first = world.runJob(jobIn(file))
    expect(await installing.exited).toBe(0)
    const restarting = world.parley('service', 'restart')
    expect(await first.exited).toBe(0)
    const job = world.runJob(jobIn(file))
    expect(await restarting).toMatchObject(worked(/has restarted/))
    expect(await world.owner('wechat').ask(manager)).toBe(`echo: ${manager}`)
    return { file, job }
  }

  test('a systemd service', async () => {
    const { file, job } = await serve('systemd', /daemon-reload\n.*--user enable.*\n.*--user restart/, jobInUnit)
    if (programPath('systemd-analyze')) {
      // It only reads the file. As a system unit, since checking a user's needs a login session.
      const checked = spawnSync('systemd-analyze', ['verify', '--man=no', file], { encoding: 'utf8' })
      expect([checked.status, checked.stderr.match(/.*dsh-parley.*/g)]).toEqual([0, null])
    }
    expect(await world.parley('service', 'logs', '-f')).toMatchObject(
      worked(/journalctl --user-unit=dsh-parley.*--follow/),
    )
    expect(await world.parley('update')).toMatchObject(
      worked(/Installed.*restart is needed: dsh-parley service restart/s),
    )
    // With its id forgotten, the manager leaves it alone, as it would a bot that `setup` had started.
    rmSync(world.path('job.pid'))
    expect(await world.parley('service', 'restart')).toMatchObject(
      failed(`outside the service. End process ${job.child.pid}`),
    )
    expect(await job.end('SIGTERM')).toBe(0)
    expect(await world.parley('service', 'uninstall')).toMatchObject(worked(/removed/))
    expect([existsSync(file), calls()]).toEqual([false, expect.stringContaining('disable --now')])
    expect(await world.parley('service', 'restart')).toMatchObject(failed(/There is no service/))
  })

  test.skipIf(!programPath('python3'))('a launchd service', async () => {
    const parse = 'import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], "rb"))))'
    const { job } = await serve('launchd', /launchctl bootstrap gui\/\d+ /, (file) => {
      const plist = JSON.parse(execFileSync('python3', ['-c', parse, file], { encoding: 'utf8' }))
      return { argv: plist.ProgramArguments, env: plist.EnvironmentVariables }
    })
    expect(calls()).toContain('kickstart -k')
    expect(await job.end('SIGTERM')).toBe(0)
  })

  test('a wrong spec changes nothing', async () => {
    const before = read(home('profiles', 'web', 'package.json'))
    world.write(world.path('other', 'package.json'), '{ "name": "other", "version": "1.0.0" }')
    expect(await world.parley('update', '--spec', world.path('other'))).toMatchObject(failed(/is not dsh-parley/))
    expect(await world.parley('install', '--spec', './missing.tgz')).toMatchObject(failed(/This failed: npm pack/))
    expect(await world.parley('install', '--profile', '../up')).toMatchObject(failed(/profile's name/, 2))
    expect(read(home('profiles', 'web', 'package.json'))).toBe(before)
    expect(readdirSync(home('parley', 'packages'))).toHaveLength(1)
  })

  test('uninstall takes the service and the command, and keeps the data', async () => {
    expect(await world.parley('uninstall')).toMatchObject(worked(/are kept in/))
    expect(read(home('profiles', 'web', 'package.json'))).not.toContain('dsh-parley')
    const left = [
      world.launcher,
      world.inHome('Library', 'LaunchAgents', 'dsh-parley.plist'),
      home('parley', 'parley.db'),
    ]
    expect(left.map((path) => existsSync(path))).toEqual([false, false, true])
    expect(await world.run('npx', '--yes', tarball(), 'people')).toMatchObject(failed(/is not installed/))
  })
})

describe("with the user's own dsh", SLOW, () => {
  test('npx from a git URL leads to an answer', async () => {
    await using world = await newcomer(inject('packed'))
    world.script(join(world.bin, 'dsh'), ownDsh)
    const url = repository(world.path('repository'))
    expect(await world.run('npx', '--yes', url, 'install')).toMatchObject(
      worked(/Using your dsh.*not found.*restart it/s),
    )
    const { output } = await converse(world, 'deepseek.key=sk-typed-in')
    expect(output).toContain(`in ${world.inHome('.dsh', '.credentials.yaml')}`)
    expect(JSON.parse(read(world.inHome('.dsh', 'parley', 'install.json'))).source).toContain(url)
    expect(existsSync(world.inHome('.dsh-parley'))).toBe(false)
  })

  test('the desktop app gets it through its own command, and a companion that fails is reported', async () => {
    await using world = await newcomer(inject('packed'))
    const app = world.inHome(
      'Applications',
      'DeepSeek Harness.app',
      'Contents',
      'Resources',
      'runtime',
      'cli',
      'bin',
      'dsh',
    )
    const log = world.path('app.txt')
    world.script(app, `[ "$1" = --version ] && echo 0.2.0-rc.2 && exit\necho "$@" >>'${log}'\n[ "$5" != dsh-meme ]`)
    world.script(join(world.bin, 'dsh'), 'echo Distributed Shell 0.25.10')
    world.write(world.inHome('.dsh', 'profiles', 'desktop', 'package.json'), '{}')
    world.write(world.launcher, 'mine')
    const result = await world.run('node', join(root, 'lib', 'cli.js'), 'install', '--with-companions')
    expect(result).toMatchObject(failed(/fully quit.*left alone.*dsh-meme was not installed.*Restart the desktop app/s))
    expect(read(log)).toMatch(/^plugin --profile desktop add .*\.tgz\n.*dafeiyu\n.*dsh-meme\n.*tieba-dive\n$/)
    expect(read(world.launcher)).toBe('mine')
  })
})

test("dsh's own command takes a git URL, once its build is allowed", SLOW, async () => {
  await using world = await newcomer(inject('packed'))
  world.script(join(world.bin, 'dsh'), ownDsh)
  const add = ['dsh', 'plugin', '--profile', 'web', 'add', repository(world.path('repository'))]
  const refused = await world.run(...add)
  const key = /allowBuilds:\s+(.*): true/.exec(refused.output)[1]
  const profile = world.inHome('.dsh', 'profiles', 'web')
  const file = join(profile, 'pnpm-workspace.yaml')
  world.write(file, `${read(file)}\nallowBuilds:\n  ${key}: true\n`)
  expect(await world.run(...add)).toMatchObject(worked(/dsh-parley/))
  world.parley = (...args) => world.run(join(profile, 'node_modules', '.bin', 'dsh-parley'), ...args)
  expect((await converse(world, 'deepseek.key=sk-typed-in')).output).toContain('in the profile "web"')
})

test('at a terminal it asks before it fetches a dsh or adds a companion', SLOW, async () => {
  await using world = await newcomer(inject('packed'))
  using tmux = new Tmux(world, { width: 160, height: 60 })
  const install = (options) =>
    tmux.enter(`clear; node ${join(root, 'lib', 'cli.js')} install ${options}; echo "left with $?"`)
  install('')
  await tmux.shows('Use the pinned dsh?')
  tmux.press('Right', 'Enter')
  await tmux.shows(/Nothing was installed\.\s+left with 1/)
  expect(readdirSync(world.inHome()).filter((name) => /^\.(dsh|local)/.test(name))).toEqual([])

  const log = world.path('dsh.txt')
  world.script(join(world.bin, 'dsh'), `[ "$1" = --version ] && echo 0.2.0-rc.2 && exit\necho "$@" >>'${log}'`)
  world.script(join(world.bin, 'pnpm'), `exec '${programPath('pnpm')}' "$@"`)
  install(`--profile mine --spec ${inject('packed').tarball}`)
  await tmux.shows('optional plugins')
  tmux.press('Down', 'Space', 'Enter')
  await tmux.shows('left with 0')
  expect(read(log)).toMatch(/^plugin --profile mine add .*\.tgz\nplugin --profile mine add dsh-meme\n$/)
  install('--no-companions; echo "and again"')
  expect(await tmux.shows(/and again\s+left with 0/)).not.toContain('optional plugins')
  expect(read(log)).not.toMatch(/dafeiyu|tieba/)
})
