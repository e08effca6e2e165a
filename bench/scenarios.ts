// Each scenario returns rows of: measure, floor, ours, target, whether it is met.
import { setTimeout as sleep } from 'node:timers/promises'
import { gate, says } from '../test/simulators/model.ts'
import { recallTimes } from './recall.ts'
import { median, memoryOf, percentile, timed } from './stage.ts'

const sleepUntil = (time) => sleep(Math.max(0, time - performance.now()))
const ms = (value) => `${value.toFixed(1)} ms`
const seconds = (value) => `${(value / 1000).toFixed(2)} s`
const mib = (value) => `${value.toFixed(0)} MiB`
const kb = (value) => `${(value / 1000).toFixed(1)} KB`
const crowd = (world, count, channel = 'wechat') => Array.from({ length: count }, () => world.member(channel))
const ratio = (measure, floor, ours, limit, unit, bare?) => [
  measure,
  bare ? `${unit(floor)} (bare: ${unit(bare)})` : unit(floor),
  `${unit(ours)} (${(ours / floor).toFixed(2)} ×)`,
  `≤ ${limit} × floor`,
  ours <= floor * limit,
]
const margin = (measure, floor, ours, extra, unit) => [
  measure,
  unit(floor),
  unit(ours),
  `≤ floor + ${unit(extra)}`,
  ours <= floor + extra,
]
const medians = ({ floor, ours }, key) => [floor, ours].map((runs) => median(runs.map((run) => run[key])))
const faults = (people) => [
  people.filter(({ texts }) => texts.length === 0).length,
  people.filter(({ texts }) => texts.length > 1).length,
]

/** The median time from a message to its answer, for each of `people` in turn. */
async function roundTrips(people, count) {
  const times = people.map(() => [])
  for (let turn = -10; turn < count; turn++) {
    for (const [index, person] of people.entries()) {
      const time = await timed(() => person.ask(`question ${turn}`))
      if (turn >= 0) times[index].push(time)
      await sleep(20)
    }
  }
  return times.map(median)
}

const unmetered = { limits: { memberPerMinute: 10_000 } }

export async function roundTrip(stage) {
  await using plain = await stage.open('floor')
  await using bare = await stage.open('bare')
  await using world = await stage.open('ours', unmetered)
  const [floor, least, owner, member] = await roundTrips(
    [plain.member('wechat'), bare.member('wechat'), world.owner('wechat'), world.member('wechat')],
    60,
  )
  const [ownerFirst, memberFirst] = world.model.requests
  const sessions = Object.values(Object.groupBy(world.model.requests, ({ session }) => session))
  const head = ({ body }, count) => JSON.stringify([body.tools, body.messages.slice(0, count)])
  const appends = sessions.flatMap((all) =>
    all.slice(1).map((next, index) => head(next, all[index].body.messages.length) === head(all[index])),
  )
  const calls = world.model.requests.length
  await world.advance(24 * 3600_000)
  await sleep(1000)
  const idle = world.model.requests.length - calls
  return [
    ratio('Round trip with an instant model, owner', floor, owner, 1.25, ms),
    ratio('The same, member', floor, member, 0.8, ms, least),
    margin('First request to the model, owner', plain.model.requests[0].bytes, ownerFirst.bytes, 6000, kb),
    ['The same, member', '', kb(memberFirst.bytes), '≤ 8 KB', memberFirst.bytes <= 8000],
    [
      'Requests that only append to the one before',
      '',
      `${appends.filter(Boolean).length} of ${appends.length}`,
      'all',
      appends.every(Boolean),
    ],
    [
      'Model calls for one message; for an idle day',
      '',
      `${calls / 140}; ${idle}`,
      '1; 0',
      calls === 140 && idle === 0,
    ],
  ]
}

const text = Array.from({ length: 10 }, () => 'Some words in a sentence. '.repeat(12).slice(0, 298)).join('\n\n')

