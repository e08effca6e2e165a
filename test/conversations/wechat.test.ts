import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const HOUR = 3600_000
const paragraphs = (count, length) => Array.from({ length: count }, (_, index) => `P${index + 1} `.padEnd(length, '字'))

describe('messages and the send budget', () => {
  const world = sharedWorld({
    configure(config) {
      config.accounts.wechat.bubbleGapMs = 0
      config.agents = { modelTimeoutSeconds: 1e6, turnTimeoutMinutes: 1e6 }
    },
  })
  const { wechat, model } = world

  test('echoes the newest context token, shows typing while it works, and stamps the local send time', async () => {
    const mei = world.member('wechat')
    const held = gate()
    model.when('take your time', says('done', { after: held.opened }))
    mei.say('take your time', { create_time_ms: Date.UTC(2027, 0, 2, 16, 5) })
    await wechat.until(() => mei.typing.includes(1))
    held.open()
    expect(await mei.nextBubble()).toMatchObject({ text: 'done', contextToken: mei.contextToken })
    await wechat.until(() => mei.typing.at(-1) === 2)
    expect(model.requests.at(-1).prompt).toBe('[2027-01-03 Sun 00:05 Asia/Taipei]\ntake your time')
    expect(wechat.calls).toContain('msg/notifystart')
  })

  test('a repeat with another id, or none, is still a repeat', async () => {
    const mei = world.member('wechat')
    const message = mei.say('only once')
    await mei.next()
    mei.deliver({ ...message, message_id: wechat.nextId(), context_token: 'newer' })
    mei.deliver({ ...message, message_id: undefined })
    await world.settled()
    expect(model.about('only once')).toHaveLength(1)
  })

  test("reads Tencent's transcript, says what it cannot open, and ignores groups and echoes", async () => {
    const mei = world.member('wechat')
    mei.say('from a group', { group_id: 'g1' })
    mei.say('its own echo', { message_type: 2 })
    mei.deliver({ nonsense: true })
    expect(await mei.ask('', { item_list: [{ type: 3, voice_item: { text: '明天開會' } }] })).toBe('echo: 明天開會')
    expect(await mei.ask('', { item_list: [{ type: 4, file_item: { file_name: 'a.pdf' } }] })).toContain(
      'file: a.pdf. You cannot open it.',
    )
  })

  test('resolves quotes given by a 64-bit id, in part, or whole', async () => {
    const mei = world.member('wechat')
    const first = mei.say('red apple, green apple, red pear')
    const answer = await mei.nextBubble()
    const quoted = async (send) => {
      send()
      await mei.next()
      return model.requests.at(-1).prompt
    }
    expect(await quoted(() => mei.quote(answer.id, 'why?'))).toContain('[Quoting you:]\n> echo: red apple')
    const quotemd5 = createHash('md5').update('green apple').digest('hex')
    const part = { start: 'green', end: 'apple', startindex: 0, endindex: 0, quotemd5 }
    expect(await quoted(() => mei.quote(first.message_id, 'this bit', part))).toContain('[Quoting:]\n> green apple\n')
    const ref_msg = { title: 'x', message_item: { type: 1, text_item: { text: 'from an older app' } } }
    expect(await quoted(() => mei.say('and this', { ref_msg }))).toContain('> from an older app')
    const other = world.member('wechat')
    other.quote(answer.id, 'not mine')
    expect(await other.next()).toContain('not available')
  })

  test('answers thirty questions in a row', async () => {
    const mei = world.member('wechat')
    for (let count = 0; count < 30; count++) expect(await mei.ask(`q${count}`)).toBe(`echo: q${count}`)
  })

  test('forty tool calls cost no sends, and what does not fit in ten is announced and continued', async () => {
    const mei = world.member('wechat')
    const parts = paragraphs(13, 1900)
    const reads = Array.from({ length: 40 }, (_, offset) => calls('parley_read', { offset }, { text: 'Looking.' }))
    model.when('write a book', ...reads, says(parts.join('\n\n')))
    mei.say('write a book')
    await world.reaches(mei, 'held')
    expect(mei.texts).toEqual([...parts.slice(0, 9), expect.stringMatching(/^P10 字+\n\n\(There is more/)])
    expect((await world.account('wechat', 'receiving')).held).toBe(3)
    const refusals = wechat.failedSends
    mei.say('/more')
    await wechat.until(() => mei.texts.length === 13)
    await world.settled()
    expect(mei.texts.slice(10)).toEqual(parts.slice(10))
    expect(wechat.failedSends).toBe(refusals)
  })

  test('ret -2 with budget left is tried again after 20 s and 2 minutes, then held until the person writes', async () => {
    const mei = world.member('wechat')
    const before = wechat.failedSends
    const refusals = () => world.logs().split('failed (budget)').length
    const logged = refusals()
    wechat.refusesSends = true
    mei.say('hello?')
    for (const [index, wait] of [20_000, 120_000].entries()) {
      await expect.poll(refusals).toBe(logged + index + 1)
      await world.advance(wait - 5000)
      await world.reaches(mei, 'sending')
      expect(wechat.failedSends).toBe(before + index + 1)
      await world.advance(5000)
    }
    await world.reaches(mei, 'held')
    wechat.refusesSends = false
    await world.advance(HOUR)
    await world.reaches(mei, 'held')
    expect(wechat.failedSends).toBe(before + 3)
    mei.say('are you there?')
    expect(await mei.next()).toMatch(/^\(Late: this is from .*\)\n\necho: hello\?$/)
    expect(await mei.next()).toBe('echo: are you there?')
  })

  test('ten seconds of ret -2 lose and duplicate nothing', async () => {
    const mei = world.member('wechat')
    wechat.refusesSends = true
    mei.say('brief refusal')
    await expect.poll(async () => (await world.traces(mei))[0]?.reason).toBe('throttled')
    await world.advance(10_000)
    wechat.refusesSends = false
    await world.advance(10_000)
    await world.reaches(mei, 'delivered')
    expect(mei.texts).toEqual(['echo: brief refusal'])
  })

  test('an answer that misses the 24-hour window is held across a restart, and sent once, marked late', async () => {
    const mei = world.member('wechat')
    const held = gate()
    model.when('tomorrow', says('here it is', { after: held.opened }))
    mei.say('tomorrow')
    await model.asked('tomorrow')
    await world.advance(25 * HOUR)
    held.open()
    await world.reaches(mei, 'held')
    await world.restart()
    await world.advance(HOUR)
    mei.say('morning')
    await world.settled()
    expect(mei.texts).toEqual([expect.stringMatching(/^\(Late.*\n\nhere it is$/), 'echo: morning'])
  })

  test('a text that the server finds too long is cut smaller, and does not block the chat', async () => {
    const mei = world.member('wechat')
    const [text] = paragraphs(1, 1500)
    wechat.maxText = 1000
    model.when('too long for it', says(text))
    mei.say('too long for it')
    await world.reaches(mei, 'sending')
    for (let count = 1; count <= 3; count++) {
      const before = wechat.failedSends
      await expect
        .poll(
          () =>
            world
              .advance(120_000)
              .then(() => world.traces(mei))
              .then(([trace]) => wechat.failedSends > before || trace?.state === 'held'),
          { timeout: 10_000 },
        )
        .toBe(true)
    }
    await world.reaches(mei, 'held')
    mei.say('/more')
    await world.settled()
    wechat.maxText = 4000
    expect(mei.texts.join('').replace(/\(Late.*\n\n/, '')).toBe(text)
  })

  test('/stop drops the rest of an answer that is being held', async () => {
    const mei = world.member('wechat')
    model.when('endless book', says(paragraphs(30, 1900).join('\n\n')))
    mei.say('endless book')
    await world.reaches(mei, 'held')
    mei.say('/stop')
    await world.settled()
    expect(mei.texts.slice(10)).toEqual(['Stopped.'])
  })

  test('a missing ret is success, and a missing id is uncertain but never sent again unasked', async () => {
    const mei = world.member('wechat')
    Object.assign(wechat, { omitsRet: true, omitsMessageId: true })
    await mei.ask('no receipt')
    expect(await world.reaches(mei, 'uncertain')).toMatchObject({ reason: 'unconfirmed' })
    Object.assign(wechat, { omitsRet: false, omitsMessageId: false })
    expect(mei.texts).toHaveLength(1)
    expect(await mei.ask('/retry')).toBe('echo: no receipt')
    expect(model.about('no receipt')).toHaveLength(1)
  })

  test('finished paragraphs of a slow answer go ahead, and nothing is said twice', async () => {
    const mei = world.member('wechat')
    const held = gate()
    model.when('slow essay', says(['First.\n\n```js\nlet a\n\n', held.opened, 'let b\n```\n\nLast.']))
    expect(await mei.ask('slow essay')).toBe('First.')
    held.open()
    await world.settled()
    expect(mei.texts).toEqual(['First.', '```js\nlet a\n\nlet b\n```\n\nLast.'])
  })

  test('after kill -9, an answer that had begun to show goes on from there', async () => {
    const mei = world.member('wechat')
    model.when('two parts', says(['One.\n\nTw', gate().opened]), says('One.\n\nTwo.'))
    await mei.ask('two parts')
    await world.restart()
    await world.settled()
    expect(mei.texts).toEqual(['One.', 'Two.'])
    expect(model.requests.at(-1).prompt).toContain('shown as far as "One."')
  })
})

test('the default pace never trips the burst block', async () => {
  await using world = await openWorld()
  const mei = world.member('wechat')
  world.wechat.blocksBursts = true
  world.model.when('four', says(paragraphs(4, 1900).join('\n\n')))
  mei.say('four')
  await world.reaches(mei, 'delivered')
  expect([mei.texts.length, world.wechat.failedSends]).toEqual([4, 0])
})

test('accounts have their own layout and language', async () => {
  await using world = await openWorld({
    configure({ accounts }, { wechat }) {
      const chatty = {
        members: [wechat.idOf('ken')],
        markdown: 'flat',
        split: 'paragraph',
        bubbleGapMs: 0,
        language: 'ja',
      }
      accounts.second = wechat.account(chatty, wechat.addBot())
    },
  })
  const ken = world.wechat.user('ken', [...world.wechat.bots.values()][1])
  const answer = '# 計畫\n\n**注意：**明天\n\n```sh\nls\n```\n\n| 名 | 數 |\n| --- | --- |\n| 貓 | 2 |'
  world.model.when('plan', says(answer))
  expect(await world.member('wechat').ask('plan')).toBe(answer)
  ken.say('plan')
  await world.settled()
  ken.say('/stop')
  await world.settled()
  expect(ken.texts).toEqual(['【計畫】\n\n注意：明天', '    ls', '名: 貓\n數: 2', '実行中の作業はありません。'])
})

describe('the connection', () => {
  const world = sharedWorld()
  const { wechat } = world

  test('a poll that never returns is noticed, reported and healed', async () => {
    const mei = world.member('wechat')
    wechat.pollFault = 'hang'
    for (let round = 0; round < 3; round++) {
      const { polls } = wechat.bot
      await world.advance(46_000)
      await wechat.until(() => wechat.bot.polls > polls)
    }
    expect((await world.account('wechat', 'reconnecting')).problems[0].en).toContain('stopped answering')
    mei.say('during the stall')
    wechat.pollFault = undefined
    await world.advance(46_000)
    expect(await mei.next()).toBe('echo: during the stall')
    await world.account('wechat', 'receiving')
  })

  test('a second poller is named, whether the server says so or it is on this machine', async () => {
    wechat.pollFault = '403'
    wechat.flush(wechat.bot)
    expect((await world.account('wechat', 'failed')).problems[0].en).toContain('Another program is polling')
    wechat.pollFault = undefined
    await world.advance(30_000)
    await world.account('wechat', 'receiving')

    await using other = await openWorld({
      configure: ({ accounts }) => Object.assign(accounts, { wechat: wechat.account() }),
    })
    expect((await other.account('wechat', 'failed')).problems[0].en).toContain('Another program is polling')
  })

  test('a fault that is slow to show is not taken for a recovery at each try', async () => {
    const mei = world.member('wechat')
    const heldFor = async (ms) => {
      await wechat.until(() => wechat.bot.answerPoll, 'a poll')
      await world.advance(ms)
    }
    await mei.ask('hello')
    await world.settled()
    Object.assign(wechat, { pollFault: '403', faultsLate: true })
    await heldFor(10_000)
    wechat.flush(wechat.bot)
    await world.account('wechat', 'failed')
    await world.advance(30_000)
    await heldFor(2000)
    const { accounts } = await world.admin('status')
    Object.assign(wechat, { pollFault: undefined, faultsLate: false })
    expect(accounts.find(({ name }) => name === 'wechat').state).toBe('failed')
    expect(await mei.ask('still there?')).toBe('echo: still there?')
    await world.account('wechat', 'receiving')
  })

  test('an expired login is shown, told to the owner on LINE, and mended by a new scan with history kept', async () => {
    const [onWeChat, onLine] = [wechat.user('owner90'), world.line.user('owner90')]
    await onLine.ask('hi')
    await onWeChat.ask('my cat is Tofu')
    world.config.accounts.wechat.userId = wechat.scanner = onWeChat.id
    world.saveConfig()
    wechat.expire()
    expect(await onLine.next()).toContain('Scan again')
    expect(await world.cli('status')).toMatchObject({ code: 1, output: expect.stringContaining('Scan again') })

    expect((await world.cli('login', 'wechat')).output).toContain('saved as the account "wechat"')
    await wechat.user('owner90').ask('who is my cat?')
    expect(world.model.requests.at(-1).raw).toContain('my cat is Tofu')
    expect(onLine.unread).toEqual([])
  })
})
