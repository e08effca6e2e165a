// Each feature on each channel. `run` does the work once, checks it, and returns the milliseconds.
import assert from 'node:assert/strict'
import { calls, says } from '../../test/simulators/model.ts'
import { docx, partOf } from '../../test/support/documents.ts'
import { copiesOf } from '../../test/support/files.ts'
import { attempt } from '../../test/support/tools.ts'
import { timed } from '../stage.ts'
import { bytes, mark, markdown, marksIn, page, photo, prose, rows, several, words } from './inputs.ts'
import { failed, figure, medianOf, names, printHead, printRow, received, Scene } from './scene.ts'

const SAMPLES = 3

/** Has the model give `replies` in turn, and returns the words that bring them. */
function cue({ model }, ...replies) {
  const word = mark()
  model.when(word, ...replies)
  return word
}

const repeat = ({ toolResult }) => says(toolResult)

const asks = (chat, text, wanted) =>
  timed(async () => {
    for (let reply = await chat.ask(text); !wanted.test(reply);) reply = await chat.next()
  })
const uses = ({ scene, chat }, tool, input, wanted) =>
  timed(async () => assert.match(await attempt(scene, chat, tool, input), new RegExp(wanted)))

export async function answer({ scene, chat }, text) {
  const start = performance.now()
  await chat.say(cue(scene, says(text)))
  return (await received(chat, text)) - start
}

/** The time that is left to wait when the model has finished. */
export async function streamed({ scene, chat }, body, overMs) {
  const text = `${body}\n\n${mark()}`
  const word = cue(scene, says(text, { overMs }))
  await chat.say(word)
  return (await received(chat, text)) - (await scene.model.asked(word)).closedAt
}