export const firstWordsOnTelegram = (stage) =>
  stage.with(
    'ours',
    async (world) => {
      const mei = world.member('telegram')
      await mei.ask('warm up')
      world.model.when('essay', says(text, { overMs: 10_000 }))
      const first = await timed(() => Promise.all([mei.say('essay'), mei.previewing('Some')]))
      await mei.next()
      return [['A 10 s, 3,000-character answer on Telegram: first words', '', seconds(first), '≤ 0.4 s', first <= 400]]
    },
    { channel: 'telegram' },
  )

export async function firstWords(stage) {
  const results = await stage.byTurns(1, async (world) => {
    const mei = world.member('wechat')
    await mei.ask('warm up')
    world.model.when('essay', says(text, { overMs: 10_000 }))
    const start = performance.now()
    mei.say('essay')
    const request = await world.model.asked('essay')
    await world.model.until(() => request.closedAt)
    await sleep(2500)
    const bubbles = mei.bubbles.slice(1)
    return { first: bubbles[0].at - start, count: bubbles.length, last: bubbles.at(-1).at - request.closedAt }
  })
  const [{ first, count, last }] = results.ours
  const ours = `${seconds(first)}; ${count}; ${seconds(last)}`
  return [
    [
      'A 10 s, 3,000-character answer on WeChat: first words; bubbles; last after the end',
      seconds(results.floor[0].first),
      ours,
      '≤ 2.5 s; ≤ 4; ≤ 0.5 s',
      first <= 2500 && count <= 4 && last <= 500,
    ],
  ]
}

export async function newUsers(stage) {
  const results = await stage.byTurns(
    3,
    async (world) => {
      await sleep(2000)
      const idle = memoryOf(world)
      await world.member('wechat').ask('warm up')
      world.model.delayMs = 1000
      const burst = (count) => timed(() => Promise.all(crowd(world, count).map((person) => person.ask('hello'))))
      const added = (await burst(50)) - 1000
      for (let wave = 0; wave < 3; wave++) await burst(50)
      return { start: world.startMs, idle, added, grown: memoryOf(world) - idle }
    },
    ['floor', 'bare', 'ours'],
  )
  const bare = (key) => median(results.bare.map((run) => run[key]))
  return [
    margin('Start to first poll', ...medians(results, 'start'), 200, seconds),
    margin('Idle memory, one account', ...medians(results, 'idle'), 20, mib),
    ratio(
      '50 new members at once: time added to a 1 s model',
      ...medians(results, 'added'),
      0.5,
      seconds,
      bare('added'),
    ),
    ratio("Memory added by 200 members' first turns", ...medians(results, 'grown'), 0.5, mib, bare('grown')),
  ]
}

export async function burstAndStop(stage) {
  const results = await stage.byTurns(1, async (world) => {
    const mei = world.member('wechat')
    await mei.ask('warm up')
    world.model.delayMs = 1000
    const start = performance.now()
    for (let line = 0; line < 5; line++) await sleepUntil(start + line * 200).then(() => mei.say(`line ${line}`))
    await sleep(6000)
    const stops = []
    world.model.when('endless', says('never', { after: gate().opened }))
    for (const [index, person] of crowd(world, 21).entries()) {
      person.say('endless')
      const request = await world.model.asked('endless', index + 1)
      await sleep(50)
      stops.push(await timed(() => person.say('/stop') && world.model.until(() => request.closedAt)))
    }
    return { replies: mei.bubbles.length - 1, last: mei.bubbles.at(-1).at - start, stop: median(stops) }
  })
  const [[floor], [ours]] = [results.floor, results.ours]
  const burst = ({ replies, last }) => `${replies}; ${seconds(last)}`
  return [
    [
      'Five lines 200 ms apart, 1 s model: replies; last answer',
      burst(floor),
      burst(ours),
      '1; ≤ 2.0 s',
      ours.replies === 1 && ours.last <= 2000,
    ],
    ['Stop, until the model connection closes', ms(floor.stop), ms(ours.stop), '≤ 15 ms', ours.stop <= 15],
  ]
}

