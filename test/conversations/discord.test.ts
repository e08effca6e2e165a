import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ChannelType, MessageFlags, MessageType } from 'discord-api-types/v10'
import { describe, expect, test } from 'vitest'
import DiscordSimulator from '../simulators/discord.ts'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { root } from '../support/dsh.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const MINUTE = 60_000
const groups = ['general', 'roles', 'talk', 'hush', 'plain', 'forum', 'bots', 'undo', 'ask', 'menu', 'gone', 'busy']
const options = {
  on: ['discord'],
  configure: (config, { discord }) => {
    config.accounts.discord.groups = groups.map(
      (name) => discord.group(name, name === 'forum' ? ChannelType.GuildForum : undefined).id,
    )
  },
}

describe('in a server', () => {
  const world = sharedWorld(options)
  const { discord, model } = world

  test('a mention is answered in a thread made from it, and each thread is a conversation', async () => {
    const general = discord.group('general')
    const first = general.mention('mei', 'my cat is Tofu')
    const thread = await general.threadOf(first)
    expect(await thread.next()).toContain('my cat is Tofu')
    expect(thread.channel.name).toBe('my cat is Tofu')
    expect(model.requests.at(-1).prompt).not.toContain('<@')
    expect(await general.marked(first, '✅')).toEqual(['👀', '✅'])
    const { session } = model.requests.at(-1)

    const reply = thread.say('and her age?', { from: 'ken', replyTo: thread.bubbles[0] })
    expect(await thread.nextBubble()).toMatchObject({ replyTo: reply.id })
    expect(model.requests.at(-1)).toMatchObject({ session, prompt: expect.stringMatching(/ken.*Quoting you.*Tofu/s) })
    await thread.marked(reply, '✅')

    await (await general.threadOf(general.mention('ken', 'something else'))).next()
    expect(model.requests.at(-1).session).not.toBe(session)
    expect(general.texts).toEqual([])
  })

  test("the bot's own role counts as a mention, and another role does not", async () => {
    const channel = discord.group('roles')
    channel.say(`<@&${discord.idOf('moderators')}> help us`, { from: 'mei' })
    await world.reaches(channel, 'ignored')
    const message = channel.say(`<@&${discord.roleId}> greet <@${discord.person('ken').id}>`, { from: 'mei' })
    expect(await (await channel.threadOf(message)).next()).toBe('echo: greet @ken')
  })

  test('it first reads what was said since it last looked, even before it was there', async () => {
    const channel = discord.group('talk')
    discord.gateway.absent = true
    const thread = channel.startThread('lunch', channel.say('where shall we eat?', { from: 'mei' }))
    thread.say('noodles', { from: 'ken' })
    discord.gateway.absent = false
    thread.mention('mei', 'decide')
    await thread.next()
    expect(model.requests.at(-1).prompt).toMatch(/mei.*where shall we eat.*ken.*noodles.*decide/s)
    thread.say('too spicy', { from: 'ken' })
    thread.mention('mei', 'again')
    await thread.next()
    expect(model.requests.at(-1).prompt).toContain('too spicy')
    expect(model.requests.at(-1).prompt).not.toMatch(/noodles|echo:/)

    await (await channel.threadOf(channel.mention('ken', 'sum up'))).next()
    expect(model.requests.at(-1).prompt).toContain('where shall we eat')
  })

  test('stop needs no mention in its thread, and be quiet holds until it is named', async () => {
    const channel = discord.group('hush')
    model.when(/endless$/, says('never', { after: gate().opened }))
    const request = channel.mention('mei', 'endless')
    const thread = await channel.threadOf(request)
    await model.asked('endless')
    expect(await thread.ask('stop', { from: 'mei' })).toBe('Stopped.')
    await channel.marked(request, '🛑')

    await thread.marked(thread.say('be quiet', { from: 'mei' }), '🫡')
    thread.say('still there?', { from: 'ken', replyTo: thread.bubbles[0] })
    expect(await world.reaches(channel, 'ignored')).toMatchObject({ reason: 'quiet' })
    thread.mention('ken', 'come back')
    expect(await thread.next()).toContain('come back')
    expect(thread.texts).toHaveLength(2)
  })

  test('where threads are not permitted, the channel is one conversation', async () => {
    const channel = Object.assign(discord.group('plain'), { threadsAllowed: false })
    const first = channel.mention('mei', 'no threads here')
    expect(await channel.nextBubble()).toMatchObject({ text: 'echo: no threads here', replyTo: first.id })
    const { session } = model.requests.at(-1)
    const second = channel.say('go on', { from: 'mei', replyTo: channel.bubbles[0] })
    expect(await channel.nextBubble()).toMatchObject({ replyTo: second.id })
    expect(model.requests.at(-1).session).toBe(session)
    await channel.marked(second, '✅')
  })

  test('a forum post is answered in itself', async () => {
    const post = discord.group('forum').startThread('How?')
    const opening = post.mention('mei', 'how does it work?', { id: post.channel.id })
    expect(await post.next()).toBe('echo: how does it work?')
    await post.marked(opening, '✅')
  })

  test("other bots, webhooks and Discord's own notices are not answered", async () => {
    const channel = discord.group('bots')
    discord.person('robot', { bot: true })
    channel.mention('robot', 'beep')
    channel.mention('hook', 'beep', { webhook_id: discord.idOf('hook') })
    channel.mention('mei', 'beep', { type: MessageType.ChannelPinnedMessage })
    await (await channel.threadOf(channel.mention('mei', 'a person'))).next()
    expect(await world.traces(channel)).toHaveLength(1)
  })

  test('a channel that is not approved gets one notice, and no model call', async () => {
    const channel = discord.group('elsewhere')
    const thread = await channel.threadOf(channel.mention('eve', 'let me in'))
    await thread.next()
    expect(await world.admin('people')).toContainEqual(expect.objectContaining({ id: channel.id, standing: 'pending' }))
    expect(model.about('let me in')).toEqual([])
  })

  test('deleting a message withdraws it, in a direct chat and where it began a thread', async () => {
    for (const [index, chat] of [world.member('discord'), discord.group('undo')].entries()) {
      model.when(`mistake ${index}`, says('never', { after: gate().opened }))
      const message = chat.mention('mei', `mistake ${index}`)
      const request = await model.asked(`mistake ${index}`)
      chat.unsend(message)
      await model.until(() => request.closedAt)
      await world.settled()
      expect(chat.texts).toEqual([])
    }
  })

  test('deleting a thread stops its work, and nothing moves to the channel', async () => {
    const channel = discord.group('gone')
    model.when('doomed', says('never', { after: gate().opened }))
    const thread = await channel.threadOf(channel.mention('mei', 'doomed'))
    const request = await model.asked('doomed')
    thread.remove()
    await model.until(() => request.closedAt)
    await world.settled()
    expect([...channel.texts, ...thread.texts]).toEqual([])
  })

  test('a tap is acknowledged and answers its question, as a typed number does', async () => {
    const owner = world.owner('discord')
    const choices = ['a', 'b', 'c', 'd', 'e', 'f'.repeat(100)].map((label) => ({ label }))
    const question = calls('ask_user_question', { questions: [{ id: 'q', question: 'Which?', options: choices }] })
    const report = ({ toolResult }) => says(JSON.parse(toolResult).answers[0].selected[0])
    model.when('pick one', question, report, question, report)
    owner.say('pick one')
    const { buttons } = await owner.nextBubble()
    expect(await owner.tap(buttons[1])).toMatchObject({ type: 6 })
    expect(await owner.next()).toBe('b')
    await owner.ask('pick one')
    expect(await owner.ask('3')).toBe('c')

    const channel = discord.group('ask')
    const thread = await channel.threadOf(channel.mention('mei', 'hello'))
    await thread.next()
    expect(await thread.tap(buttons[0], 'ken')).toMatchObject({ type: 6 })
    expect(await thread.next()).toContain('no longer open')
  })

  test("commands are in Discord's menu in each language, and work from there", async () => {
    const entry = await discord.until(() => discord.commands.find(({ name }) => name === 'new'))
    expect(entry).toMatchObject({
      description: 'Start a new conversation',
      name_localizations: { 'zh-TW': '新對話', ko: '새대화' },
      description_localizations: { ja: '新しい会話を始める' },
    })
    const channel = discord.group('menu')
    const thread = await channel.threadOf(channel.mention('mei', 'remember Mochi'))
    await thread.next()
    thread.say('Mochi is a dog', { from: 'ken' })
    expect(await thread.command('new', 'mei')).toMatchObject({ type: 4, message: { content: '/new' } })
    await thread.next()
    thread.mention('mei', 'who?')
    await thread.next()
    expect(model.requests.at(-1).raw).not.toContain('Mochi')
    await thread.marked((await thread.command('quiet', 'mei')).message, '🫡')
  })
})

