import { type Component, matchesKey, truncateToWidth } from '@earendil-works/pi-tui'
import type { Button } from '../../core/channel.ts'
import { say } from '../output.ts'
import { inert } from './inert.ts'
import { strings } from './strings.ts'
import { accent, dim } from './theme.ts'

/** A reply's buttons. None is chosen until an arrow is pressed, so that a stray Enter approves nothing. */
export class Choices implements Component {
  readonly #choose: (buttons: readonly Button[], several: boolean) => void
  #buttons: readonly Button[] = []
  #index: number | undefined
  /** Only where several may be chosen. */
  #ticked: Set<Button> | undefined

  constructor(choose: (buttons: readonly Button[], several: boolean) => void) {
    this.#choose = choose
  }

  offer(buttons: readonly Button[] = [], several = false): void {
    this.#buttons = buttons
    this.#index = undefined
    this.#ticked = several ? new Set() : undefined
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
    const rows = this.#buttons.map((button, index) => {
      const box = ticked ? (ticked.has(button) ? '[x] ' : '[ ] ') : ''
      const text = box + inert(button.label).replace(/\s+/g, ' ')
      return index === this.#index ? accent(` ▸ ${text}`) : `   ${text}`
    })
    const hint = dim(` ${say(ticked ? strings.chooseSeveral : strings.choose)}`)
    return rows.length > 0 ? ['', ...rows, hint].map((row) => truncateToWidth(row, width)) : []
  }

  invalidate(): void {}
}
