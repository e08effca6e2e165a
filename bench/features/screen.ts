// The fullscreen terminal, as tmux shows it.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { says } from '../../test/simulators/model.ts'
import { Tmux } from '../../test/support/tmux.ts'
import { timed } from '../stage.ts'
import { mark, markdown } from './inputs.ts'
import { failed, figure, medianOf, printHead, printRow, Scene } from './scene.ts'

const SIZE = { width: 120, height: 40 }

/** Looks far more often than a test does. */
async function shown(tmux, words) {
  for (const deadline = Date.now() + 120_000; !tmux.screen.includes(words); await sleep(2))
    assert(Date.now() < deadline, `"${words}" is not in:\n${tmux.screen}`)
}

/** Asks for `body`, and returns the words that end it and the request. */
async function request(scene, tmux, body, options?) {
  const [word, last] = [mark(), mark()]
  scene.model.when(word, says(`${body}\n\n${last}`, options))
  tmux.enter(word)
  return { last, asked: await scene.model.asked(word) }
}

/** From the model's end until the answer's is on the screen and the turn is over. */
async function answered(scene, tmux, body, options?) {
  const { last, asked } = await request(scene, tmux, body, options)
  // Looking at the screen holds this process, and would slow the model's stream with it.
  await scene.model.until(() => asked.closedAt, "the model's end", 120_000)
  for (const words of [last, 'connected']) await shown(tmux, words)
  assert(tmux.screen.includes(last))
  return performance.now() - asked.closedAt
}

const typed = (tmux) =>
  medianOf(9, async () => {
    const word = mark()
    const time = await timed(() => shown(tmux, word, tmux.type(word)))
    tmux.press('C-u')
    return time
  })

/** Each takes a terminal that has just been opened, and a number of characters. */
const rows = {
  "A streamed answer, after the model's end": (scene, tmux, size) =>
    answered(scene, tmux, markdown(size), { overMs: size / 10 }),
  'An answer that is all tildes': (scene, tmux, size) => answered(scene, tmux, `a${'~'.repeat(size)}`),
  async 'Typing while it streams'(scene, tmux, size) {
    const word = mark()
    scene.model.when(word, says(markdown(size), { overMs: Math.max(size / 10, 2000) }))
    tmux.enter(word)
    await sleep(Math.max(size / 20, 1000))
    const time = await typed(tmux)
    assert.match(tmux.screen, /working/)
    await shown(tmux, 'connected')
    return time
  },
  async 'Typing after ten answers'(scene, tmux, size) {
    for (let count = 0; count < 10; count++) await answered(scene, tmux, markdown(size))
    return typed(tmux)
  },
  async 'A resize after ten answers'(scene, tmux, size) {
    for (let count = 0; count < 10; count++) await answered(scene, tmux, markdown(size))
    return timed(() => shown(tmux, `\n${'─'.repeat(130)}\n`, tmux.run('resize-window', '-x', '130')))
  },
}

export async function screen(packed) {
  const sizes = [2000, 200_000]
  printHead('The terminal, in ms', ...sizes.map((size) => `Answers of ${figure(size)} characters`))
  await using scene = await new Scene().start(packed)
  const fresh = async (measure) => {
    await scene.cli('-p', '/new')
    using tmux = new Tmux(scene, SIZE)
    await shown(tmux, 'shell>')
    return await measure(tmux)
  }
  const printEach = async (what, measure) => {
    const cells = []
    for (const size of sizes) cells.push(await fresh((tmux) => measure(tmux, size)).then(figure, failed))
    printRow(what, ...cells)
  }
  await printEach('First paint, with an answer that was kept for it', (tmux, size) =>
    medianOf(3, async () => {
      const [word, last] = [mark(), mark()]
      scene.model.when(word, says(`${markdown(size)}\n\n${last}`))
      await scene.admin('writeTerminal', { type: 'message', id: word, text: word })
      await scene.settled()
      const time = await timed(() => shown(tmux, last, tmux.command()))
      tmux.press('C-d')
      await shown(tmux, 'left with 0')
      tmux.enter('clear')
      return time
    }),
  )
  for (const [what, measure] of Object.entries(rows))
    await printEach(what, async (tmux, size) => measure(scene, await tmux.start(), size))
  console.log("\nEach figure includes tmux's own time, a few ms for each key and each look.")
}
