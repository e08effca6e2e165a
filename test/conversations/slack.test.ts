import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { manifest } from '../../src/channels/slack/manifest.ts'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { eventually } from '../support/dsh.ts'
import { sharedWorld } from '../support/worlds.ts'

const ROOMS = Array.from({ length: 30 }, (_, index) => `room${index}`)

function slackWorld(settings = {}) {
  const world = sharedWorld({
    on: ['slack', 'line'],
    configure: ({ accounts }, { slack }) =>
      Object.assign(accounts.slack, { groups: ROOMS.map((name) => slack.group(name).id), ...settings }),
  })
  const unused = [...ROOMS]
  return { world, slack: world.slack, model: world.model, room: () => world.slack.group(unused.pop()) }
}

/** Moves time along until `check` holds, for what the bot does only after a wait. */
const later = (world, ms, check) => eventually(async () => (await check()) || world.advance(ms))
const accountOf = async (world) => (await world.admin('status')).accounts.find(({ name }) => name === 'slack')
const becomes = (world, state) =>
  later(world, 1000, async () => {
    const account = await accountOf(world)
    return account.state === state && account
  })

test('docs/slack-manifest.json', async () => {
  await expect(`${JSON.stringify(manifest, null, 2)}\n`).toMatchFileSnapshot('../../docs/slack-manifest.json')
})

