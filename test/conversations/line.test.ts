import { describe, expect, test } from 'vitest'
import { gate, says } from '../simulators/model.ts'
import { CHAT_TOOLS } from '../support/tools.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

const world = sharedWorld({
  configure({ accounts }, { line }) {
    accounts.line.groups = [line.group('family').id, line.room('lunch').id, line.group('club').id]
  },
})
const { line, model } = world

/** Starts a turn that ends when the returned function is called. */
async function slowTurn(chat, word, send = () => chat.say(word)) {
  const held = gate()
  model.when(word, says(`answer to ${word}`, { after: held.opened }))
  await send()
  await model.asked(word)
  return held.open
}

describe('the webhook', () => {
  test('takes only signed, well-formed bodies within the limit, on its one path', async () => {
    const event = world.member('line').event({ type: 'message', message: { type: 'text', id: '1', text: 'forged' } })
    expect(await line.post([])).toBe(200)
    expect(await line.post([event], undefined, line.sign('other'))).toBe(401)
    expect(await line.post([], '{"events":')).toBe(400)
    expect(await line.post([], `{"events":[]}${' '.repeat(3 << 20)}`)).toBe(413)
    for (const path of ['/', '/webhook/line', '/api/session.list'])
      expect((await fetch(new URL(path, line.webhookUrl))).status).toBe(404)
    expect(model.about('forged')).toEqual([])
  })

  test('an unknown, malformed or standby event does not cost the others in its request', async () => {
    const [mei, ken] = [world.member('line'), world.member('line')]
    const text = (chat, words, extra) =>
      chat.event({ type: 'message', message: { type: 'text', id: line.nextId(), text: words }, ...extra })
    const events = [
      mei.event({ type: 'novelty' }),
      mei.event({ type: 'message' }),
      null,
      text(mei, 'hush', { mode: 'standby' }),
      text(mei, 'one'),
      text(ken, 'two'),
    ]
    expect(await line.post(events)).toBe(200)
    expect([await mei.next(), await ken.next()]).toEqual(['echo: one', 'echo: two'])
  })

  test('what was acknowledged survives kill -9 straight after', async () => {
    const mei = world.member('line')
    model.when('just acknowledged', says('kept', { after: 300 }))
    await mei.say('just acknowledged')
    await world.restart()
    expect(await mei.nextBubble()).toMatchObject({ text: 'kept', via: 'reply' })
  })
})

