import { type Component, matchesKey, truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui'
import type { OpenQuestion } from '../../core/questions.ts'
import { say } from '../output.ts'
import { wordsOf } from './inert.ts'
import { strings } from './strings.ts'
import { accent, dim } from './theme.ts'

/** The hint, the editor and the status line. */
const ROWS_BELOW = 5

type Choice = OpenQuestion['options'][number]

/** A question's options, or a reply's buttons. None is chosen until an arrow is pressed, so that a stray Enter approves nothing. */
export class Choices implements Component {
  readonly #choose: (buttons: readonly Choice[], several: boolean) => void
  #buttons: readonly Choice[] = []
  #isNumbered = false
  #index: number | undefined
  /** Only where several may be chosen. */
  #ticked: Set<Choice> | undefined

  constructor(choose: (buttons: readonly Choice[], several: boolean) => void) {
    this.#choose = choose
  }

  offer(buttons: readonly Choice[] = []): void {
    this.#buttons = buttons
    this.#isNumbered = false
    this.#index = undefined
    this.#ticked = undefined
  }

  ask({ options, several }: OpenQuestion): void {
    this.offer(several ? options.map((option, index) => ({ ...option, value: String(index + 1) })) : options)
    this.#isNumbered = true
    if (several) this.#ticked = new Set()
  }

  /** Returns whether the key was for the list. */
  takes(key: string): boolean {
    const { length } = this.#buttons
    const button = this.#buttons[this.#index ?? -1]
    const ticked = this.#ticked
    if (length === 0) return false
    if (matchesKey(key, 'down')) this.#index = ((this.#index ?? -1) + 1) % length
    else if (matchesKey(key, 'up')) this.#index = ((this.#index ?? 0) + length - 1) % length
    else if (button && ticked && matchesKey(key, 'space')) {
      if (!ticked.delete(button)) ticked.add(button)
    } else if (button && matchesKey(key, 'enter')) {
      const chosen = ticked?.size ? this.#buttons.filter((each) => ticked.has(each)) : [button]
      this.offer()
      this.#choose(chosen, ticked !== undefined)
    } else return false
    return true
  }

  render(width: number): string[] {
    const ticked = this.#ticked
    const items = this.#buttons.map((button, index) => {
      const box = ticked ? (ticked.has(button) ? '[x] ' : '[ ] ') : ''
      const lead = ` ${index === this.#index ? '▸' : ' '} ${box}${this.#isNumbered ? `${index + 1}. ` : ''}`
      const indent = visibleWidth(lead)
      return wrapTextWithAnsi(wordsOf(button), Math.max(1, width - indent - 1))
        .map((line, at) => (at === 0 ? lead : ' '.repeat(indent)) + line)
        .map((line) => (index === this.#index ? accent(line) : line))
    })
    // The view follows its end, so a long list stops early enough for the marked row to be on the screen.
    const above = items.slice(0, this.#index ?? items.length).flat().length
    const rows = items.flat().slice(0, above + Math.max(1, process.stdout.rows - ROWS_BELOW))
    const hint = dim(` ${say(ticked ? strings.chooseSeveral : strings.choose)}`)
    return rows.length > 0 ? ['', ...rows, hint].map((row) => truncateToWidth(row, width)) : []
  }

  invalidate(): void {}
}
