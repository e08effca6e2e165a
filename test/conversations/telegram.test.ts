import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { calls, fails, gate, says } from '../simulators/model.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const soon = (read) => expect.poll(read, { timeout: 20_000 })
const never = () => gate().opened

describe('one bot', () => {
  const KINDS = { forum: 'forum', abandoned: 'forum', growing: 'group', unannounced: 'group' }
  const TITLES = ['family', 'backlog', 'commands', 'hush', 'busy', 'noisy', 'live', 'crash', 'masked', 'secrets']
  const group = (title) => telegram.group(title, KINDS[title])
  const world = sharedWorld({
    on: ['telegram'],
    configure({ accounts }) {
      accounts.telegram.groups = [...TITLES, ...Object.keys(KINDS)].map((title) => group(title).id)
    },
  })
  const { telegram, model } = world
  const promptAbout = async (words) => (await model.asked(words)).prompt

  describe('private chats', () => {
    test('Start greets, and what a link adds to it does not reach the agent', async () => {
      const mei = world.member('telegram')
      mei.say('/start planted-words')
      await mei.next()
      await world.settled()
      expect(mei.texts).toEqual([expect.stringContaining('/help')])
      expect(model.about('planted-words')).toEqual([])
    })

    test('the menu holds the commands, in each language', async () => {
      const { menus } = telegram.bot
      await telegram.until(() => menus.has('ko'))
      expect([...menus.keys()]).toEqual(['', 'en', 'zh', 'ja', 'ko'])
      expect(menus.get('').map(({ command }) => command)).toEqual(expect.arrayContaining(['new', 'stop', 'quiet']))
      expect(menus.get('ja').find(({ command }) => command === 'quiet').description).toContain('メンション')
    })

    test.for([
      [{ photo: [{ file_id: 'p', width: 1, height: 1 }], caption: 'my lunch' }, /\[picture\..*\nmy lunch/],
      [{ document: { file_id: 'd', file_name: 'plan.pdf' } }, /\[file: plan\.pdf\./],
      [{ voice: { file_id: 'v', duration: 2 } }, /\[voice\./],
      [{ animation: { file_id: 'a' }, document: { file_id: 'a' } }, /\[video\./],
      [{ sticker: { file_id: 's', emoji: '🐱' } }, /\[sticker: 🐱\]/],
      [{ location: { latitude: 25.03, longitude: 121.56 } }, /\[location: 25\.03, 121\.56\]/],
      [
        { text: 'read this now', entities: [{ type: 'text_link', offset: 5, length: 4, url: 'https://example.com/' }] },
        /read this \(https:\/\/example\.com\/\) now/,
      ],
    ])('the agent is told of %j', async ([fields, told]) => {
      const mei = world.member('telegram')
      mei.post(fields)
      await mei.next()
      expect(model.requests.at(-1).prompt).toMatch(told)
    })

    test('service messages and unreadable updates are passed over', async () => {
      const mei = world.member('telegram')
      mei.post({ message_auto_delete_timer_changed: { message_auto_delete_time: 86_400 } })
      mei.post({ text: 'odd', entities: 7 })
      expect(await mei.ask('after them')).toBe('echo: after them')
    })

    test('a topic is a conversation of its own, drafts and stop button included', async () => {
      const mei = world.member('telegram')
      const trip = mei.topic('Trip')
      await mei.ask('outside the topic')
      model.when('inside the topic', says(['Packing list', never()]))
      trip.say('inside the topic')
      await trip.previewing('Packing list')
      trip.pressStop()
      expect(await trip.next()).toBe('Stopped.')
      expect(model.about('inside the topic')[0].raw).not.toContain('outside the topic')
      expect(mei.texts).toHaveLength(1)
    })

    test('blocking the bot ends its work, and unblocking it brings one greeting', async () => {
      const mei = world.member('telegram')
      model.when('about to block', says('never', { after: never() }))
      mei.say('about to block')
      const request = await model.asked('about to block')
      mei.setStatus('member', 'kicked')
      await model.until(() => request.closedAt)
      const { date } = mei.setStatus('kicked', 'member').my_chat_member
      mei.say('/start', { date })
      await mei.next()
      await world.settled()
      expect(mei.texts).toEqual([expect.stringContaining('/help')])
    })
  })

  describe('showing work', () => {
    test('an answer streams as one draft that is kept alive, and ends as one message', async () => {
      const mei = world.member('telegram')
      const [more, rest] = [gate(), gate()]
      model.when('a story', says(['Once **upon', more.opened, ' a time** there', rest.opened, ' was a cat.']))
      mei.say('a story')
      const draft = await mei.previewing('Once upon')
      more.open()
      await mei.previewing('a time there')
      const shown = draft.texts.length
      await world.advance(21_000)
      await telegram.until(() => draft.texts.length > shown)
      await world.advance(21_000)
      expect(mei.standing).toEqual([draft])
      expect(mei.texts).toEqual([])
      rest.open()
      expect(await mei.next()).toBe('Once upon a time there was a cat.')
      await world.settled()
      expect([mei.texts.length, mei.previews.length, mei.standing.length]).toEqual([1, 1, 0])
    })

    test('in a group it is a silent message that is edited, and then gives way to the answer', async () => {
      const chat = group('live')
      const [more, rest] = [gate(), gate()]
      model.when('a poem', says(['Ask @somebody', more.opened, ' about roses', rest.opened, '.']))
      const { message } = chat.mention('anna', 'a poem')
      const preview = await chat.previewing('somebody')
      more.open()
      expect(await chat.previewing('about roses')).toBe(preview)
      rest.open()
      expect(await chat.nextBubble()).toMatchObject({
        replyTo: message.message_id,
        text: expect.stringMatching(/roses\.$/),
      })
      await soon(() => chat.standing).toEqual([])
    })

    test('a tool shows as a progress line, with typing, and the message is marked taken and then done', async () => {
      const mei = world.member('telegram')
      const held = gate()
      model.when(
        'jot it',
        calls('parley_write', { path: 'a.txt', content: 'x' }),
        says('Noted.', { after: held.opened }),
      )
      const asked = mei.say('jot it')
      await mei.previewing('Step 1: parley_write')
      await telegram.until(() => mei.typing > 0)
      await soon(() => mei.reactionsTo(asked)).toEqual(['👀'])
      held.open()
      expect(await mei.next()).toBe('Noted.')
      await soon(() => mei.reactionsTo(asked)).toEqual(['👀', '👌'])
    })

    test('a failed turn is marked as failed', async () => {
      const mei = world.member('telegram')
      model.when('doomed', fails(400))
      const asked = mei.say('doomed')
      await soon(() => mei.reactionsTo(asked)).toEqual(['👀', '💔'])
    })

    test("the draft's stop button ends the turn", async () => {
      const mei = world.member('telegram')
      model.when('ramble', says(['On and on', never()]))
      const asked = mei.say('ramble')
      await mei.previewing('On and on')
      mei.pressStop()
      expect(await mei.next()).toBe('Stopped.')
      await model.until(() => model.about('ramble')[0].closedAt)
      await soon(() => mei.reactionsTo(asked)).toEqual(['👀', '😴'])
    })

    test('a preview that kill -9 left is removed, and what was said meanwhile is answered', async () => {
      const [chat, mei] = [group('crash'), world.member('telegram')]
      model.when('cut short', says(['Half of it', never()]), says('All of it.'))
      chat.mention('anna', 'cut short')
      const left = await chat.previewing('Half of it')
      // By its next sign of life, the bot has recorded the preview.
      const typing = chat.typing
      await telegram.until(() => chat.typing > typing)
      await world.dsh.end('SIGKILL')
      mei.say('anybody home?')
      await world.boot()
      expect([await chat.next(), await mei.next()]).toEqual(['All of it.', 'echo: anybody home?'])
      await telegram.until(() => left.gone)
      expect(chat.texts).toHaveLength(1)
    })
  })

  describe('markup', () => {
    async function answer(markdown) {
      const mei = world.member('telegram')
      model.when(`show ${mei.id}`, says(markdown))
      mei.say(`show ${mei.id}`)
      await world.reaches(mei, 'delivered')
      return mei.bubbles
    }

    test('Markdown becomes HTML, and the rest is escaped', async () => {
      const [{ html }] = await answer(
        '# Plan\n\n**a < b** & snake_case `<i>` [go](https://example.com/?a=1&b=2) <b>raw\n\n> one\n>> two',
      )
      expect(html).toBe(
        '<b>Plan</b>\n\n<b>a &lt; b</b> &amp; snake_case <code>&lt;i&gt;</code> <a href="https://example.com/?a=1&amp;b=2">go</a> &lt;b&gt;raw\n\n<blockquote>one\n\ntwo</blockquote>',
      )
    })

    test('a table becomes rows that name their columns', async () => {
      const [{ text }] = await answer('| 城市 | 氣溫 |\n|---|---|\n| 台北 | 28 |\n| 東京 | 21 |')
      expect(text).toBe('城市: 台北\n氣溫: 28\n\n城市: 東京\n氣溫: 21')
    })

    test('long code is closed and reopened with its language, unchanged', async () => {
      const code = Array.from({ length: 250 }, (_, line) => `if (a < ${line} && b) run("@task")`).join('\n')
      const bubbles = await answer(`\`\`\`js\n${code}\n\`\`\``)
      expect(bubbles.length).toBeGreaterThan(1)
      for (const { html } of bubbles) expect(html).toMatch(/^<pre><code class="language-js">.*<\/code><\/pre>$/s)
      expect(bubbles.map(({ text }) => text).join('\n')).toBe(code)
    })

    test('nobody is pinged, and addresses still work', async () => {
      const [{ text }] = await answer('@alice @**bob** [Cy](tg://user?id=42) mei@example.com https://example.com/@dee')
      expect(telegram.violations).toEqual([])
      expect(text).toBe('@\u2060alice @\u2060bob Cy (tg://user?id=42) mei@example.com https://example.com/%40dee')
    })

    test('only the part that Telegram cannot parse is sent again as plain text', async () => {
      telegram.unparsable = 'cursed'
      const bubbles = await answer(
        `**${'fine '.repeat(750).trim()}**\n\n**cursed** a < b \`@alice\` [go](https://example.com/)`,
      )
      telegram.unparsable = undefined
      expect(bubbles).toMatchObject([
        { html: expect.stringMatching(/^<b>fine/) },
        { html: undefined, text: 'cursed a < b @\u2060alice go ( https://example.com/ )' },
      ])
    })
  })

  describe('groups', () => {
    test('it answers a mention or a reply to itself, in one conversation, and nothing else', async () => {
      const chat = group('family')
      const aside = chat.say('just chatting with @ParleyBotFan', { from: 'ben' })
      chat.say('😀 so @parleybot what is for dinner?', { from: 'anna' })
      const answer = await chat.nextBubble()
      const first = await model.asked('for dinner')
      expect(first.prompt).toMatch(/from anna #\d+\]\n😀 so what is for dinner\?$/)
      chat.reply(aside, 'same here', { from: 'cy' })
      chat.reply(answer, 'and dessert?', { from: 'ben', quote: { text: 'dinner', position: 0 } })
      await chat.next()
      expect(await model.asked('and dessert?')).toMatchObject({
        session: first.session,
        prompt: expect.stringContaining('[Quoting you:]\n> dinner\n'),
      })
      await world.settled()
      expect(chat.texts).toHaveLength(2)
    })

    test('it first reads what was said since it last looked', async () => {
      const chat = group('backlog')
      chat.say('the train leaves at nine', { from: 'ben' })
      chat.mention('anna', 'when do we go?')
      expect(await promptAbout('when do we go?')).toMatch(/ben #\d+: the train leaves at nine/)
      await chat.next()
      chat.say('bring boots', { from: 'cy' })
      chat.mention('anna', 'what to pack?')
      const prompt = await promptAbout('what to pack?')
      expect(prompt).toContain('bring boots')
      expect(prompt).not.toContain('the train')
    })

    test('what was told in private stays out of the group', async () => {
      await telegram.user('member99').ask('my PIN is 7391-private')
      group('secrets').mention('member99', 'what is my PIN?')
      expect((await model.asked('what is my PIN?')).raw).not.toContain('7391-private')
    })

    test("it obeys its own commands, and not another bot's", async () => {
      const chat = group('commands')
      chat.say('/help@OtherBot', { from: 'anna' })
      expect(await chat.ask('/status@ParleyBot', { from: 'anna' })).toMatch(/^Idle/)
      expect(await chat.ask('/status@ParleyBotAlias', { from: 'anna' })).toMatch(/^Idle/)
      await world.settled()
      expect(chat.texts).toHaveLength(2)
    })

    test('each topic of a forum, and General, is its own conversation', async () => {
      const general = group('forum')
      const places = [general.topic('Cats'), general.topic('Dogs'), general]
      // The bot opened these topics, so the reply that every message in them carries is to the bot.
      places[0].say('not for the bot', { from: 'ben' })
      for (const [index, place] of places.entries()) place.mention('anna', `topic talk ${index}`)
      for (const [index, place] of places.entries()) expect(await place.next()).toBe(`echo: topic talk ${index}`)
      const requests = model.about('topic talk')
      expect(new Set(requests.map(({ session }) => session)).size).toBe(3)
      expect(requests.filter(({ prompt }) => prompt.includes('Quoting'))).toEqual([])
    })

    test('an answer for a deleted topic goes nowhere else', async () => {
      const general = group('forum')
      const gone = Object.assign(general.topic('Gone'), { deleted: true })
      gone.mention('anna', 'into the void')
      await model.asked('into the void')
      expect((await world.reaches(general, 'failed')).reason).toContain('thread not found')
      expect(general.texts.join()).not.toContain('into the void')
    })

    test('being removed ends the work in every topic', async () => {
      const general = group('abandoned')
      model.when('soon removed', says('never', { after: never() }))
      general.topic('Work').mention('anna', 'soon removed')
      const request = await model.asked('soon removed')
      general.setStatus('member', 'left', 'anna')
      await soon(() => request.closedAt).toBeGreaterThan(0)
    })

    test('"be quiet" gets a salute, and holds until the bot is named', async () => {
      const chat = group('hush')
      chat.mention('anna', 'hello')
      const answer = await chat.nextBubble()
      const order = chat.mention('anna', 'be quiet')
      await soon(() => chat.reactionsTo(order)).toEqual(['🫡'])
      chat.reply(answer, 'still there?', { from: 'ben' })
      expect(await world.reaches(chat, 'ignored')).toMatchObject({ reason: 'quiet' })
      chat.mention('ben', 'come back')
      expect(await chat.next()).toBe('echo: come back')
    })

    test('a bare "stop" ends the turn, and takes its preview down', async () => {
      const chat = group('busy')
      model.when('endless', says(['Chapter one', never()]))
      chat.mention('anna', 'endless')
      await chat.previewing('Chapter one')
      expect(await chat.ask('stop', { from: 'ben' })).toBe('Stopped.')
      await soon(() => chat.standing).toEqual([])
    })

    test('other bots are ignored', async () => {
      const chat = group('noisy')
      chat.mention('echobot', 'beep boop')
      chat.mention('anna', 'only me')
      expect(await chat.next()).toBe('echo: only me')
      expect(model.about('beep boop')).toEqual([])
    })

    test('an anonymous admin is a person', async () => {
      const chat = group('masked')
      chat.mention('GroupAnonymousBot', 'guess who', { sender_chat: chat.room.chat })
      expect(await promptAbout('guess who')).toContain('from masked #')
    })

    test('a new group is one request, and a promotion there is no second arrival', async () => {
      const owner = world.owner('telegram')
      await owner.ask('good morning')
      const chat = group('unknown')
      chat.setStatus('left', 'member', 'anna')
      expect(await chat.next()).toContain('approved this group')
      expect(await owner.next()).toContain('unknown')
      await world.admin('decide', { id: chat.id, standing: 'member' })
      await chat.next()
      chat.setStatus('member', 'administrator', 'anna')
      chat.mention('anna', 'in at last')
      expect(await chat.next()).toBe('echo: in at last')
      expect(await owner.ask('anything else?')).toBe('echo: anything else?')
    })

    test('a group that becomes a supergroup keeps its approval and its conversation', async () => {
      const chat = group('growing')
      chat.mention('anna', 'before the move')
      await chat.next()
      await world.settled()
      chat.upgrade('anna')()
      chat.mention('anna', 'after the move')
      expect(await chat.next()).toBe('echo: after the move')
      expect(model.about('after the move')[0].raw).toContain('before the move')
    })

    test('an answer follows a move that only its refusal tells of', async () => {
      const chat = group('unannounced')
      const held = gate()
      model.when('mid move', says('Found you.', { after: held.opened }))
      chat.mention('anna', 'mid move')
      await model.asked('mid move')
      chat.upgrade('anna')
      held.open()
      expect(await chat.nextBubble()).toMatchObject({ text: 'Found you.', replyTo: undefined })
    })
  })

  describe('buttons', () => {
    const questions = [{ id: 'q', question: 'Which?', options: [{ label: 'Tea' }, { label: '咖啡'.repeat(40) }] }]
    const asks = (words) =>
      model.when(words, calls('ask_user_question', { questions }), ({ toolResult }) => says(`\`${toolResult.trim()}\``))

    test('a tap answers the question, a stale one does not, and both are acknowledged', async () => {
      const owner = world.owner('telegram')
      asks('a drink')
      owner.say('a drink')
      const menu = await owner.nextBubble()
      owner.tap(menu, 0)
      expect(await owner.next()).toContain('"selected":["Tea"]')
      owner.tap(menu, 1)
      expect(await owner.next()).toContain('no longer open')
      await soon(() => telegram.unansweredTaps.size).toBe(0)
    })

    test('a typed number answers it too', async () => {
      const owner = world.owner('telegram')
      asks('another drink')
      await owner.ask('another drink')
      expect(await owner.ask('2')).toContain('"selected":["咖啡')
    })

    test('a tap in a topic answers the question there', async () => {
      const topic = world.owner('telegram').topic('Drinks')
      asks('a round')
      topic.say('a round')
      topic.tap(await topic.nextBubble(), 0)
      expect(await topic.next()).toContain('"selected":["Tea"]')
    })

    test("a stranger's tap is acknowledged, and answers nothing", async () => {
      const owner = world.owner('telegram')
      asks('a last drink')
      owner.say('a last drink')
      const menu = await owner.nextBubble()
      owner.tap(menu, 1, 'eve')
      await soon(() => telegram.unansweredTaps.size).toBe(0)
      expect(await owner.ask('1')).toContain('"selected":["Tea"]')
    })
  })

  describe('staying connected', () => {
    const heldPoll = () => telegram.until(() => telegram.bot.poll)
    const problem = async (state) => (await world.account('telegram', state)).problems[0].en

    test('a 429 is waited out', async () => {
      const mei = world.member('telegram')
      const before = telegram.floodRefusals
      telegram.floodedUntil = world.clock.now() + 40_000
      mei.say('too fast')
      await telegram.until(() => telegram.floodRefusals > before)
      await soon(() => world.logs()).toContain('429')
      await world.advance(20_000)
      await world.advance(21_000)
      expect(await mei.next()).toBe('echo: too fast')
      expect(telegram.floodRefusals).toBe(before + 1)
    })

    test('a chat that refuses for good holds up no other', async () => {
      const [gone, mei] = [Object.assign(world.member('telegram'), { blocked: true }), world.member('telegram')]
      gone.say('last words')
      expect(await mei.ask('still here')).toBe('echo: still here')
      expect((await world.reaches(gone, 'failed')).reason).toContain('blocked')
    })

    test('a poll that never returns is noticed, and healed', async () => {
      const mei = world.member('telegram')
      const poll = await heldPoll()
      telegram.pollFault = 'hang'
      poll.answer()
      await soon(() => telegram.bot.hungPolls).toBe(1)
      mei.say('during the stall')
      telegram.pollFault = '502'
      await world.advance(36_000)
      expect(await problem('reconnecting')).toContain('Cannot reach Telegram')
      await soon(() => problem('reconnecting')).toContain('502')
      telegram.pollFault = undefined
      expect(await mei.next()).toBe('echo: during the stall')
      await world.account('telegram', 'receiving')
    })

    test('a second poller is reported until it has gone', async () => {
      await heldPoll()
      telegram.displacePoll()
      expect(await problem('failed')).toMatch(/Another program is polling.*token/)
      await world.advance(30_000)
      expect(await world.member('telegram').ask('alone again')).toBe('echo: alone again')
      await world.account('telegram', 'receiving')
    })

    test('a webhook is reported, and left in place', async () => {
      telegram.setWebhook('https://other.example.com/hook')
      expect(await problem('failed')).toMatch(/deleteWebhook.*token/)
      telegram.setWebhook('')
      await world.advance(30_000)
      await world.account('telegram', 'receiving')
    })

    test('after a quiet week, updates whose ids have started over are not skipped', async () => {
      await world.settled()
      await world.dsh.end('SIGTERM')
      await world.advance(8 * 24 * 3600_000)
      telegram.bot.nextUpdateId = 5
      const mei = world.member('telegram')
      mei.say('long time')
      await world.boot()
      expect(await mei.next()).toBe('echo: long time')
    })
  })
})

test('allowed bots are answered three times, and then not until a person speaks', async () => {
  await using world = await openWorld({
    on: ['telegram'],
    configure: ({ accounts }, { telegram }) =>
      Object.assign(accounts.telegram, { bots: 'allow', groups: [telegram.group('robots').id] }),
  })
  const chat = world.telegram.group('robots')
  for (const round of [1, 2, 3]) {
    chat.mention('echobot', `ping ${round}`)
    expect(await chat.next()).toBe(`echo: ping ${round}`)
  }
  chat.mention('echobot', 'ping 4')
  expect(await world.reaches(chat, 'ignored')).toMatchObject({ reason: 'bot-loop' })
  chat.say('go on, you two', { from: 'anna' })
  chat.mention('echobot', 'ping 5')
  expect(await chat.next()).toBe('echo: ping 5')
})

test('two bots keep apart, one outlives the other, and history follows a new token', async () => {
  await using world = await openWorld({
    on: ['telegram'],
    configure({ accounts }, { telegram }) {
      accounts.second = telegram.account({ owners: [telegram.idOf('owner1')] }, telegram.addBot('SecondBot'))
    },
  })
  const { telegram, model } = world
  const [first, second] = telegram.bots.map((bot) => telegram.user('owner1', bot))
  expect(await first.ask('my cat is Tofu')).toBe('echo: my cat is Tofu')
  expect(await second.ask('who is my cat?')).toBe('echo: who is my cat?')
  expect(model.requests.at(-1).raw).not.toContain('Tofu')

  const revoked = telegram.bot.token
  telegram.revoke()
  expect(await second.next()).toContain('Telegram refused token')
  expect((await world.cli('login', 'telegram', '--set', `token=${telegram.bot.token}`)).code).toBe(0)
  await first.ask('and now?')
  expect(model.requests.at(-1).raw).toContain('Tofu')
  const status = await world.admin('status')
  expect(status.accounts.map(({ name }) => name)).toEqual(['telegram', 'second'])
  for (const token of [revoked, telegram.bot.token])
    expect(world.logs() + world.dsh.output + JSON.stringify(status)).not.toContain(token.split(':')[1])
})

test('login checks the token, says what is missing, and admits only --users', async () => {
  await using world = await openWorld({ on: [] })
  const { telegram } = world
  const [mei, eve] = [telegram.user('mei'), telegram.user('eve')]
  const login = async (token) => {
    const command = world.command('login', 'telegram', '--users', mei.id, '--set', `apiUrl=${telegram.url}/`)
    command.child.stdin.end(` ${token} \n`)
    const code = await command.exited
    expect(command.output).not.toContain(token)
    return { code, output: command.output }
  }
  expect(await login('no-colon-here')).toMatchObject({ code: 1, output: expect.stringContaining('not a bot token') })
  expect(await login('42:wrong-token')).toMatchObject({ code: 1, output: expect.stringContaining('Telegram refused') })
  expect(JSON.parse(readFileSync(world.path('parley', 'config.json'), 'utf8')).accounts).toEqual({})

  Object.assign(telegram.bot, { privacyMode: true, webhook: 'https://other.example.com/hook' })
  const { code, output } = await login(telegram.bot.token)
  expect(code).toBe(0)
  expect(output).toMatch(/@ParleyBot.*deleteWebhook.*Privacy mode is on.*t\.me\/ParleyBot/s)
  await world.account('telegram', 'failed')
  telegram.setWebhook('')
  await world.advance(30_000)
  expect((await world.account('telegram', 'receiving')).notes[0].en).toContain('/setprivacy')
  expect(await mei.ask('hello')).toBe('echo: hello')
  expect(await eve.ask('/start')).toContain('private bot')
  expect(await eve.ask(/\w{5}-\w{5}$/m.exec(output)[0])).toContain('You are an owner')
})
