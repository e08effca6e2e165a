import { expect, onTestFinished, test, vi } from 'vitest'
import { History } from '../../src/cli/terminal/history.ts'

/** Five blocks of one line, each of which takes a second to lay out, on a screen of two rows. */
function slowHistory() {
  vi.useFakeTimers({ toFake: ['performance', 'setImmediate'] })
  onTestFinished(() => void vi.useRealTimers())
  const frames = []
  const tui = {
    terminal: { rows: 2 },
    width: 80,
    renderNow: () => frames.push(history.render(tui.width).join(' ')),
    requestRender: () => tui.renderNow(),
  }
  const history = new History(tui, [])
  for (const name of 'abcde') history.add({ render: (width) => [vi.advanceTimersByTime(1000) && name + width] })
  return { tui, history, frames }
}

test('what is in view is laid out first, and the rest over the frames that follow', () => {
  const { tui, frames } = slowHistory()
  tui.renderNow()
  vi.runAllTimers()
  tui.width = 40
  tui.renderNow()
  expect(frames).toEqual(['d80 e80', 'c80 d80 e80', 'b80 c80 d80 e80', 'a80 b80 c80 d80 e80', 'a80 b80 c80 d40 e40'])
})

test('scrolling and leaving have all of it laid out at once', () => {
  const { tui, history, frames } = slowHistory()
  tui.requestRender = () => {}
  tui.renderNow()
  history.scrollBy(-1)
  expect(frames).toEqual(['d80 e80', 'a80 b80 c80 d80 e80'])
  expect(history.whole().render(40).join(' ')).toBe('a40 b40 c40 d40 e40')
})