export const failures = (stage) =>
  stage.with('ours', async (world) => {
    const [inFlight, cutOff] = [crowd(world, 20), crowd(world, 5)]
    world.model.delayMs = 1000
    for (const person of inFlight) person.say('in flight')
    await world.model.asked('in flight', 20)
    const killed = performance.now()
    await world.restart('SIGKILL')
    await world.settled()
    const last = Math.max(...inFlight.flatMap(({ bubbles }) => bubbles.map(({ at }) => at))) - killed
    world.wechat.outage = '500'
    for (const person of cutOff) person.say('in an outage')
    await sleep(10_000)
    world.wechat.outage = undefined
    await world.settled()
    const [crash, outage] = [faults(inFlight).join('; '), faults(cutOff).join('; ')]
    return [
      [
        '`kill -9` with 20 in flight, 1 s model: lost; doubled; last answer',
        '',
        `${crash}; ${seconds(last)}`,
        '0; 0; ≤ 5 s',
        crash === '0; 0' && last <= 5000,
      ],
      ['Sends fail for 10 s with HTTP 500: lost of 5; doubled', '', outage, '0; 0', outage === '0; 0'],
    ]
  })

export const line = (stage) =>
  stage.with(
    'ours',
    async (world) => {
      const slow = world.member('line')
      const held = gate()
      world.model.when('slow', says('ready', { after: held.opened }))
      await slow.say('slow')
      await world.model.asked('slow')
      await world.advance(50_000)
      held.open()
      await slow.next()
      const { pushes } = world.line

      const people = crowd(world, 50, 'line')
      for (const person of people) await person.ask('warm up')
      world.model.delayMs = 1000
      const start = performance.now()
      const sendAt = async (index) => {
        await sleepUntil(start + index * 5)
        return timed(() => people[index % people.length].say(`event ${index}`))
      }
      const p99 = percentile(await Promise.all(Array.from({ length: 1000 }, (_, index) => sendAt(index))), 0.99)
      return [
        ['LINE webhook acknowledged, stored first: p99 at 200 messages a second', '', ms(p99), '≤ 50 ms', p99 <= 50],
        ['LINE pushes spent on an answer ready within 50 s', '', pushes, '0', pushes === 0],
      ]
    },
    { channel: 'line' },
  )

export const tenThousandChats = (stage) =>
  stage.with(
    'ours',
    (world) =>
      stage.with(
        'ours',
        async (empty) => {
          const memory = []
          for (let wave = 1; wave <= 400; wave++) {
            await Promise.all(crowd(world, 25).map((person) => person.ask('hello')))
            world.model.requests.length = 0
            if (wave % 100 === 0) memory.push(memoryOf(world))
          }
          await sleep(5000)
          const [fresh, full] = await roundTrips([empty.member('wechat'), world.member('wechat')], 60)
          return [
            [
              '10,000 chats that each spoke once: memory after each 2,500',
              '',
              memory.map(mib).join(', '),
              '< 500 MiB',
              Math.max(...memory) < 500,
            ],
            [
              'The same: round trip, against an empty store',
              '',
              `${ms(full)} (${(full / fresh).toFixed(2)} ×)`,
              '≤ 1.2 ×',
              full <= fresh * 1.2,
            ],
          ]
        },
        unmetered,
      ),
    { ...unmetered, caps: { totalTokens: 1e9 }, members: 10_001 },
  )

export const recall = () => {
  const times = recallTimes(100_000)
  const p99 = percentile(times, 0.99)
  return [
    [
      'Recall over 100,000 messages in one chat: median, p99',
      '',
      `${ms(median(times))}, ${ms(p99)}`,
      '≤ 20 ms',
      p99 <= 20,
    ],
  ]
}