describe('in a direct chat', () => {
  const world = sharedWorld(options)
  const { discord, model } = world

  test('an answer streams in one silent message, and ends as one new message', async () => {
    const mei = world.member('discord')
    const [second, last] = [gate(), gate()]
    model.when('a story', says(['Once **upon', second.opened, ' a time** @everyone', last.opened, ' slept.']))
    mei.say('a story')
    const preview = await discord.until(() => mei.previews[0])
    second.open()
    await discord.until(() => preview.texts[1])
    expect(mei.texts).toEqual([])
    last.open()
    expect(await mei.next()).toBe('Once **upon a time** @everyone slept.')
    expect(preview.texts.slice(0, 2)).toEqual(['Once **upon**', 'Once **upon a time** @everyone'])
    expect(mei.previews).toEqual([expect.objectContaining({ removed: true })])
    expect(mei.typing).toBeGreaterThan(0)
  })

  test('the tool in use is shown, and a failed turn is marked', async () => {
    const mei = world.member('discord')
    const held = gate()
    model.when('take a note', calls('parley_write', { path: 'a.txt', content: 'x' }), {
      ...fails(400),
      after: held.opened,
    })
    const message = mei.say('take a note')
    expect((await discord.until(() => mei.previews[0])).texts[0]).toMatch(/^-# .*write/)
    held.open()
    expect(await mei.marked(message, '❌')).toEqual(['👀', '❌'])
  })

  test('a preview left by kill -9 is removed', async () => {
    const mei = world.member('discord')
    const more = gate()
    model.when('cut short', says(['Half', more.opened, ' an ans', gate().opened]), says('The whole answer.'))
    const message = mei.say('cut short')
    const preview = await discord.until(() => mei.previews[0])
    more.open()
    await discord.until(() => preview.texts[1])
    await world.dsh.end('SIGKILL')
    expect(preview.removed).toBe(false)
    await world.boot()
    expect(await mei.next()).toBe('The whole answer.')
    await discord.until(() => preview.removed)
    await mei.marked(message, '✅')
  })

  test.for([
    ['| 名稱 | 價格 |\n| --- | --- |\n| 茶 | 30 |\n| 咖啡 | 60 |', '名稱: 茶\n價格: 30\n\n名稱: 咖啡\n價格: 60'],
    [
      '__init__ is 2*3*4 ||x|| at https://a.example/b_c_d',
      '\\_\\_init\\_\\_ is 2\\*3\\*4 \\|\\|x\\|\\| at https://a.example/b_c_d',
    ],
    ['#### Deep\n\n[docs](https://a.example) `a_b`', '### Deep\n\n[docs](<https://a.example>) `a_b`'],
    ['````md\n```js\n| a |\n```\n````', '```md\n`\u200b`\u200b`js\n| a |\n`\u200b`\u200b`\n```'],
  ])('%j is written in the Markdown that Discord draws', async ([written, shown]) => {
    model.when('format this', says(written))
    expect(await world.member('discord').ask('format this')).toBe(shown)
  })

  test('long code is closed and reopened in each message, within the rate limit', async () => {
    const mei = world.member('discord')
    const lines = Array.from({ length: 300 }, (_, index) => `  value_${index} = a * b  # <@1> line ${index}`)
    model.when('long code', says(`\`\`\`python\n${lines.join('\n')}\n\`\`\``))
    mei.say('long code')
    await world.reaches(mei, 'delivered')
    expect(mei.texts.length).toBeGreaterThan(5)
    expect(mei.texts.flatMap((text) => /^```python\n(.*)\n```$/s.exec(text)[1].split('\n'))).toEqual(lines)
  })

  test('attachments, stickers and forwarded messages are described to the model', async () => {
    const mei = world.member('discord')
    const attachments = [
      { filename: 'cat.png', content_type: 'image/png' },
      { filename: 'tax.pdf', content_type: 'application/pdf' },
    ]
    await mei.ask('', { attachments, sticker_items: [{ name: 'Wave' }] })
    expect(model.requests.at(-1).prompt).toMatch(/picture: cat\.png.*file: tax\.pdf.*sticker: Wave/s)
    await mei.ask('', { attachments: [{ filename: 'a.ogg' }], flags: MessageFlags.IsVoiceMessage })
    expect(model.requests.at(-1).prompt).toContain('[voice')
    await mei.ask('', { message_snapshots: [{ message: { content: 'passed along', mentions: [] } }] })
    expect(model.requests.at(-1).prompt).toContain('> passed along')
  })

  test('a 429 is waited out for as long as Discord asks, and a closed chat is given up', async () => {
    const [mei, closed] = [world.member('discord'), world.member('discord')]
    discord.retryAfter = 60
    mei.say('patience')
    await expect.poll(() => world.logs()).toContain('Discord limits the rate')
    closed.refusal = 50007
    closed.say('hello')
    expect((await world.reaches(closed, 'failed')).reason).toContain('50007')
    await world.advance(30_000)
    await world.member('discord').ask('meanwhile')
    expect(mei.texts).toEqual([])
    await world.advance(31_000)
    expect(await mei.next()).toBe('echo: patience')
  })

  test.for(['lose', 'drop'])('a send in doubt (%s) is shown once after its nonce has expired', async (outage) => {
    const mei = world.member('discord')
    await mei.ask('same words')
    await world.settled()
    const failed = discord.failedSends
    discord.outage = outage
    mei.say('same words')
    await discord.until(() => discord.failedSends > failed)
    await world.dsh.end('SIGKILL')
    discord.outage = undefined
    await world.advance(4 * MINUTE)
    await world.boot()
    await world.reaches(mei, 'delivered')
    expect(mei.texts).toEqual(['echo: same words', 'echo: same words'])
  })
})

describe('the connection', () => {
  test('a cut, a frame that makes no sense and unanswered heartbeats are healed by resuming', async () => {
    await using world = await openWorld(options)
    const { gateway } = world.discord
    const mei = world.member('discord')
    gateway.close()
    expect(await mei.ask('during the cut')).toBe('echo: during the cut')
    gateway.heartbeatMs = 500
    gateway.raw({ op: 9, d: null })
    await world.discord.until(() => gateway.resumes === 2)
    await world.account('discord', 'receiving')

    gateway.stall()
    expect(await mei.ask('during the stall')).toBe('echo: during the stall')
    await world.account('discord', 'receiving')
    await expect.poll(() => world.logs()).toMatch(/discord is reconnecting.*Zombie/)
    expect(gateway.identifies).toBe(1)
  })

  test('a new session and a restart catch up from history, oldest first and each message once', async () => {
    await using world = await openWorld(options)
    const { discord, model } = world
    const [mei, channel] = [world.member('discord'), discord.group('busy')]
    await mei.ask('before')
    const thread = await channel.threadOf(channel.mention('ken', 'a thread'))
    await thread.next()
    await world.advance(5000)
    discord.gateway.forgetSessions()
    discord.gateway.close()
    expect(await mei.ask('between sessions')).toBe('echo: between sessions')
    expect(discord.gateway.identifies).toBe(2)

    await world.settled()
    await world.dsh.end('SIGTERM')
    mei.say('long ago')
    await world.advance(25 * 60 * MINUTE)
    mei.say('missed one')
    mei.say('missed two')
    thread.mention('ken', 'in the thread')
    for (let count = 0; count < 230; count++) channel.say(`chatter ${count}`, { from: 'ken' })
    const last = channel.mention('ken', 'after the chatter')
    await world.boot()
    expect(await (await channel.threadOf(last)).next()).toContain('after the chatter')
    expect(await thread.next()).toContain('in the thread')
    await world.settled()
    expect(
      mei.texts
        .slice(2)
        .join(' ')
        .match(/missed \w+|long ago/g),
    ).toEqual(['missed one', 'missed two'])
    expect(model.about('between sessions')).toHaveLength(1)
  })

  test.for([
    [4004, /refused token/],
    [4011, /more servers/],
    [4013, /Update dsh-parley/],
  ])('close code %i stops the account, says what to change, and leaves the rest running', async ([code, advice]) => {
    await using world = await openWorld({ on: ['discord', 'line'] })
    const { gateway } = world.discord
    gateway.close(code)
    expect(JSON.stringify(await world.account('discord', 'failed'))).toMatch(advice)
    await world.advance(60 * MINUTE)
    expect(await world.member('line').ask('still here')).toBe('echo: still here')
    await world.account('discord', 'failed')
    expect(gateway).toMatchObject({ identifies: 1, resumes: 0 })
  })

  test('a missing intent is named, costs one session, and heals once it is switched on', async () => {
    await using world = await openWorld({ ...options, boot: false })
    const { discord } = world
    discord.contentIntent = false
    await world.boot()
    expect(JSON.stringify(await world.account('discord', 'failed'))).toContain('Message Content Intent')
    await world.advance(2 * MINUTE)
    await world.account('discord', 'failed')
    discord.contentIntent = true
    await expect.poll(() => world.advance(MINUTE).then(() => discord.gateway.identifies), { timeout: 20_000 }).toBe(2)
    await world.account('discord', 'receiving')
  })

  test("the last of the day's sessions are not used", async () => {
    await using world = await openWorld({ ...options, boot: false })
    const { gateway } = world.discord
    gateway.sessionsLeft = 3
    await world.boot()
    expect(JSON.stringify(await world.account('discord', 'reconnecting'))).toContain('60 min')
    expect(gateway.identifies).toBe(0)
    gateway.sessionsLeft = 1000
    await world.advance(60 * MINUTE)
    await world.account('discord', 'receiving')
  })

  test('two bots run side by side, each in a session of its own', async () => {
    const other = new DiscordSimulator()
    other.bot = other.person('Other', { bot: true })
    other.token = other.newToken()
    await using _stopped = { [Symbol.asyncDispose]: () => other.stop() }
    await other.start()
    const configure = ({ accounts }) =>
      Object.assign(accounts, { other: other.account({ members: [other.idOf('mei')] }) })
    await using world = await openWorld({ on: ['discord'], configure })
    for (const { gateway } of [world.discord, other]) gateway.close()
    expect(await world.member('discord').ask('one')).toBe('echo: one')
    expect(await other.user('mei').ask('two')).toBe('echo: two')
    for (const { gateway } of [world.discord, other]) expect(gateway).toMatchObject({ identifies: 1, resumes: 1 })
    expect(other.violations).toEqual([])
  })
})

test("loading Discord's SDKs leaves the process's dispatcher alone", () => {
  const chunks = readdirSync(join(root, 'lib'))
    .map((name) => join(root, 'lib', name))
    .filter((path) => path.endsWith('.js') && /DiscordAPIError|WebSocketShard/.test(readFileSync(path, 'utf8')))
  expect(chunks).not.toEqual([])
  const script = `
    const key = Symbol.for('undici.globalDispatcher.1')
    new Response()
    const before = globalThis[key]
    for (const chunk of ${JSON.stringify(chunks.map((path) => pathToFileURL(path)))}) await import(chunk)
    console.log(before !== undefined && globalThis[key] === before)`
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })).toBe('true\n')
})

