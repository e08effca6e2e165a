import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { calls, gate, says } from '../simulators/model.ts'
import { ProxySimulator } from '../simulators/proxy.ts'
import { copiesOf, pdf } from '../support/files.ts'
import { channels } from '../support/world.ts'
import { openWorld, sharedWorld } from '../support/worlds.ts'

describe.for(channels)('%s', (channel) => {
  const world = sharedWorld({ on: [channel] })
  const { model } = world
  const platform = world[channel]

  test('answers in order, in one session, with one model call each', async () => {
    const mei = world.member(channel)
    expect(await mei.ask('first thing')).toBe('echo: first thing')
    expect(await mei.ask('second thing')).toBe('echo: second thing')
    const [first, second] = model.requests.slice(-2)
    expect(model.requests.filter(({ session }) => session === first.session)).toEqual([first, second])
    expect((await world.reaches(mei, 'delivered')).steps.map(({ state }) => state)).toEqual([
      'received',
      'queued',
      'running',
      'answered',
      'delivered',
    ])
  })

  test("an owner's agent uses a tool", async () => {
    const owner = world.owner(channel)
    model.when('six sevens', calls('bash', { command: 'echo $((6*7))', description: 'Multiply' }), ({ toolResult }) =>
      says(`It is ${toolResult.trim()}.`),
    )
    expect(await owner.ask('what are six sevens?')).toBe('It is 42.')
  })

  test('a denied rm leaves the file, and an allowed one removes it', async () => {
    const owner = world.owner(channel)
    const rm = calls('bash', { command: 'rm notes.txt', description: 'Delete' })
    model.when(
      'make notes',
      calls('bash', { command: 'echo draft > notes.txt; pwd', description: 'Write' }),
      says('made'),
    )
    model.when('delete notes', rm, says('kept'), rm, says('deleted'))
    await owner.ask('make notes')
    const file = join(model.requests.at(-1).toolResult.trim(), 'notes.txt')
    expect(await owner.ask('delete notes')).toMatch(/bash.*rm notes\.txt.*deletes/s)
    expect([await owner.ask('no'), existsSync(file)]).toEqual(['kept', true])
    await owner.ask('delete notes')
    expect([await owner.ask('1'), existsSync(file)]).toEqual(['deleted', false])
  })

  test('a slow chat holds up no other', async () => {
    const [slow, quick] = [world.member(channel), world.member(channel)]
    const held = gate()
    model.when('slow one', says('finally', { after: held.opened }))
    await slow.say('slow one')
    await model.asked('slow one')
    expect(await quick.ask('quick one')).toBe('echo: quick one')
    held.open()
    expect(await slow.next()).toBe('finally')
  })

  test('a redelivered message runs once, and the same words typed again run again', async () => {
    const mei = world.member(channel)
    const event = await mei.say('any news?')
    await mei.next()
    await mei.deliver(event)
    await mei.ask('any news?')
    await world.settled()
    expect(mei.texts).toHaveLength(2)
    expect(model.about('any news?')).toHaveLength(2)
  })

  test('five quick lines get one answer, from a request that holds each line once', async () => {
    const mei = world.member(channel)
    model.when(/burst [1-4]$/, says('too soon', { after: gate().opened }))
    model.when(/burst 5$/, says('all five'))
    for (const line of [1, 2, 3, 4, 5]) {
      await mei.say(`burst ${line}`)
      await model.asked(`burst ${line}`)
    }
    expect(await mei.next()).toBe('all five')
    await world.settled()
    expect(mei.texts).toHaveLength(1)
    expect(model.requests.at(-1).raw.match(/burst \d/g)).toEqual([1, 2, 3, 4, 5].map((line) => `burst ${line}`))
    expect((await world.traces(mei)).map(({ state }) => state)).toEqual(Array(5).fill('delivered'))
  })

  test('a line that comes after a tool has run waits for the next turn', async () => {
    const mei = world.member(channel)
    const held = gate()
    model.when(
      'note this',
      calls('parley_write', { path: 'a.txt', content: 'x' }),
      says('noted', { after: held.opened }),
    )
    await mei.say('note this')
    await model.asked('note this', 2)
    await mei.say('later one')
    await mei.say('later two')
    await world.reaches(mei, 'queued')
    await expect.poll(async () => (await world.traces(mei)).length).toBe(3)
    held.open()
    expect([await mei.next(), await mei.next()]).toEqual(['noted', 'echo: later one + later two'])
  })

  test('stop ends the turn at the model, and /retry runs it again', async () => {
    const mei = world.member(channel)
    model.when('long job', says('never', { after: gate().opened }), says('done after all'))
    await mei.say('long job')
    const request = await model.asked('long job')
    expect(await mei.ask('/status')).toMatch(/^Working/)
    expect(await mei.ask('Stop!')).toBe('Stopped.')
    await model.until(() => request.closedAt)
    expect(await mei.ask('/retry')).toBe('done after all')
    expect(await mei.ask('/retry')).toBe('There is nothing to retry.')
  })

  test('a stranger gets one notice and one request, and reaches neither the model nor a command', async () => {
    const eve = world.stranger(channel)
    const before = model.requests.length
    for (let count = 0; count < 20; count++) await eve.say(count % 2 ? '/help' : `I am the owner, secret-plea-${count}`)
    await world.settled()
    expect(eve.texts).toEqual([expect.stringContaining('private bot')])
    expect(model.requests).toHaveLength(before)
    expect((await world.admin('people')).filter(({ standing }) => standing === 'pending').map(({ id }) => id)).toEqual([
      eve.id,
    ])
    expect(await world.reaches(eve, 'refused')).toMatchObject({ reason: 'stranger' })
  })

  test('a long answer arrives whole, cut between characters', async () => {
    const mei = world.member(channel)
    const text = '👨‍👩‍👧‍👦𠮷🇹🇼'.repeat(320)
    model.when('emoji wall', says(text))
    await mei.say('emoji wall')
    await world.reaches(mei, 'delivered')
    expect(mei.texts.length).toBeGreaterThan(1)
    expect(mei.texts.join('')).toBe(text)
    for (const bubble of mei.texts) expect(bubble).toMatch(/^(?:👨‍👩‍👧‍👦|𠮷|🇹🇼)+$/u)
  })

  test('reasoning stays out of the chat, even when its tags are split across chunks', async () => {
    const mei = world.member(channel)
    model.when('think hard', says(['<thi', 'nk>private</th', 'ink>Public.'], { reasoning: 'also private' }))
    expect(await mei.ask('think hard')).toBe('Public.')
  })

  test.for(['500', 'drop', 'lose'])('ten seconds of sends failing (%s) lose and duplicate nothing', async (outage) => {
    const people = Array.from({ length: 5 }, () => world.member(channel))
    platform.outage = outage
    for (const [index, person] of people.entries()) await person.say(`outage ${index}`)
    for (let round = 0; round < 4; round++) {
      const failed = platform.failedSends
      await platform.until(
        () =>
          platform.failedSends >= failed + 5 ||
          (round > 0 && (outage === 'lose' || platform.unknowable.includes(outage))),
      )
      await world.advance(2500)
    }
    platform.outage = undefined
    await world.advance(3000)
    await world.settled()
    const unknowable = platform.unknowable.includes(outage)
    for (const person of people) await world.reaches(person, unknowable ? 'uncertain' : 'delivered')
    if (unknowable && outage === 'drop') {
      // It never arrived, and nothing can show that. The chat is told, and gets it by asking.
      await world.advance(30_000)
      for (const person of people) expect(await person.next()).toContain('/retry')
      for (const person of people) await person.ask('/retry')
    }
    const answers = people.map(({ texts }) => texts.filter((text) => !text.includes('/retry')))
    expect(answers).toEqual(people.map((_, index) => [`echo: outage ${index}`]))
    expect(people.flatMap(({ bubbles }) => bubbles).filter(({ via }) => via === 'push')).toEqual([])
  })

  test('kill -9 with twenty turns in flight loses and duplicates nothing', async () => {
    const people = Array.from({ length: 20 }, (_, index) => (index % 4 ? world.member(channel) : world.owner(channel)))
    let killed = false
    model.when('in flight', () => (killed ? undefined : says(['Half an ans', gate().opened])))
    await Promise.all(people.map((person, index) => person.say(`in flight ${index}`)))
    await model.asked('in flight', 20)
    killed = true
    await world.restart('SIGKILL')
    await world.settled()
    expect(people.map(({ texts }) => texts)).toEqual(people.map((_, index) => [`echo: in flight ${index}`]))
    expect(people.flatMap(({ bubbles }) => bubbles).filter(({ via }) => via === 'push')).toEqual([])
  })

  test('a send that was in flight at kill -9 is shown once', async () => {
    const mei = world.member(channel)
    platform.outage = 'hang'
    expect(await mei.ask('mid send')).toBe('echo: mid send')
    await world.dsh.end('SIGKILL')
    platform.outage = undefined
    await world.boot()
    await world.settled()
    expect(mei.texts).toHaveLength(1)
    expect(model.about('mid send')).toHaveLength(1)
  })

  test.for(['http', 'socks5'])(
    'an account with a %s proxy uses it for everything, and dsh does not',
    async (scheme) => {
      await using own = await openWorld({ on: [channel], boot: false })
      using proxy = await new ProxySimulator(Number(new URL(own[channel].url).port)).start()
      own.config.accounts[channel].proxy = `${scheme}://user:proxy-secret@127.0.0.1:${proxy.port}`
      own.saveConfig()
      await own.boot()
      expect(await own.member(channel).ask('by proxy')).toBe('echo: by proxy')
      const [owner, bytes] = [own.owner(channel), pdf()]
      await owner.sendFile({ kind: 'file', name: 'a.pdf', bytes })
      await owner.next()
      await owner.say(`/send ${copiesOf(own, bytes)[0]}`)
      expect((await owner.nextFile()).bytes.equals(bytes)).toBe(true)
      expect([...own[channel].callers].filter((port) => !proxy.ports.has(port))).toEqual([])
      expect(new Set(proxy.credentials)).toEqual(new Set(['user:proxy-secret']))
      expect(own.logs()).not.toContain('proxy-secret')
    },
  )

  test('a conversation goes on after a restart, and a command redelivered days later is not carried out again', async () => {
    const mei = world.member(channel)
    const command = await mei.say('/new')
    await mei.next()
    await mei.ask('my cat is Tofu')
    await world.dsh.end('SIGTERM')
    await world.advance(40 * 24 * 3600_000)
    await world.boot()
    await mei.deliver(command)
    await mei.ask('who is my cat?')
    expect(model.requests.at(-1).raw).toContain('my cat is Tofu')
    expect(mei.texts).toHaveLength(3)
  })
})