/** Returns the time, and where the agent is told that the file is. */
async function sent({ scene, chat }, file) {
  const word = file.name ?? 'picture'
  scene.model.when(word, says('got it'))
  const time = await timed(async () => {
    await chat.sendFile(file)
    assert.match(await chat.next(), /got it/)
  })
  return { time, path: /Saved as (.*?) \(/.exec(scene.model.requests.at(-1).prompt)[1] }
}

async function fetched({ scene, chat }, tool, input, check) {
  const word = cue(scene, calls(tool, input), says('done'))
  const start = performance.now()
  await chat.say(word)
  const file = await chat.nextFile()
  assert.match(await chat.next(), /done/)
  const time = performance.now() - start
  assert(check(file.bytes))
  return time
}

const photos = {}
/** Bytes after a JPEG's end make it a picture that has not been seen before. */
const newPhoto = (width) => {
  photos[width] ??= photo(width)
  return Buffer.concat([photos[width], bytes(16)])
}

const features = {
  answer: {
    what: 'An answer of 200 / 10,000 characters',
    sizes: [200, 10_000],
    run: (at, size) => answer(at, markdown(size)),
  },
  streamed: {
    what: "The same streamed for 2 s, after the model's end",
    sizes: [200, 10_000],
    samples: 1,
    run: (at, size) => streamed(at, markdown(size), 2000),
  },
  command: {
    what: '`/status` / `/help`',
    role: 'owner',
    sizes: [
      ['/status', /idle|ready/i],
      ['/help', /memory/],
    ],
    run: ({ chat }, [text, wanted]) => asks(chat, text, wanted),
  },
  approval: {
    what: 'A command of 1 / 30 steps, approved and run',
    role: 'owner',
    sizes: [1, 30],
    async run({ scene, chat }, size) {
      const command = `${several(size, (index) => `touch f${index}; rm f${index}; `).join('')}echo $((6*7))`
      const word = cue(scene, calls('bash', { command, description: 'Tidy' }), repeat)
      return (await asks(chat, word, /rm f0/)) + (await asks(chat, 'yes', /42/))
    },
  },
  question: {
    what: 'A question with 2 / 12 options, answered',
    sizes: [2, 12],
    async run({ scene, chat }, size) {
      const options = several(size, () => ({ label: mark(), description: words(6) }))
      const ask = calls('ask_user_question', { questions: [{ id: 'q', question: 'Which?', options }] })
      const word = cue(scene, ask, ({ toolResult }) => says(marksIn(toolResult).join()))
      return (await asks(chat, word, /Which/)) + (await asks(chat, '2', new RegExp(options[1].label)))
    },
  },
  sessions: {
    what: '`/list`, `/use` and a turn, among 2 / 20 sessions',
    sizes: [2, 20],
    samples: 1,
    async run({ scene, chat }, size) {
      const [name, said] = [mark(), mark()]
      for (const text of [`/rename ${name}`, said, ...several(size - 1, () => `/new ${mark()}`)]) await chat.ask(text)
      const time = await timed(async () => {
        assert.match(await chat.ask('/list'), new RegExp(name))
        await chat.ask(`/use ${name}`)
        await chat.ask('back again')
      })
      assert(scene.model.requests.at(-1).raw.includes(said))
      return time
    },
  },
  fileIn: {
    what: 'A file of 10 KB / 10 MB, in',
    sizes: [1e4, 1e7],
    async run(at, size) {
      const file = { kind: 'file', name: `${mark()}.bin`, bytes: Buffer.concat([Buffer.alloc(16), bytes(size)]) }
      const { time } = await sent(at, file)
      assert.equal(copiesOf(at.scene, file.bytes).length, 1)
      return time
    },
    samples: 1,
  },
  fileOut: {
    what: 'The same, out',
    sizes: [1e4, 1e7],
    samples: 1,
    async run(at, size) {
      const file = { kind: 'file', name: `${mark()}.bin`, bytes: Buffer.concat([Buffer.alloc(16), bytes(size)]) }
      const { path } = await sent(at, file)
      return fetched(at, 'parley_send', { path }, (got) => got.equals(file.bytes))
    },
  },
  pictureIn: {
    what: 'A photo of 0.3 / 12 megapixels, in and described',
    sizes: [640, 4000],
    samples: 1,
    async run(at, size) {
      const { time } = await sent(at, { kind: 'picture', bytes: newPhoto(size) })
      assert.match(at.scene.model.requests.at(-1).prompt, /seen by/)
      return time
    },
  },
  pictureOut: {
    what: 'The same, drawn and out',
    sizes: [640, 4000],
    samples: 1,
    run(at, size) {
      at.scene.services.picture = newPhoto(size)
      return fetched(at, 'parley_draw', { prompt: words(5) }, (got) => got.equals(at.scene.services.picture))
    },
  },
  read: {
    what: 'Reading a Word file of 2,000 / 500,000 characters',
    sizes: [2000, 500_000],
    samples: 1,
    async run(at, size) {
      const text = prose(size)
      const xml = text.replace(/.+/g, '<w:p><w:t>$&</w:t></w:p>')
      const file = { kind: 'file', name: `${mark()}.docx`, bytes: docx(`<w:document>${xml}</w:document>`) }
      return uses(at, 'parley_read', { path: (await sent(at, file)).path }, marksIn(text)[0])
    },
  },
  make: {
    what: 'Making a Word file of 2,000 / 50,000 characters',
    sizes: [2000, 50_000],
    samples: 1,
    run(at, size) {
      const input = { name: 'report.docx', markdown: markdown(size) }
      const isWhole = (got) => String(marksIn(partOf(got, 'word/document.xml'))) === String(marksIn(input.markdown))
      return fetched(at, 'parley_document', input, isWhole)
    },
  },
  workbook: {
    what: 'Making a workbook of 10 / 2,000 rows',
    sizes: [10, 2000],
    samples: 1,
    run: (at, size) =>
      fetched(
        at,
        'parley_document',
        { name: 'table.xlsx', sheets: [{ name: 'Table', rows: rows(size) }] },
        (got) => marksIn(partOf(got, 'xl/sharedStrings.xml')).length === size,
      ),
  },
  link: {
    what: 'Reading a page of 5,000 / 500,000 characters',
    sizes: [5000, 500_000],
    samples: 1,
    run(at, size) {
      const html = page(size)
      return uses(at, 'parley_link', { url: at.scene.site.serve(`/${mark()}`, html) }, marksIn(html)[1])
    },
  },
  mcp: {
    what: 'An MCP call with 10 / 2,000 words',
    role: 'owner',
    sizes: [10, 2000],
    run: (at, size) => uses(at, 'mcp__web__greet', { who: words(size) }, 'from http$'),
  },
  persona: {
    what: 'Changing to a persona of 200 / 4,000 characters, and a turn',
    sizes: [200, 4000],
    async run({ scene, chat }, size) {
      const [name, text] = [mark(), prose(size)]
      await scene.call('personas.add', { name, text })
      const time = (await asks(chat, `/persona ${name}`, new RegExp(name))) + (await asks(chat, 'hi', /echo: hi/))
      assert(scene.model.requests.at(-1).prompt.includes(marksIn(text).at(-1)))
      return time
    },
  },
  memory: {
    what: 'Saving a fact beside 1 / 100 others',
    sizes: [1, 100],
    prepare: ({ scene, chat, channel }, size) =>
      scene.call('memory.import', {
        contact: { account: channel, id: chat.id },
        entries: several(size, () => ({ text: words(12) })),
      }),
    run: (at) => uses(at, 'parley_memory', { text: words(12) }, 'Saved as'),
  },
  recall: {
    what: 'Recall after 1 / 20 long answers',
    sizes: [1, 20],
    async prepare(at, size) {
      at.text = prose(1500)
      await answer(at, at.text)
      for (let turn = 1; turn < size; turn++) await answer(at, prose(1500))
    },
    run: (at) => uses(at, 'parley_recall', { query: marksIn(at.text)[0] }, marksIn(at.text)[0]),
  },
  group: {
    what: 'A mention in a group, after 1 / 100 lines of talk',
    without: ['wechat', 'terminal'],
    sizes: [1, 100],
    async run({ scene, channel }, size) {
      const group = scene[channel].group('club')
      const lines = several(size, () => `${mark()} ${words(10)}`)
      for (const [index, line] of lines.entries()) await group.say(line, { from: `guest${index % 10}` })
      await scene.settled()
      const time = await timed(async () => {
        const said = await group.mention('guest0', 'what now?')
        // On Discord the answer opens a thread.
        assert.match(await ((await group.threadOf?.(said)) ?? group).next(), /what now/)
      })
      assert(scene.model.requests.at(-1).prompt.includes(lines.at(-1)))
      return time
    },
  },
  reminder: {
    what: 'A reminder of 20 / 1,500 characters, set and then due',
    sizes: [20, 1500],
    async run({ scene, chat }, size) {
      const text = `${mark()} ${words(size / 5)}`
      // The clock's last jump may have cut a long poll.
      await chat.ask('/status')
      const set = await asks(chat, cue(scene, calls('parley_remind', { text, inMinutes: 1 }), repeat), /Set: /)
      // A send that is still in flight would time out as the clock jumps.
      await scene.settled()
      return set + (await timed(() => Promise.all([scene.advance(60_000), received(chat, text)])))
    },
  },
  weather: {
    what: 'Finding a place / its forecast',
    sizes: [
      ['/morning Springfield', /Missouri/],
      ['/morning test', /Light rain/],
    ],
    prepare: ({ chat }) => chat.ask('/morning Springfield'),
    run: ({ chat }, [text, wanted]) => asks(chat, text, wanted),
  },
  push: {
    what: 'A push of 200 / 4,000 characters, until the HTTP answer',
    sizes: [200, 4000],
    async run({ scene, chat, channel }, size) {
      const { port, token } = scene.config.push
      const text = markdown(size)
      const body = JSON.stringify({ to: `${channel}:${chat.id}`, text })
      const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body }
      const time = await timed(async () =>
        assert.equal((await (await fetch(`http://127.0.0.1:${port}/parley/send`, request)).json()).sent, 1),
      )
      await received(chat, text)
      return time
    },
  },
}