describe('replies and pushes', () => {
  test('an answer after 50 s is still a free reply, behind the loading animation', async () => {
    const mei = world.member('line')
    const finish = await slowTurn(mei, 'fifty seconds')
    await line.until(() => mei.loading > 0)
    await world.advance(49_000)
    finish()
    expect(await mei.nextBubble()).toMatchObject({ via: 'reply' })
    expect(line.pushCalls).toBe(0)
  })

  test('Markdown becomes plain text, and five bubbles share one reply', async () => {
    const mei = world.member('line')
    model.when('markdown', says('## Title\n\n**Bold** [docs](https://example.com) 2*3*4\n\n- a\n- b'))
    expect(await mei.ask('markdown')).toBe('【Title】\n\nBold docs ( https://example.com ) 2*3*4\n\n• a\n• b')
    model.when('five pages', says(Array(5).fill('x'.repeat(4500)).join('\n\n')))
    await mei.say('five pages')
    await world.reaches(mei, 'delivered')
    expect([mei.texts.length, line.pushCalls]).toEqual([6, 0])
  })

  test('a turn that outlives its token is pushed once, even if the first response is lost', async () => {
    const mei = world.member('line')
    const finish = await slowTurn(mei, 'over a minute')
    await world.advance(70_000)
    line.outage = 'lose'
    finish()
    expect(await mei.nextBubble()).toMatchObject({ via: 'push' })
    line.outage = undefined
    await world.reaches(mei, 'delivered')
    expect([mei.texts.length, line.pushes, line.pushCalls]).toEqual([1, 1, 2])
  })

  test('a token that dies early falls back to a push, and a short rate limit is waited out', async () => {
    const mei = world.member('line')
    const finish = await slowTurn(mei, 'early death')
    line.replyTokens.clear()
    line.rateLimited = 2
    finish()
    expect(await mei.nextBubble()).toMatchObject({ via: 'push', text: 'answer to early death' })
  })

  test('an outage that outlasts the token ends in a push if it was HTTP 500, and a notice if its fate is unknown', async () => {
    for (const [outage, expected] of [
      ['500', /^echo: long outage$/],
      ['drop', /did not reach you, send \/retry/],
    ]) {
      const mei = world.member('line')
      line.outage = outage
      const failed = line.failedSends
      await mei.say('long outage')
      await line.until(() => line.failedSends > failed + 1)
      await expect.poll(async () => (await world.traces(mei))[0].reason).toBe('outage')
      await world.advance(70_000)
      line.outage = undefined
      if (outage === 'drop') await world.reaches(mei, 'uncertain').then(() => world.advance(30_000))
      expect(await mei.next()).toMatch(expected)
      if (outage === 'drop') expect(await mei.ask('/retry')).toBe('echo: long outage')
    }
  })

  test('at the reserve, a button is offered, and its tap fetches the answer for free', async () => {
    const mei = world.member('line')
    line.used = 180
    await world.advance(61_000)
    const { pushCalls } = line
    const finish = await slowTurn(mei, 'no quota')
    await world.advance(52_000)
    const offer = await mei.nextBubble()
    expect(offer).toMatchObject({
      via: 'reply',
      message: { type: 'template' },
      text: expect.stringContaining('Still working'),
    })
    await world.advance(30_000)
    finish()
    expect(await world.reaches(mei, 'held')).toMatchObject({ reason: 'quota' })
    await mei.tap(offer.buttons[0])
    expect(await mei.nextBubble()).toMatchObject({ via: 'reply', text: 'answer to no quota' })
    await world.settled()
    expect([mei.texts.length, line.pushCalls]).toEqual([2, pushCalls])
  })

  test('at the reserve, a sixth bubble waits behind a quick reply', async () => {
    const mei = world.member('line')
    model.when('six pages', says(Array(6).fill('y'.repeat(4700)).join('\n\n')))
    await mei.say('six pages')
    await world.reaches(mei, 'held')
    await mei.tap(mei.bubbles[4].buttons[0])
    await world.settled()
    expect(mei.bubbles.map(({ via }) => via)).toEqual(Array(6).fill('reply'))
  })

  test('a push to a group is costed by its size', async () => {
    const club = Object.assign(line.group('club'), { size: 30 })
    line.used = 160
    await world.advance(61_000)
    const finish = await slowTurn(club, 'big group', () => club.mention('anna', 'big group'))
    await world.advance(70_000)
    finish()
    await world.reaches(club, 'held')
    await club.say('unrelated talk', { from: 'bert' })
    await line.until(() => club.texts.includes('answer to big group'))
    expect(line.used).toBe(160)
  })

  test('a spent month stops the tries, and shows the owner used and total', async () => {
    const [mei, ken] = [world.member('line'), world.member('line')]
    Object.assign(line, { used: 50, monthIsSpent: true })
    const { pushCalls } = line
    const finishers = [await slowTurn(mei, 'spent one'), await slowTurn(ken, 'spent two')]
    await world.advance(70_000)
    for (const [index, chat] of [mei, ken].entries()) {
      finishers[index]()
      await world.reaches(chat, 'held')
    }
    expect(line.pushCalls).toBe(pushCalls + 1)
    expect(await world.owner('line').ask('/status')).toMatch(/50 of 200\n.*spent/)
    expect(await world.member('line').ask('/status')).not.toMatch(/200|Folder/)
    line.monthIsSpent = false
    await world.advance(31 * 60_000)
    expect(await mei.next()).toMatch(/Late.*\n\nanswer to spent one/)
  })

  test('a send that is refused for good is retired with its reason, and the chat goes on', async () => {
    const mei = world.member('line')
    line.invalidText = 'forbidden'
    await mei.say('forbidden')
    expect((await world.reaches(mei, 'failed')).reason).toContain('400')
    expect(await mei.next()).toContain('refused part of my answer')
    expect(await mei.ask('allowed')).toBe('echo: allowed')
  })

  test('the access token is renewed before it expires, and when LINE revokes it', async () => {
    const mei = world.member('line')
    const issued = line.accessTokens.size
    await world.advance(16 * 60_000)
    await mei.ask('later')
    expect(line.accessTokens.size).toBe(issued + 1)
    line.accessTokens.clear()
    expect(await mei.ask('revoked')).toBe('echo: revoked')
  })
})

