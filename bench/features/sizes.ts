// Ten times the usual size, beside the usual size. Work that grows faster than its input shows in the ratio.
import assert from 'node:assert/strict'
import { DAY } from '../../src/core/clock.ts'
import { says } from '../../test/simulators/model.ts'
import { eventually } from '../../test/support/dsh.ts'
import { median, Stage, timed } from '../stage.ts'
import { answer, streamed } from './chat.ts'
import { addCrowd } from './crowd.ts'
import { chatExport, mark, markdown, marksIn, prose, words } from './inputs.ts'
import { failed, figure, names, printHead, printRow, Scene } from './scene.ts'

const PIECE = 512 * 1024

/** The milliseconds that `work` reports, and the longest that dsh's event loop stood still meanwhile. */
async function watched(world, work) {
  await world.probe('stall')
  return [await work(), await world.probe('stall')]
}

function print(what, [tenth], [whole, stall]) {
  printRow(
    what,
    figure(tenth),
    figure(whole),
    `${(whole / tenth).toFixed(1)} ×`,
    stall === undefined ? '' : figure(stall),
  )
}

async function compare(what, size, measure) {
  try {
    print(what, await measure(size / 10), await measure(size))
  } catch (error) {
    printRow(what, failed(error), '', '', '')
  }
}

async function longAnswers(packed) {
  await using scene = await new Scene().start(packed)
  const on = (channel, run) => async (size) => {
    const [chat, text] = [await scene.chat(channel), markdown(size)]
    return watched(scene, () => run({ scene, chat }, text))
  }
  await compare('An answer of 200,000 characters, Discord', 200_000, on('discord', answer))
  for (const channel of ['wechat', 'telegram', 'terminal'])
    await compare(
      `The same streamed at 10,000 a second, after the model's end, ${names[channel]}`,
      200_000,
      on(channel, (at, text) => streamed(at, text, text.length / 10)),
    )
  await compare('A message of 100,000 characters, terminal', 99_000, async (size) => {
    const [chat, text] = [await scene.chat('terminal'), prose(size)]
    scene.model.when(marksIn(text).at(-1), says('read it'))
    return watched(scene, () => timed(async () => assert.equal(await chat.ask(text), 'read it')))
  })
}

/** One character over and over is the worst case for a Markdown parser. */
async function repeated(packed) {
  await using scene = await new Scene().start(packed)
  await compare('An answer of 200,000 tildes, Telegram', 200_000, async (size) => {
    const chat = await scene.chat('telegram')
    const result = await watched(scene, () => answer({ scene, chat }, `${mark()} ${'~'.repeat(size)} ${mark()}`))
    assert.equal(chat.texts.join('').split('~').length - 1, size)
    return result
  })
}

async function exported(packed) {
  await using scene = await new Scene().start(packed)
  scene.model.when('The chat:', says('{"summary": "A club."}'))
  const contact = { account: 'line', id: scene.line.group('club').id }
  const call = (name, input) =>
    scene.desk('dsh-parley/rpc', { name: 'call', input: { name, input: { contact, ...input } } })
  await compare('A 50 MB chat export, uploaded by the panel and imported', 50e6, (size) => {
    const { file, messages } = chatExport(size)
    const work = async () => {
      for (let offset = 0; offset < file.length; offset += PIECE)
        await call('groups.upload', { offset, data: file.toString('base64', offset, offset + PIECE) })
      await call('groups.import', { from: { uploaded: file.length } })
      const { state, outline } = await eventually(
        async () => {
          const { value } = await call('groups.importProgress', {})
          return /done|failed/.test(value.state) && value
        },
        'the import',
        120_000,
      )
      assert.deepEqual([state, outline?.messageCount], ['done', messages])
    }
    return watched(scene, () => timed(work))
  })
}

async function crowds(packed) {
  const results = new Map()
  const record = (what, result) => results.set(what, [...(results.get(what) ?? []), result])
  for (const count of [1000, 10_000]) {
    await using scene = await new Scene().start(packed)
    const phones = await addCrowd(scene, count)
    const reached = (text) => eventually(() => phones.every(({ texts }) => texts.at(-1)?.includes(text)), text, 300_000)
    await scene.dsh.end('SIGTERM')
    record('10,000 chats: start', [await timed(() => scene.boot())])
    const chat = await scene.chat('telegram', 'owner')
    const steps = {
      async "an owner's six commands"() {
        for (const text of ['/usage', '/status', '/list', '/reminders', '/memory', '/requests']) await chat.ask(text)
        assert.match(chat.texts.join(), /tokens/i)
      },
      'a push to them all': () => Promise.all([scene.call('push.send', { to: 'all', text: 'News' }), reached('News')]),
      'a reminder each, due at once': () =>
        scene.settled().then(() => Promise.all([scene.advance(2 * DAY), reached('⏰')])),
    }
    for (const [what, step] of Object.entries(steps))
      record(`The same: ${what}`, await watched(scene, () => timed(step)))
  }
  for (const [what, both] of results) print(what, ...both)
}

/** Returns a way to take one more turn in a session. The model reports few tokens, so that nothing is compacted. */
function talker(world) {
  const chat = world.owner('wechat')
  world.model.when('', ({ prompt }) => says(`${/turn \d+/.exec(prompt)} ${words(20)}`, { tokens: 100 }))
  return async (turn) => {
    const text = `turn ${turn} `
    const time = await timed(async () => assert((await chat.ask(text + words(10))).startsWith(text)))
    assert(world.model.requests.pop().raw.includes('turn 1 '))
    return time
  }
}

/** Each figure is the median of the last twenty turns, which the floor and ours take one at a time. */
async function longSession() {
  const stage = new Stage()
  try {
    await using floor = await stage.open('floor')
    await using ours = await stage.open('ours')
    const sides = [floor, ours].map((world) => ({ world, talk: talker(world), figures: [] }))
    let turn = 1
    for (const length of [200, 2000]) {
      for (; turn <= length - 20; turn++) await Promise.all(sides.map(({ talk }) => talk(turn)))
      const last = sides.map(() => [])
      for (; turn <= length; turn++)
        for (const [index, { world, talk }] of sides.entries()) last[index].push(await watched(world, () => talk(turn)))
      for (const [index, turns] of last.entries())
        sides[index].figures.push([median(turns.map(([time]) => time)), Math.max(...turns.map(([, stall]) => stall))])
    }
    print("A session's 2,000th turn, on the floor", ...sides[0].figures)
    print('The same, ours', ...sides[1].figures)
  } finally {
    stage.close()
  }
}

const scenarios = { longAnswers, repeated, exported, crowds, longSession }
export const sizeNames = Object.keys(scenarios)

export async function sizes(packed, wanted) {
  printHead('At size, in ms', 'A tenth', 'The whole', 'Growth', "dsh's longest stall")
  for (const [name, scenario] of Object.entries(scenarios)) if (wanted(name)) await scenario(packed)
  console.log(
    "\nSends are unpaced. A real platform's rate limit sets the time of a long answer and of a crowd's messages.",
  )
}
