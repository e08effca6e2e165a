// Steady traffic for a year of the bot's time, to see whether anything that it holds keeps growing.
import { globSync, statSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { DAY } from '../src/core/clock.ts'
import { calls, fails, says } from '../test/simulators/model.ts'
import { Site } from '../test/simulators/site.ts'
import { eventually } from '../test/support/dsh.ts'
import { png } from '../test/support/files.ts'
import { withPacked } from '../test/support/packed.ts'
import { channels, World } from '../test/support/world.ts'
import { median } from './stage.ts'

const DAYS = 360
const ROUNDS_A_MINUTE = 12
const ROWS = 20
const GROUPS_ON = ['line', 'telegram']
const MIB = 2 ** 20
const PROSE = 'Tea is picked in spring, dried, rolled and then sold by weight. '

/** How far the last quarter's median may be above that of the quarter before. Growth at a steady rate gives 40%. */
const MEASURES = {
  resident: { title: 'Resident MiB', unit: MIB, limit: (before) => before * 1.05 },
  heap: { title: 'Live heap MiB', unit: MIB, limit: (before) => before * 1.02 },
  handles: { title: 'Handles', unit: 1, limit: (before) => before + 4 },
  timers: { title: 'Timers', unit: 1, limit: (before) => before + 4 },
  descriptors: { title: 'Descriptors', unit: 1, limit: (before) => before + 4 },
  database: { title: 'Database KiB', unit: 1024, limit: (before) => before * 1.05 },
  files: { title: 'Logs and media KiB', unit: 1024, limit: (before) => before * 1.1 },
}

/** By the word that asks for it, what the model does before it answers. */
const toolsFor = (site) => ({
  remind: ['parley_remind', { text: 'Water the fern', inMinutes: 5 }],
  remember: ['parley_memory', { text: 'Likes tea' }],
  recall: ['parley_recall', { query: 'tea spring' }],
  browse: ['parley_link', { url: site.serve('/tea', `<title>Tea</title><article>${PROSE.repeat(20)}</article>`) }],
  draft: ['parley_document', { name: 'notes.docx', markdown: PROSE }],
})

function script(model, tools, faults) {
  model.when('', (request) => {
    const { prompt, body, toolResult } = request
    const word = /please (\w+)[^\n]*\s*$/.exec(prompt)?.[1]
    if (word === 'fail') return fails(402, 'Insufficient Balance')
    if (tools[word] && body.messages.at(-1).role !== 'tool') return calls(...tools[word])
    if (tools[word] && toolResult.startsWith('Error')) faults.push(`${word}: ${toolResult}`)
    return word === 'stream' ? says(`**Well.** ${PROSE.repeat(8)}`, { overMs: 1500 }) : says(`Noted. ${PROSE}`)
  })
}

/** Thirteen, a prime, so that everybody comes to do everything. */
const actsWith = (tools) => [
  ...[...Object.keys(tools), 'stream', 'fail', 'chat', 'talk'].map(
    (word) => (phone, round) => phone.say(`please ${word}, day ${round}: ${PROSE}`),
  ),
  (phone) => phone.sendFile({ kind: 'picture', bytes: png() }),
  (phone) => phone.say('/usage'),
  (phone) => phone.say('/status'),
  (phone) => phone.say('/new'),
]

async function measure(world) {
  using file = new DatabaseSync(world.path('parley', 'parley.db'), { readOnly: true, timeout: 5000 })
  const { database } = file
    .prepare('SELECT page_count * page_size AS database FROM pragma_page_count, pragma_page_size')
    .get()
  const kept = globSync(world.path('parley', '{logs,media,chats/*/received}', '**')).map((path) =>
    statSync(path, { throwIfNoEntry: false }),
  )
  const files = kept.reduce((sum, entry) => sum + (entry?.isFile() ? entry.size : 0), 0)
  return { ...(await world.probe('census')), database, files }
}

const shown = (value, { unit }) => (value / unit).toFixed(unit === MIB ? 1 : 0)
const row = (cells) => console.log(`| ${cells.join(' | ')} |`)
const heading = (titles) => [titles, titles.map(() => '---')].map(row)

function judge(samples) {
  console.log()
  heading(['Measure', 'Third quarter', 'Last quarter', 'Limit', 'Level'])
  const verdicts = Object.entries(MEASURES).map(([key, measure]) => {
    const quarter = (index) => samples.slice((samples.length * index) / 4, (samples.length * (index + 1)) / 4)
    const [before, last] = [2, 3].map((index) => median(quarter(index).map((sample) => sample[key])))
    const limit = measure.limit(before)
    row([
      measure.title,
      ...[before, last, limit].map((value) => shown(value, measure)),
      last <= limit ? 'yes' : '**no**',
    ])
    return last <= limit
  })
  return verdicts.every(Boolean)
}

async function run(packed, site, rounds) {
  await using world = new World()
  const people = []
  const configure = (config) => {
    for (const channel of channels) {
      const owner = world.owner(channel)
      config.accounts[channel].owners = [owner.id]
      people.push([owner, world.member(channel), world.member(channel)])
    }
    world.line.quota = undefined
    Object.assign(config, { historyDays: 30, links: { allowed: [site.host] } })
    for (const channel of GROUPS_ON) config.accounts[channel].groups = [world[channel].group('club').id]
  }
  await world.open(packed, { on: channels, configure })
  const tools = toolsFor(site)
  const acts = actsWith(tools)
  const faults = []
  script(world.model, tools, faults)
  const strangers = channels.map((channel) => world.stranger(channel))
  const samples = []
  const started = performance.now()
  let messages = 0
  heading(['Minute', 'Day', 'Messages', ...Object.values(MEASURES).map(({ title }) => title)])
  for (let round = 1; round <= rounds; round++) {
    const slot = sleep(60_000 / ROUNDS_A_MINUTE)
    for (const channel of channels) await world.account(channel, 'receiving')
    const phones = people.map((three) => three[round % three.length])
    const group = world[GROUPS_ON[round % GROUPS_ON.length]].group('club')
    const counts = new Map([...phones, group].map((phone) => [phone, phone.bubbles.length]))
    for (const [index, phone] of phones.entries()) await acts[(round + index) % acts.length](phone, round)
    await strangers[round % strangers.length].say('let me in')
    await group.say(`day ${round}: ${PROSE}`, { from: 'anna' })
    await group.mention('bob', `please chat, day ${round}`)
    messages += phones.length + 3
    await eventually(() => [...counts].every(([phone, count]) => phone.bubbles.length > count), 'answers', 120_000)
    await eventually(() => world.settled(), 'quiet', 120_000)
    world.model.requests.length = 0
    faults.push(...(world.logs().match(/^.*Z error .*$/gm) ?? []))
    await world.advance(Math.round((DAYS * DAY) / rounds))
    await Promise.all([slot, sleep(1000)])
    if (round % Math.ceil(rounds / ROWS / 3) > 0) continue
    const sample = await measure(world)
    if (samples.push(sample) % 3 > 0) continue
    const when = [(performance.now() - started) / 60_000, world.clock.offset / DAY, messages].map(Math.round)
    row([...when, ...Object.entries(MEASURES).map(([key, measure]) => shown(sample[key], measure))])
  }
  for (const fault of new Set(faults)) console.log(fault)
  return judge(samples) && faults.length === 0
}

/** Prints what the process holds over time. Returns whether all of it levelled off. */
export async function soak(args) {
  const [minutes = 30] = args.map(Number)
  if (args.length > 1 || !(Number.isInteger(minutes) && minutes > 0))
    throw new Error('Usage: npm run bench -- soak [MINUTES]')
  const site = await new Site().start()
  return withPacked((packed) => run(packed, site, minutes * ROUNDS_A_MINUTE)).finally(() => site.stop())
}