export const chatFeatures = Object.keys(features)

async function cell(scene, channel, { role, sizes, prepare, run, samples = SAMPLES }) {
  const times = []
  for (const size of sizes) {
    const at = { scene, channel, chat: await scene.chat(channel, role) }
    await prepare?.(at, size)
    times.push(await medianOf(samples, () => run(at, size)))
    scene.model.requests.length = 0
  }
  return times.map(figure).join(' / ')
}

export async function chat(packed, wanted) {
  printHead('Small / large, in ms', ...Object.values(names))
  {
    await using scene = await new Scene().start(packed)
    for (const [name, feature] of Object.entries(features)) {
      if (!wanted(name)) continue
      const cells = []
      for (const channel of Object.keys(names))
        cells.push(feature.without?.includes(channel) ? '' : await cell(scene, channel, feature).catch(failed))
      printRow(feature.what, ...cells)
    }
  }
  if (!wanted('answer')) return
  await using scene = await new Scene().start(packed, { paced: true })
  const paced = { ...features.answer, samples: 1 }
  const cells = await Promise.all(Object.keys(names).map((channel) => cell(scene, channel, paced)))
  printRow("The first row at the platform's pace", ...cells)
  console.log(
    "\nThe model answers at once, and sends are unpaced except in the last row, where each platform's pace sets the large figure.",
  )
}
