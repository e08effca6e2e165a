import { type Component, matchesKey, truncateToWidth } from '@earendil-works/pi-tui'
import type { Button } from '../../core/channel.ts'
import { say } from '../output.ts'
import { inert } from './inert.ts'
import { strings } from './strings.ts'
import { accent, dim } from './theme.ts'

/** A reply's buttons. None is chosen until an arrow is pressed, so that a stray Enter approves nothing. */
export class Choices implements Component {
  readonly #choose: (button: Button) => void
  #buttons: readonly Button[] = []
  #index: number | undefined

  constructor(choose: (button: Button) => void) {
    this.#choose = choose
  }

  offer(buttons: readonly Button[] = []): void {
    this.#buttons = buttons
    this.#index = undefined
  }

  /** Returns whether the key was for the list. */
  takes(key: string): boolean {
    const { length } = this.#buttons
    const button = this.#buttons[this.#index ?? -1]
    if (length === 0) return false
    if (matchesKey(key, 'down')) this.#index = ((this.#index ?? -1) + 1) % length
    else if (matchesKey(key, 'up')) this.#index = ((this.#index ?? 0) + length - 1) % length
    else if (button && matchesKey(key, 'enter')) {
      this.offer()
      this.#choose(button)
    } else return false
    return true
  }

  render(width: number): string[] {
    const rows = this.#buttons.map(({ label }, index) => {
      const text = inert(label).replace(/\s+/g, ' ')
      return index === this.#index ? accent(` ▸ ${text}`) : `   ${text}`
    })
    return rows.length > 0
      ? ['', ...rows, dim(` ${say(strings.choose)}`)].map((row) => truncateToWidth(row, width))
      : []
  }

  invalidate(): void {}
}
