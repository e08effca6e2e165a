import { globSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({ configure: (config) => Object.assign(config, { agents: { maxIdle: 3 } }) })
const { model } = world
const bash = (command, extra = {}) => calls('bash', { command, description: 'Run it', ...extra })
const logOf = (session) => globSync(world.path('sessions', '*', session, 'session.*'))[0]
const typeAtDesk = (sessionId, text) =>
  world.desk('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })

describe('commands', () => {
  test('are found however they are typed, and anything else goes to the agent', async () => {
    const mei = world.member('line')
    for (const text of ['/help', '／ＨＥＬＰ', ' 帮助。', '/說明', 'Help?'])
      expect(await mei.ask(text)).toContain('/new – Start a new')
    for (const text of ['/etc/hosts is what?', 'help me', 'new']) expect(await mei.ask(text)).toBe(`echo: ${text}`)
  })

  test('/retry while a turn runs does not revive an older request', async () => {
    const mei = world.member('line')
    model.when('stopped for good', says('never', { after: gate().opened }))
    model.when('in hand', says('never', { after: gate().opened }))
    await mei.say('stopped for good')
    await mei.ask('/stop')
    await mei.say('in hand')
    expect(await mei.ask('/retry')).toContain('still working')
    await mei.ask('/stop')
  })

  test('/new leaves the old conversation behind, and may carry the first message', async () => {
    const mei = world.member('line')
    await mei.ask('OLD-TOPIC')
    expect(await mei.ask('/new')).toBe('Started a new conversation.')
    await mei.ask('MIDDLE-TOPIC')
    expect(model.requests.at(-1).raw).not.toContain('OLD-TOPIC')
    expect(await mei.ask('/new plan a trip')).toBe('echo: plan a trip')
    expect(model.requests.at(-1).raw).not.toContain('MIDDLE-TOPIC')
  })
})

test.for(['owner', 'member'])("the %s's requests only append, through time, release and restart", async (role) => {
  const mei = world[role]('wechat')
  for (let turn = 0; turn < 10; turn++) {
    await mei.ask(`${role} turn ${turn}`)
    if (turn % 3 === 0) await world.advance(3600_000)
    if (turn === 5) await world.restart('SIGTERM')
  }
  const requests = model.about(`${role} turn`).map(({ body }) => body)
  expect(requests).toHaveLength(10)
  for (const [index, { messages, tools }] of requests.slice(0, -1).entries()) {
    const next = requests[index + 1]
    expect(JSON.stringify([next.tools, next.messages.slice(0, messages.length)])).toBe(
      JSON.stringify([tools, messages]),
    )
  }
})

test('idle agents are released by number and by age, and resumed on demand; an idle day calls no model', async () => {
  const people = Array.from({ length: 8 }, () => world.member('line'))
  for (const person of people) await person.ask(`I am ${person.name}`)
  await eventually(async () => (await world.admin('status')).agents === 3)
  const before = model.requests.length
  await world.advance(24 * 3600_000)
  await eventually(async () => (await world.admin('status')).agents === 0)
  expect(model.requests).toHaveLength(before)
  await people[0].ask('who am I?')
  expect(model.requests.at(-1).raw).toContain(`I am ${people[0].name}`)
})

describe('a model error is one plain sentence, and the next message works', () => {
  const leak = 'key sk-abcdef1234567890 at /home/someone/.dsh'
  test.for([
    ['a bad key', fails(401, leak), /API key/],
    ['no balance', fails(402, `Insufficient Balance ${leak}`), /out of balance/],
    ['a bad request', fails(400, leak), /Something went wrong/],
    ['an outage', fails(503, leak), /cannot be reached/],
    ['only tool markup', says('<｜DSML｜function_calls><｜DSML｜invoke name="bash">'), /Something went wrong/],
    ['an empty answer', says(' '), /answered with nothing/],
  ])('%s', async ([name, reply, sentence]) => {
    const mei = world.member('line')
    model.when(name, reply)
    await mei.say(name)
    expect(await mei.next(40_000)).toMatch(sentence)
    expect(await mei.ask('and now?')).toBe('echo: and now?')
    expect(mei.texts[0]).not.toMatch(/sk-|\/home/)
    expect(world.logs()).not.toContain('sk-abcdef')
  })

  test('a timeout', async () => {
    const mei = world.member('wechat')
    model.when('silence', says('never', { after: gate().opened }), says('awake'))
    mei.say('silence')
    await model.asked('silence')
    await world.advance(181_000)
    expect(await mei.next()).toContain('took too long')
    expect(await mei.ask('/retry')).toBe('awake')
  })

  test('no key at all, in words that can be set', async () => {
    await using own = await openWorld({
      configure: (_config, { env }) => Object.assign(env, { DEEPSEEK_API_KEY: undefined }),
    })
    const mei = own.member('line')
    expect(await mei.ask('hello')).toContain('API key')
    own.config.texts = { error: 'Oops.' }
    own.saveConfig()
    await expect.poll(() => mei.ask('hello'), { timeout: 5000, interval: 400 }).toBe('Oops.')
  })

  test('an answer that reaches the length limit says so', async () => {
    const mei = world.member('line')
    model.when('endless', says('It goes on and', { finish: 'length' }))
    expect([await mei.ask('endless'), await mei.next()]).toEqual([
      'It goes on and',
      expect.stringContaining('length limit'),
    ])
  })
})

describe('after a crash', () => {
  test.for(['SIGKILL', 'SIGTERM'])(
    'a turn whose tool had effects is not repeated, and the chat is told once (%s)',
    async (signal) => {
      const owner = world.owner('line')
      const word = `count ${signal}`
      model.when(word, bash('echo x >> counter; pwd'), says('never', { after: gate().opened }), says('counted'))
      await owner.say(word)
      const counter = join((await model.asked(word, 2)).toolResult.trim(), 'counter')
      await world.restart(signal)
      expect(await owner.next()).toContain('/retry')
      await world.restart()
      await world.settled()
      expect([owner.texts.length, readFileSync(counter, 'utf8'), model.about(word).length]).toEqual([1, 'x\n', 2])
      expect(await owner.ask('/retry')).toBe('counted')
    },
  )

  test('a turn that had only read goes on, and so does the message queued behind it', async () => {
    const mei = world.member('line')
    model.when('look around', calls('parley_read', {}), says('never', { after: gate().opened }), undefined)
    await mei.say('look around')
    await model.asked('look around', 2)
    await mei.say('and then this')
    await world.restart()
    expect(await mei.next()).toBe('echo: look around + and then this')
  })

  test("an answer that is in dsh's log but not yet in the outbox is delivered without asking again", async () => {
    const mei = world.member('line')
    const held = gate()
    model.when('answered already', says('from the log', { after: held.opened }))
    await mei.say('answered already')
    const { session } = await model.asked('answered already')
    // Our database is put back to this moment, and dsh's log is left as it will be when the turn has ended.
    const files = ['parley.db', 'parley.db-wal']
      .map((name) => world.path('parley', name))
      .map((path) => [path, readFileSync(path)])
    world.line.outage = 'drop'
    held.open()
    await world.reaches(mei, 'sending')
    // The answer leaves while dsh is still saving it.
    await eventually(() => {
      using stored = new DatabaseSync(world.path('parley', 'parley.db'), { readOnly: true })
      return !stored.prepare("SELECT 1 FROM state WHERE scope = 'unsaved-answers' AND key = ?").get(session)
    }, 'the log to be saved')
    await world.dsh.end()
    world.line.outage = undefined
    rmSync(world.path('parley', 'parley.db-shm'))
    for (const [path, bytes] of files) writeFileSync(path, bytes)
    await world.boot()
    expect(await mei.next()).toBe('from the log')
    expect(model.about('answered already')).toHaveLength(1)
  })

  test.for(['deleted', 'corrupt'])('a session that is %s is replaced, with one notice and the answer', async (fate) => {
    const mei = world.member('line')
    await mei.ask('the old days')
    const log = logOf(model.requests.at(-1).session)
    await world.dsh.end('SIGTERM')
    if (fate === 'deleted') rmSync(dirname(log), { recursive: true })
    else writeFileSync(log, 'not a log')
    await world.boot()
    expect([await mei.ask('still there?'), await mei.next()]).toEqual([
      expect.stringContaining('started a new one'),
      'echo: still there?',
    ])
    expect(await mei.ask('good')).toBe('echo: good')
    if (fate === 'corrupt') expect(readFileSync(log, 'utf8')).toBe('not a log')
    rmSync(dirname(log), { recursive: true, force: true })
  })
})

test("an owner's working folder is used, and its going is survived; a passing error replaces nothing", async () => {
  await using own = await openWorld({
    configure(config, world) {
      mkdirSync(world.path('user', 'project'))
      config.accounts.line.workingFolder = '~/project'
      config.chatsRoot = world.path('user', 'chats')
    },
  })
  const owner = own.owner('line')
  own.model.when(
    'where',
    bash('pwd'),
    ({ toolResult }) => says(toolResult),
    bash('pwd'),
    ({ toolResult }) => says(toolResult),
  )
  expect(await owner.ask('where')).toBe(own.path('user', 'project'))

  await own.restart('SIGTERM')
  const [log] = globSync(own.path('sessions', '*', '*', 'session.*'))
  renameSync(log, `${log}.away`)
  mkdirSync(log)
  expect(await owner.ask('unreadable for now')).toContain('Something went wrong')
  rmSync(log, { recursive: true })
  renameSync(`${log}.away`, log)
  expect(await owner.ask('/retry')).toBe('echo: unreadable for now')
  expect(own.model.requests.at(-1).session).toBe(own.model.requests[0].session)

  renameSync(own.path('user', 'project'), own.path('user', 'moved'))
  expect(await owner.ask('where')).toContain('started a new one')
  expect(await owner.next()).toContain('workingFolder')
  expect(await owner.next()).toContain(own.path('user', 'chats', 'line-'))
})

describe('turns that the chat did not start', () => {
  test("a background job's result is delivered, and its agent is kept until then", async () => {
    const owner = world.owner('wechat')
    const flag = `${world.home}-go`
    model.when(/background job .*finished/is, says('The job is done.'))
    model.when(
      'start a job',
      bash(`until [ -e ${flag} ]; do sleep 0.05; done`, { run_in_background: true }),
      says('Started.'),
    )
    expect(await owner.ask('start a job')).toBe('Started.')
    await world.advance(3600_000)
    writeFileSync(flag, '')
    expect(await owner.next()).toBe('The job is done.')
  })

  test('one typed in the web UI shares the history and stays off the phone', async () => {
    const owner = world.owner('line')
    await owner.ask('from the phone')
    const { session } = model.requests.at(-1)
    const held = gate()
    model.when('busy desk', { ...fails(400), after: held.opened })
    await typeAtDesk(session, 'busy desk')
    await model.asked('busy desk')
    await owner.say('behind the desk')
    await world.reaches(owner, 'running')
    held.open()
    expect(await owner.next()).toBe('echo: behind the desk')
    expect(model.requests.at(-1)).toMatchObject({ session, raw: expect.stringContaining('busy desk') })
    expect(owner.texts).toHaveLength(2)
  })

  test("stopping the chat's turn in the web UI tells the chat", async () => {
    const owner = world.owner('line')
    model.when('stop me there', says('never', { after: gate().opened }))
    await owner.say('stop me there')
    await world.desk('session.cancel', { sessionId: (await model.asked('stop me there')).session })
    expect(await owner.next()).toContain('stopped from dsh')
    await world.restart('SIGTERM')
    expect(await owner.ask('after that')).toBe('echo: after that')
  })
})
