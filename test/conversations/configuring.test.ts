import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fails, says } from '../simulators/model.ts'
import { Tmux } from '../support/tmux.ts'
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
  expect(await world.cli('--help')).toMatchObject({
    code: 0,
    output: expect.stringMatching(/Examples:.*Exit codes:.* 4 +send/s),
  })
  expect((await world.cli('service', 'explode')).code).toBe(2)
  expect(await world.cli('setup')).toMatchObject({ code: 1, output: expect.stringContaining('needs a terminal') })
  expect(await world.cli('gateway', 'setup')).toMatchObject({ code: 1, output: expect.stringContaining('platform') })
})

describe('the wizard', () => {
  function wizard() {
    const tmux = new Tmux(world, { width: 140, height: 150 })
    tmux.command('setup')
    /** Waits for the prompt that is open to show `text`. */
    const at = async (text, ...keys) => {
      await tmux.shows(new RegExp(`[◆▲][^◇◆]*${text}[^◇◆]*$`))
      tmux.press(...keys)
    }
    return Object.assign(tmux, { at })
  }

  test('sets an endpoint, accounts and the media key, and goes on after each wrong answer', async () => {
    const { model, discord, wechat } = world
    const { token, ...address } = discord.account()
    const file = { ...saved(), accounts: { ...saved().accounts, discord: address } }
    world.saveConfig(JSON.stringify(file))
    using tmux = wizard()
    await tmux.at('한국어', 'Enter')
    model.when('Hello', fails(401), says('OK'))
    for (const name of ['wrong-7b', 'right-7b']) {
      await tmux.at('● Keep', 'Up', 'Enter')
      await tmux.at('Its address', 'no-scheme', 'Enter')
      await tmux.at('Write a full address', 'C-u', `${model.url}/v1`, 'Enter')
      await tmux.at("model's name", 'Enter')
      await tmux.at('This is needed', name, 'Enter')
      await tmux.at('Its key', `sk-for-${name}`, 'Enter')
    }
    await tmux.at('● Not now', 'Up', 'Enter')
    expect(tmux.screen).toMatch(
      /Trying the model…\s+│\s+■ +The model did not answer[\s\S]*The model answers[\s\S]*account\?\s+│ +discord/,
    )
    await tmux.at('token', 'Escape')
    await tmux.at('● Not now', 'Up', 'Enter')
    await tmux.at('token', token, 'Enter')
    await tmux.at('● Not now', 'Down', 'Enter')
    await tmux.shows(/Scan this code[\s\S]*█[\s\S]*saved as the account "wechat-2"/)
    await tmux.at('● Not now', 'Enter')
    await tmux.at('SiliconFlow', 'sk-for-media', 'Enter')
    const screen = await tmux.shows('left with 0')
    for (const secret of ['sk-for-', token, wechat.bot.token]) expect(screen).not.toContain(secret)
    expect(saved().media).toEqual({ siliconFlowKey: 'sk-for-media' })
    expect(read('.credentials.yaml')).toContain('sk-for-right-7b')
    await world.account('discord', 'receiving')
    expect(await discord.user('me').ask(/\w{5}-\w{5}$/m.exec(screen)[0])).toContain('You are an owner')
    await wechat.user(wechat.scanner).ask('which model')
    expect((await model.asked('which model')).body.model).toBe('right-7b')
  })

  test('changes the language and the DeepSeek key, and skips the rest', async () => {
    using tmux = wizard()
    await tmux.at('한국어', 'Down', 'Down', 'Enter')
    await tmux.at('保持 \\w+-7b', 'Up', 'Up', 'Enter')
    await tmux.at('留空则沿用', 'sk-from-the-wizard', 'Enter')
    await tmux.at('要连接账号吗', 'Enter')
    await tmux.at('SiliconFlow', 'Enter')
    const screen = await tmux.shows('left with 0')
    expect(screen).toContain('模型有回应')
    expect(screen).not.toContain('sk-from-the-wizard')
    expect(saved().language).toBe('zh-CN')
    expect(read('.credentials.yaml')).toContain('sk-from-the-wizard')
    expect((await world.admin('status')).model).toMatch(/^deepseek/)
  })

  test('ends with 130 at Ctrl-C', async () => {
    using tmux = wizard()
    await tmux.at('한국어', 'C-c')
    await tmux.shows('left with 130')
    expect(tmux.ask('cursor_flag')).toBe('1')
    tmux.enter('clear')
    tmux.command('login telegram')
    await tmux.at('token', 'C-c')
    await tmux.shows(/BotFather[\s\S]*left with 130/)
  })
})
