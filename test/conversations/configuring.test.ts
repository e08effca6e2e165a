import { execFileSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { environment, eventually } from '../support/dsh.ts'
import { programPath } from '../support/newcomer.ts'
import { sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  on: ['wechat'],
  configure(_config, { env }) {
    env.DEEPSEEK_API_KEY = undefined
  },
})
const read = (...parts) => readFileSync(world.path(...parts), 'utf8')
const saved = () => JSON.parse(read('parley', 'config.json'))
const set = (...pairs) => world.cli('setup', '--yes', ...pairs.flatMap((pair) => ['--set', pair]))
const keyOf = async () => JSON.parse((await world.cli('gateway', 'status', '--json')).output).key

test('a DeepSeek key is stored in dsh, and status says where', async () => {
  expect(await keyOf()).toEqual({ found: 'nowhere', name: 'DEEPSEEK_API_KEY' })
  const { code, output } = await set('deepseek.key=sk-typed-in', 'deepseek.model=deepseek-v4-pro')
  expect([code, output.includes('sk-typed-in')]).toEqual([0, false])
  expect(await keyOf()).toMatchObject({ found: 'file', file: world.path('.credentials.yaml') })
  expect(await world.owner('wechat').ask('hi')).toBe('echo: hi')
  expect(world.model.requests.at(-1).body.model).toBe('deepseek-v4-pro')
})

test('values get the type that their key wants, and the old file is kept', async () => {
  const before = read('parley', 'config.json')
  const { output } = await set(
    'texts.welcome=123',
    'accounts.tg.enabled=false',
    'accounts.tg.platform=telegram',
    'accounts.tg.token={"env":"TG"}',
    'accounts.tg.owners=1, 2',
    'webhook.publicUrl=',
  )
  expect(saved()).toMatchObject({
    texts: { welcome: '123' },
    accounts: { tg: { enabled: false, token: { env: 'TG' }, owners: ['1', '2'] } },
  })
  expect(saved().webhook).not.toHaveProperty('publicUrl')
  const backup = join(/as they were: (.*)/.exec(output)[1], 'config.json')
  expect([readFileSync(backup, 'utf8'), statSync(backup).mode & 0o777]).toEqual([before, 0o600])
  expect((await set('accounts.tg.token=1:a')).code).toBe(0)
  expect((await set('accounts.tg.token.env=OTHER')).code).toBe(0)
  expect(saved().accounts.tg.token).toEqual({ env: 'OTHER' })
  expect((await set('accounts.tg=', 'agents.maxIdle=')).code).toBe(0)
  expect(saved().accounts).not.toHaveProperty('tg')
})

test.for([
  ['timeZone=Taipei', /Write a time zone/],
  ['langauge=SECRET', /langauge: .*language/],
  ['accounts.half.platform=telegram', /accounts\.half\.token/],
  ['endpoint.url=ftp://SECRET', /endpoint\.url.*\n.*endpoint\.model/],
  ['deepseek.model=nonesuch', /no such model/],
  ['SECRET', /key=value/],
])('%s is refused, and nothing is written', async ([pair, message]) => {
  const before = read('parley', 'config.json')
  const { code, output } = await set('logDays=3', pair)
  expect([code, output]).toEqual([1, expect.stringMatching(message)])
  expect(output).not.toContain('SECRET')
  expect(read('parley', 'config.json')).toBe(before)
})

test("an OpenAI-compatible endpoint answers, and never gets the last one's key", async () => {
  const endpoint = (path) => [`endpoint.url=${world.model.url}${path}`, 'endpoint.model=local-7b']
  expect((await set(...endpoint('/old'), 'endpoint.key=sk-for-the-first')).code).toBe(0)
  expect(read('.credentials.yaml')).toContain('sk-for-the-first')
  expect((await set(...endpoint('/v1'))).code).toBe(0)
  expect(read('.credentials.yaml')).not.toContain('sk-for-the-first')
  world.model.when(/./, { text: 'from the endpoint' })
  expect(await world.member('wechat').ask('hi')).toBe('from the endpoint')
  expect(world.model.requests.at(-1).body.model).toBe('local-7b')
})

test('only who can read the control token may write settings this way', async () => {
  await expect(world.call('setup.apply', { token: 'a guess', values: [['logDays', '3']] })).rejects.toThrow(/token/)
  expect(saved()).not.toHaveProperty('logDays')
})

test('gateway setup is login', async () => {
  const { telegram } = world
  const options = ['--set', `token=${telegram.bot.token}`, '--set', `apiUrl=${telegram.url}`]
  expect((await world.cli('gateway', 'setup', 'telegram', '--users', '7,8', ...options)).code).toBe(0)
  expect(saved().accounts.telegram.members).toEqual(['7', '8'])
})

test('help has examples and exit codes, and what cannot be asked is not waited for', async () => {
  expect(await world.cli('--help')).toMatchObject({ code: 0, output: expect.stringMatching(/Examples:.*Exit codes:/s) })
  expect((await world.cli('service', 'explode')).code).toBe(2)
  expect(await world.cli('setup')).toMatchObject({ code: 1, output: expect.stringContaining('needs a terminal') })
  expect(await world.cli('gateway', 'setup')).toMatchObject({ code: 1, output: expect.stringContaining('platform') })
})

test.skipIf(!programPath('tmux'))('the wizard is driven by arrow keys', async () => {
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-S', world.path('tmux'), ...args], { env: environment(world.home), encoding: 'utf8' })
  const cli = world.path('profiles', 'web', 'node_modules', 'dsh-parley', 'lib', 'cli.js')
  tmux('new-session', '-d', '-x', '120', '-y', '60', `'${process.execPath}' '${cli}' setup; echo "exit $?"; cat`)
  onTestFinished(() => void tmux('kill-session'))
  const screen = () => tmux('capture-pane', '-p')
  const at = async (text, ...keys) => {
    await eventually(() => screen().includes(text) || Promise.reject(new Error(screen())), text)
    for (const key of keys) tmux('send-keys', key)
  }
  await at('한국어', 'Down', 'Down', 'Enter')
  await at('保持 local-7b', 'Up', 'Up', 'Enter')
  await at('留空则沿用', 'sk-from-the-wizard', 'Enter')
  await at('要连接账号吗', 'Enter')
  // The media key is asked for last, where there is one to set.
  await eventually(() => /SiliconFlow|exit/.test(screen()))
  tmux('send-keys', 'Enter')
  await at('exit 0')
  expect(screen()).toContain('模型有回应')
  expect(screen()).not.toContain('sk-from-the-wizard')
  expect(saved().language).toBe('zh-CN')
  expect(read('.credentials.yaml')).toContain('sk-from-the-wizard')
  expect((await world.admin('status')).model).toMatch(/^deepseek/)
})