describe('conversations', () => {
  const { world, slack, model, room } = slackWorld()

  test("a direct chat's top level is one conversation, and each thread in it another", async () => {
    const mei = world.member('slack')
    const { ts } = await mei.say('top secret')
    const answer = await mei.nextBubble()
    expect(answer.thread).toBeUndefined()
    await mei.say('aside', { thread: ts })
    expect(await mei.nextBubble()).toMatchObject({ text: 'echo: aside', thread: ts })
    expect(model.requests.at(-1).raw).not.toContain('top secret')
    await mei.ask('why so?', { thread: answer.ts })
    expect(model.requests.at(-1).prompt).toContain('[Quoting you:]\n> echo: top secret')
  })

  test('a mention that arrives as two events, twice, is answered once in its thread', async () => {
    const team = room()
    const said = await team.mention('ken', 'only once')
    expect(said.envelopes).toHaveLength(2)
    await team.deliver(said)
    await world.reaches(team, 'delivered')
    await world.settled()
    expect(team.bubbles).toMatchObject([{ thread: said.ts, text: 'echo: only once' }])
    expect(model.about('only once')).toHaveLength(1)
  })

  test('it first reads what was said since it last looked, and nothing of other threads', async () => {
    const team = room()
    const other = await team.say('in the channel', { from: 'ann' })
    await team.say('in another thread', { from: 'ann', thread: other.ts })
    const { ts: thread } = await team.mention('ken', 'first look')
    await team.next()
    expect(model.requests.at(-1).prompt).toMatch(/> ann #\d+: in the channel\n\n.*from ken/)
    for (let line = 1; line <= 22; line++) await team.say(`remark ${line}.`, { from: 'ann', thread })
    await team.mention('ken', 'second look', { thread })
    await team.next()
    const { prompt, raw } = model.requests.at(-1)
    expect(prompt.match(/remark \d+/g)).toEqual(Array.from({ length: 20 }, (_, index) => `remark ${index + 3}`))
    expect(prompt).not.toContain('first look')
    expect(raw).not.toContain('in another thread')
    expect(team.bubbles).toHaveLength(2)
  })

  test('a reply in a thread that the bot began needs no mention', async () => {
    const team = room()
    await team.slash('/parley', 'tell a joke', 'ken')
    const joke = await team.nextBubble()
    expect(joke).toMatchObject({ text: 'echo: tell a joke', thread: undefined })
    await team.say('explain it', { from: 'ann', thread: joke.ts })
    expect((await team.nextBubble()).thread).toBe(joke.ts)
    expect(model.requests.at(-1).prompt).toContain('[Quoting you:]\n> echo: tell a joke')
  })

  test('other bots, notices and odd frames are ignored', async () => {
    const team = room()
    await team.mention('rival', 'from a bot', { bot_id: 'B0RIVAL' })
    await team.mention('ken', 'has joined', { subtype: 'channel_join' })
    for (const frame of ['null', 'not json', '{}']) slack.sockets.sendRaw(frame)
    await slack.sockets.deliver('events_api', {})
    await slack.sockets.deliver('interactive', { type: 'block_actions', channel: {}, actions: [{ value: 'x' }] })
    await team.mention('ken', 'from a person')
    await team.next()
    expect(await world.traces(team)).toHaveLength(1)
    expect(world.dsh.output).not.toMatch(/socket-mode|web-api/i)
  })

  test('a channel that is not listed becomes one request, under its name', async () => {
    const lobby = slack.group('lobby')
    await lobby.invite()
    await lobby.mention('ken', 'let me in')
    await world.settled()
    expect(lobby.texts).toHaveLength(1)
    expect(model.about('let me in')).toEqual([])
    await expect
      .poll(() => world.admin('people'))
      .toContainEqual(expect.objectContaining({ id: lobby.id, name: 'lobby', standing: 'pending' }))
  })

  test("Slack's syntax is decoded, and files are named", async () => {
    const mei = world.member('slack')
    const files = [
      { name: 'cat.png', mimetype: 'image/png' },
      { name: 'plan.pdf', mimetype: 'application/pdf' },
    ]
    const text =
      'a &lt;b&gt; &amp;lt; <https://a.example/?x=1&amp;y|docs> <http://b.example|b.example> <#C1|dev> <!here>'
    await mei.ask(text, { subtype: 'file_share', files })
    const { prompt } = model.requests.at(-1)
    expect(prompt).toContain('a <b> &lt; docs (https://a.example/?x=1&y) b.example #dev @here')
    expect(prompt).toMatch(/picture: cat\.png.*\n.*file: plan\.pdf/)
  })

  test('a deleted message goes unanswered', async () => {
    const mei = world.member('slack')
    model.when('sent in error', says('never', { after: gate().opened }))
    const said = await mei.say('sent in error')
    const request = await model.asked('sent in error')
    await mei.unsend(said)
    await model.until(() => request.closedAt)
    expect(await mei.ask('what I meant')).toBe('echo: what I meant')
  })

  test('commands work as plain words, after /parley, and under their own names', async () => {
    const mei = world.member('slack')
    const before = model.requests.length
    expect(await mei.ask('retry')).toBe('There is nothing to retry.')
    await mei.slash('/retry', '')
    expect(await mei.next()).toBe('There is nothing to retry.')
    await mei.slash('/parley', '', undefined, slack.user('colleague').channel)
    expect(await mei.next()).toContain('/status')
    expect(model.requests).toHaveLength(before)
  })

  test('a message is marked as taken and then as done, and its thread shows work', async () => {
    const team = room()
    const held = gate()
    model.when('mark me', says('marked', { after: held.opened }))
    const said = await team.mention('ken', 'mark me')
    await team.marked(said, 'eyes')
    await slack.until(() => team.statuses.includes('processing'))
    held.open()
    await team.marked(said, 'white_check_mark')
    await slack.until(() => team.statuses.at(-1) === 'active')
    expect(await team.next()).toBe('marked')
  })

  test('a failure is marked, and the mark goes when it is tried again', async () => {
    const mei = world.member('slack')
    model.when('fail once', fails(400), says('mended'))
    const said = await mei.say('fail once')
    await mei.marked(said, 'x')
    await mei.next()
    expect(await mei.ask('retry')).toBe('mended')
    await mei.marked(said, 'white_check_mark')
  })

  test.for(['word', 'button'])('stop, as a %s, ends the turn in that thread', async (way) => {
    const team = room()
    model.when(`endless ${way}`, says(['Going', gate().opened]))
    const said = await team.mention('ken', `endless ${way}`)
    await slack.until(() => team.previews[0])
    await (way === 'word' ? team.say('stop', { from: 'ann', thread: said.ts }) : team.pressStop(said.ts, 'ann'))
    expect(await team.nextBubble()).toMatchObject({ text: 'Stopped.', thread: said.ts })
    await team.marked(said, 'black_square_for_stop')
    await slack.until(() => team.previews.every(({ gone }) => gone))
  })

  test('a question has buttons, and a typed number works too', async () => {
    const owner = world.owner('slack')
    const options = [{ label: 'Tea' }, { label: 'Coffee '.repeat(20) }]
    const ask = calls('ask_user_question', { questions: [{ id: 'q', question: 'Which?', options }] })
    const report = ({ toolResult }) => says(JSON.parse(toolResult).answers[0].selected[0].slice(0, 6))
    model.when('a drink', ask, report, ask, report)
    const { ts: thread } = await owner.say('hello')
    await owner.next()
    await owner.say('a drink', { thread })
    const menu = await owner.nextBubble()
    await owner.tap(menu, 1)
    expect(await owner.nextBubble()).toMatchObject({ text: 'Coffee', thread })
    await owner.ask('a drink')
    expect(await owner.ask('1')).toBe('Tea')
  })

  test('in a thread an answer streams, pings nobody, and ends as one new message', async () => {
    const team = room()
    const [first, second] = [gate(), gate()]
    const pieces = ['Hello <', first.opened, '!channel> and <@U123> @here', second.opened, ' [x](!everyone) `<!here>`']
    model.when('stream it', says(pieces))
    const { ts } = await team.mention('ken', 'stream it')
    const preview = await slack.until(() => team.previews[0])
    first.open()
    await slack.until(() => preview.views.at(-1).includes('here'))
    second.open()
    expect((await team.next()).replaceAll('\u2060', '')).toBe(
      'Hello <!channel> and <@U123> @here x (!everyone) `<!here>`',
    )
    await slack.until(() => preview.gone)
    expect(team.previews).toMatchObject([{ via: 'stream', thread: ts, streaming: false }])
    expect(team.bubbles).toHaveLength(1)
  })

  test('a stream names the tool in use', async () => {
    const owner = world.owner('slack')
    const held = gate()
    model.when(
      'use a tool',
      calls('bash', { command: 'true', description: 'Nothing' }),
      says('used', { after: held.opened }),
    )
    const { ts: thread } = await owner.say('hello')
    await owner.next()
    await owner.say('use a tool', { thread })
    expect(await slack.until(() => owner.previews.at(-1)?.tasks?.[0])).toMatch(/^in_progress: .*bash/)
    held.open()
    expect(await owner.next()).toBe('used')
  })

  test.for([
    ['outside a thread', {}, ['edits']],
    [
      'when streams are refused',
      { 'chat.startStream': 'not_allowed', 'agents.sessions.setStatus': 'not_allowed' },
      ['edits'],
    ],
    ['when Slack closes the stream', { 'chat.appendStream': 'message_not_in_streaming_state' }, ['stream', 'edits']],
  ])('a preview is an edited message %s', async ([when, refusals, ways]) => {
    const chat = when.includes('thread') ? world.member('slack') : room()
    const gates = [gate(), gate(), gate()]
    slack.refusals = refusals
    model.when(when, says(['one', gates[0].opened, ' two <!here> x', gates[1].opened, ' three', gates[2].opened]))
    await (chat.direct ? chat.say(when) : chat.mention('ken', when))
    for (const [index, word] of ['one', 'two', 'three'].entries()) {
      await slack.until(() => chat.previews.at(-1)?.views.at(-1).includes(word))
      gates[index].open()
    }
    expect(await chat.next()).toMatch(/^one two .* three$/)
    await slack.until(() => chat.previews.every(({ gone }) => gone))
    slack.refusals = {}
    expect(chat.previews.map(({ via }) => via)).toEqual(ways)
  })

  test('tables become lines, and code and addresses stay as they are', async () => {
    const mei = world.member('slack')
    const code = '````md\n```js\na < b && c_d * 2\n```\n````'
    model.when('format it', says(`| 名 | Age |\n|---|---|\n| 美 | 3 |\n\n2*3*4 https://a.example/_b?c=d&e\n\n${code}`))
    expect(await mei.ask('format it')).toBe(`名: 美\nAge: 3\n\n2\\*3\\*4 https://a.example/_b?c=d&e\n\n${code}`)
  })

  test('only the part that Slack rejects is resent as plain text', async () => {
    const mei = world.member('slack')
    slack.invalidText = 'awkward'
    model.when('two parts', says(`**${'fine '.repeat(797).trim()}**\n\n**awkward** a < b, and so on and so forth`))
    await mei.say('two parts')
    await world.reaches(mei, 'delivered')
    slack.invalidText = undefined
    expect(mei.bubbles).toMatchObject([
      { plain: false },
      { plain: true, text: 'awkward a &lt; b, and so on and so forth' },
    ])
  })

  test('a rate limit is waited out, and an archived channel holds up nobody', async () => {
    const [mei, team] = [world.member('slack'), room()]
    team.archived = true
    await team.mention('ken', 'too late')
    expect(JSON.stringify(await world.reaches(team, 'failed'))).toContain('is_archived')
    slack.limits['chat.postMessage'] = 30
    await mei.say('limited')
    await slack.until(() => !slack.limits['chat.postMessage'])
    await later(world, 2000, () => mei.texts[0])
    expect(mei.texts).toEqual(['echo: limited'])
  })

  test.for([
    ['internal_error', 'delivered'],
    ['missing_scope', 'uncertain'],
  ])('a send whose response is lost is not repeated while history answers %s', async ([error, state]) => {
    const team = room()
    const held = gate()
    model.when(`lost ${error}`, says('once', { after: held.opened }))
    await team.mention('ken', `lost ${error}`)
    await model.asked(`lost ${error}`)
    Object.assign(slack, { outage: 'lose', refusals: { 'conversations.replies': error }, calls: [] })
    held.open()
    await slack.until(() => slack.calls.includes('conversations.replies'))
    Object.assign(slack, { outage: undefined, refusals: {} })
    await world.reaches(team, state)
    expect(team.texts).toEqual(['once'])
  })

  test("an owner with several threads is told once of another account's fault", async () => {
    const owner = world.owner('slack')
    const { ts: thread } = await owner.say('hello')
    await owner.next()
    await owner.ask('aside', { thread })
    world.wechat.expire()
    world.config.accounts.wechat = world.wechat.account()
    world.saveConfig()
    const alert = await owner.nextBubble()
    await world.settled()
    expect(owner.unread).toEqual([])
    expect(alert).toMatchObject({ text: expect.stringContaining('Scan again'), thread: undefined })
  })
})

describe('with followThreads and other bots allowed', () => {
  const { world, model, room } = slackWorld({ followThreads: true, bots: 'allow' })

  test('replies need no mention, until it is told to be quiet', async () => {
    const team = room()
    const { ts: thread } = await team.mention('ken', 'begin')
    await team.next()
    expect(await team.ask('go on', { from: 'ann', thread })).toBe('echo: go on')
    await team.marked(await team.say('be quiet', { from: 'ann', thread }), 'saluting_face')
    await team.say('among ourselves', { from: 'ann', thread })
    expect(await world.reaches(team, 'ignored')).toMatchObject({ reason: 'quiet' })
    await team.mention('ken', 'come back', { thread })
    expect(await team.next()).toBe('echo: come back')
    expect(model.requests.at(-1).prompt).toContain('among ourselves')
  })

  test('it answers another bot three times, and never itself', async () => {
    const team = room()
    const { ts: thread } = await team.mention('ken', 'talk')
    await team.next()
    const rival = { from: 'rival', thread, bot_id: 'B0RIVAL' }
    for (const turn of [1, 2, 3]) expect(await team.ask(`turn ${turn}`, rival)).toBe(`echo: turn ${turn}`)
    await team.say('turn 4', rival)
    expect(await world.reaches(team, 'ignored')).toMatchObject({ reason: 'bot-loop' })
    await world.settled()
    expect(team.texts).toHaveLength(4)
  })
})

describe('staying connected', () => {
  const { world, slack, model, room } = slackWorld()
  const { sockets } = slack

  test('after downtime it answers what it missed, oldest first and once', async () => {
    const [mei, team, unvisited] = [world.member('slack'), room(), room()]
    await mei.ask('before')
    const { ts: thread } = await team.mention('ken', 'before')
    await team.next()
    await world.settled()
    await world.dsh.end('SIGTERM')
    await slack.until(() => !sockets.connected)
    await mei.say('too old')
    await world.advance(25 * 3600_000)
    await mei.say('missed one')
    await mei.say('missed two')
    await team.mention('ken', 'missed reply', { thread })
    await unvisited.say('small talk', { from: 'ann' })
    const top = await unvisited.mention('ken', 'missed mention')
    await world.boot()
    await slack.until(() => mei.texts[1] && team.texts[1] && unvisited.texts[0])
    await unvisited.deliver(top)
    await world.settled()
    expect(
      mei.texts
        .slice(1)
        .join()
        .match(/missed \w+|too old/g),
    ).toEqual(['missed one', 'missed two'])
    expect(team.bubbles.slice(1)).toMatchObject([{ thread, text: 'echo: missed reply' }])
    expect(unvisited.bubbles).toMatchObject([{ thread: top.ts, text: 'echo: missed mention' }])
  })

  test('previews left by kill -9 are removed', async () => {
    const [mei, team] = [world.member('slack'), room()]
    let killed = false
    model.when('cut short', () => says(killed ? 'Whole.' : ['Half', gate().opened]))
    await mei.say('cut short')
    await team.mention('ken', 'cut short')

    await slack.until(() => mei.previews[0] && team.previews[0])
    // A whole turn later, the bot has recorded both.
    await world.member('slack').ask('meanwhile')
    killed = true
    await world.restart('SIGKILL')
    expect([await mei.next(), await team.next()]).toEqual(['Whole.', 'Whole.'])
    await slack.until(() => [...mei.previews, ...team.previews].every(({ gone }) => gone))
  })

  test('a socket that stops answering is reported, replaced and caught up on', async () => {
    const mei = world.member('slack')
    await mei.ask('hello')
    sockets.refusing = true
    sockets.stall()
    await mei.say('into the void')
    await world.account('slack', 'reconnecting')
    sockets.refusing = false
    expect(await mei.next()).toBe('echo: into the void')
    await world.account('slack', 'receiving')
  })

  test('it reconnects when Slack asks it to', async () => {
    sockets.dismiss('refresh_requested')
    await slack.until(() => sockets.connected)
    expect(await world.member('slack').ask('still there?')).toBe('echo: still there?')
  })

  test('a second copy is reported once it has stayed, and forgotten once it has gone', async () => {
    sockets.others = 1
    sockets.dismiss('refresh_requested')
    await slack.until(() => sockets.connected)
    expect(await world.member('slack').ask('shared')).toBe('echo: shared')
    expect((await accountOf(world)).state).toBe('receiving')
    await world.advance(60_000)
    expect((await world.account('slack', 'failed')).problems[0].en).toMatch(/Another program.*appToken/)
    sockets.others = 0
    await world.advance(10 * 60_000)
    await world.account('slack', 'receiving')
  })

  test.for([
    [/refused botToken/, { botToken: 'xoxb-another' }, 'refresh_requested'],
    [/refused appToken/, { appToken: 'xapp-another' }, 'refresh_requested'],
    [/botToken lacks these scopes: app_mentions:read, im:history/, { scopes: ['chat:write'] }, 'refresh_requested'],
    [/Socket Mode is switched off/, {}, 'link_disabled'],
  ])('it says %s, leaves the rest running, and recovers', async ([sentence, fault, reason]) => {
    const { botToken, appToken, scopes } = slack
    Object.assign(slack, fault)
    sockets.dismiss(reason)
    expect((await world.account('slack', 'failed')).problems[0].en).toMatch(sentence)
    expect(await world.member('line').ask('unharmed')).toBe('echo: unharmed')
    Object.assign(slack, { botToken, appToken, scopes })
    await becomes(world, 'receiving')
    for (const token of [botToken, appToken]) expect(world.logs()).not.toContain(token)
  })

  test('an answer waits out a revoked token, and its conversation follows the new ones', async () => {
    const mei = world.member('slack')
    const held = gate()
    model.when('my cat is Miso', says('Noted.', { after: held.opened }))
    await mei.say('my cat is Miso')
    await model.asked('my cat is Miso')
    Object.assign(slack, { botToken: 'xoxb-reinstalled', appToken: `xapp-1-${slack.appId}-2-regenerated` })
    held.open()
    expect((await world.account('slack', 'failed')).problems[0].en).toContain('botToken')
    Object.assign(world.config.accounts.slack, slack.account())
    world.saveConfig()
    await later(world, 1000, () => mei.texts[0])
    await world.account('slack', 'receiving')
    expect([await mei.next(), await mei.ask('who is my cat?')]).toEqual(['Noted.', 'echo: who is my cat?'])
    expect(model.requests.at(-1).raw).toContain('Miso')
  })
})

describe('login', () => {
  const world = sharedWorld({ on: [] })
  const { slack } = world
  const saved = () => JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8')).accounts
  const login = async ({ botToken = slack.botToken, appToken = slack.appToken }, ...args) => {
    const command = world.command('login', 'slack', '--set', `apiUrl=${slack.url}/api/`, ...args)
    command.child.stdin.end(` ${botToken} \n${appToken}\n`)
    return { code: await command.exited, output: command.output }
  }

  test.for([
    [/refused botToken/, { botToken: 'xoxb-wrong' }, {}],
    [/refused botToken/, { botToken: slack.appToken, appToken: slack.botToken }, {}],
    [/refused appToken/, { appToken: slack.botToken }, {}],
    [/lacks these scopes: chat:write, .*users:read/, {}, { scopes: ['app_mentions:read', 'im:history'] }],
    [/different Slack apps/, {}, { appId: 'A0OTHER' }],
  ])('it says %s and saves nothing', async ([sentence, typed, fault]) => {
    const { scopes, appId } = slack
    Object.assign(slack, fault)
    const result = await login(typed)
    Object.assign(slack, { scopes, appId })
    expect(result).toMatchObject({ code: 1, output: expect.stringMatching(sentence) })
    expect(saved()).toEqual({})
  })

  test('it links to the manifest, names what it must do without, and admits only those listed', async () => {
    slack.scopes = slack.scopes.filter((scope) => scope !== 'reactions:write')
    const { code, output } = await login({}, '--users', slack.idOf('mei'))
    expect(code).toBe(0)
    expect(JSON.parse(new URL(/https:\S+/.exec(output)[0]).searchParams.get('manifest_json'))).toEqual(manifest)
    expect(output).toMatch(/@parley in Acme.*lacks these scopes: reactions:write\./s)
    expect(output).not.toContain(slack.botToken)
    expect((await world.account('slack', 'receiving')).notes[0].en).toContain('reactions:write')
    expect(await slack.user('mei').ask('hello')).toBe('echo: hello')
    expect(await slack.user('eve').ask('hello')).toContain('private bot')
  })
})