describe('friends and groups', () => {
  test('a follow is greeted for free, and an unfollow ends the work', async () => {
    const mei = world.member('line')
    await mei.emit({ type: 'follow' })
    expect(await mei.nextBubble()).toMatchObject({ via: 'reply', text: expect.stringContaining('Hello') })
    await slowTurn(mei, 'then leaves')
    await mei.emit({ type: 'unfollow' }, { repliable: false })
    await world.reaches(mei, 'stopped')
    await mei.emit({ type: 'follow' })
    await mei.next()
    expect(await mei.ask('back again')).toBe('echo: back again')
  })

  test('an unsent message is not answered, and can no longer be quoted', async () => {
    const mei = world.member('line')
    let event
    await slowTurn(mei, 'regretted', async () => {
      event = await mei.say('regretted')
    })
    await mei.unsend(event)
    expect(await world.reaches(mei, 'stopped')).toMatchObject({ reason: 'unsent' })
    expect(await mei.ask('what was it?', { quotedMessageId: event.message.id })).toContain('not available')
  })

  test('an unsend or an unfollow that is delivered out of order costs no other message', async () => {
    const mei = world.member('line')
    const regretted = mei.event({ type: 'message', message: { type: 'text', id: line.nextId(), text: 'overtaken' } })
    const unfollow = mei.event({ type: 'unfollow', timestamp: world.clock.now() - 1000 }, { repliable: false })
    await mei.unsend(regretted)
    await mei.deliver(regretted)
    const finish = await slowTurn(mei, 'came back')
    await mei.deliver(unfollow)
    finish()
    expect([await mei.next(), model.about('overtaken')]).toEqual(['answer to came back', []])
  })

  test.for(['group', 'room'])(
    'in a %s it answers a mention or a quote of itself, and knows who speaks',
    async (kind) => {
      const chat = kind === 'group' ? line.group('family') : line.room('lunch')
      const before = model.requests.length
      const remark = await chat.say('stop', { from: 'anna' })
      await chat.say('@All hello', { from: 'anna', mention: { mentionees: [{ type: 'all', index: 0, length: 4 }] } })
      await chat.say('I agree', { from: 'bert', quotedMessageId: remark.message.id })
      expect(await world.reaches(chat, 'ignored')).toMatchObject({ reason: 'not-addressed' })
      expect(model.requests).toHaveLength(before)

      await chat.mention('owner99', 'what time is it?')
      const answer = await chat.nextBubble()
      expect(model.requests.at(-1)).toMatchObject({
        prompt: expect.stringMatching(/from owner99 #\d+\]\nwhat time is it\?$/),
        tools: CHAT_TOOLS,
      })
      expect(await chat.ask('thanks', { quotedMessageId: answer.id })).toContain('thanks')
    },
  )

  test('an unknown group is one pending request, and is served once approved', async () => {
    const chat = line.group('unknown')
    await chat.emit({ type: 'join' })
    await chat.mention('owner98', 'let me in')
    await world.settled()
    expect(chat.texts).toEqual([expect.stringContaining('approved this group')])
    expect(model.about('let me in')).toEqual([])
    await world.admin('decide', { id: chat.id, standing: 'member' })
    await chat.mention('anna', 'now?')
    await line.until(() => chat.texts.includes('echo: now?'))
  })
})

test('a pasted token is used as it is, and wrong credentials are named while WeChat goes on', async () => {
  await using own = await openWorld({
    configure({ accounts }, { line }) {
      Object.assign(accounts.line, { channelId: undefined, accessToken: line.pastedToken })
      accounts.wrong = line.account({ channelId: 42, channelSecret: 'not-the-secret' })
    },
  })
  expect(await own.member('line').ask('pasted')).toBe('echo: pasted')
  expect(own.line.accessTokens.size).toBe(0)
  expect((await own.account('wrong', 'failed')).problems[0].en).toContain('channelId and channelSecret')
  expect(await own.member('wechat').ask('fine')).toBe('echo: fine')
})
