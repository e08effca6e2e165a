// A dsh plugin for tests. It gives the bot a clock that the test can move, and reaches dsh's settings.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { censusActions } from './census.js'

export const name = 'parley-test-probe'

export function apply(ctx) {
  let offset = Number(process.env.TEST_CLOCK_OFFSET ?? 0)
  const timers = new Set()
  const now = () => Date.now() + offset
  const arm = (timer) => {
    clearTimeout(timer.handle)
    const fire = () => timers.delete(timer) && timer.run()
    timer.handle = setTimeout(fire, Math.min(Math.max(0, timer.due - now()), 2 ** 31 - 1))
  }
  ctx.provide('parleyClock', {
    now,
    after(ms, run) {
      const timer = { due: now() + ms, run }
      timers.add(timer)
      arm(timer)
      return () => timers.delete(timer) && clearTimeout(timer.handle)
    },
  })
  let memes
  let delays
  const actions = {
    ...censusActions(ctx),
    /** Stands in for the dsh-meme plugin. */
    memes(library) {
      if (!memes) ctx.provide('dshMeme', { search: () => ({ ok: true, memes }) })
      memes = library
    },
    offset(value) {
      offset = value
      for (const timer of [...timers].sort((a, b) => a.due - b.due)) arm(timer)
    },
    settings: ([section, values]) => ctx.get('settings').update(section, values),
    /** The event loop's longest stall since the last call, in milliseconds. */
    stall() {
      const longest = (delays?.max ?? 0) / 1e6
      delays?.disable()
      delays = monitorEventLoopDelay({ resolution: 1 })
      delays.enable()
      return longest
    },
    published: () => ctx.get('parley').status(),
  }
  process.on('message', async ({ id, action, value }) => process.send({ id, value: await actions[action](value) }))
  // A test that dies must not leave its dsh behind.
  process.on('disconnect', () => process.exit(1))
}