describe('login', () => {
  const world = sharedWorld({ on: [] })
  const { discord, model } = world
  const saved = () => JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8')).accounts
  const login = async (token, ...args) => {
    const command = world.command('login', 'discord', '--set', `apiUrl=${discord.url}/api`, ...args)
    command.child.stdin.end(`${token}\n`)
    return { code: await command.exited, output: command.output }
  }

  test.for(['wrong-token', '權杖'])('%s is refused, and nothing is saved', async (token) => {
    expect(await login(token)).toMatchObject({ code: 1, output: expect.stringContaining('Discord refused token') })
    expect(saved()).toEqual({})
  })

  test('it names a missing intent, and builds the invite link', async () => {
    discord.contentIntent = false
    const { code, output } = await login(` Bot ${discord.token} `, '--users', discord.idOf('mei'))
    expect(code).toBe(0)
    expect(output).toMatch(/called Parley.*Message Content Intent/s)
    expect(output).toContain(`client_id=${discord.bot.id}&scope=bot+applications.commands&permissions=309237763136`)
    await world.account('discord', 'failed')
    expect(output + world.logs()).not.toContain(discord.token)
  })

  test('a token that was reset is reported, and its successor keeps the account and its conversations', async () => {
    const mei = discord.user('mei')
    const renew = async () => {
      discord.token = discord.newToken()
      expect((await login(discord.token)).output).not.toMatch(/called Parley.*Message Content Intent/s)
      await world.account('discord', 'receiving')
    }
    discord.contentIntent = true
    await renew()
    await mei.ask('my cat is Tofu')
    await world.settled()
    discord.token = discord.newToken()
    await world.restart()
    expect(JSON.stringify(await world.account('discord', 'failed'))).toContain('refused token')
    await renew()
    await mei.ask('who is my cat?')
    expect(model.requests.at(-1).raw).toContain('Tofu')
    expect(Object.keys(saved())).toEqual(['discord'])
  })
})
