import type { Clock } from '../clock.ts'

/** One chat's pace: `burst` sends in hand, and one more every `gapMs`. */
export class Pace {
  readonly #clock: Clock
  /** When every send will be back in hand. */
  #restedAt = 0
  #free = true

  constructor(clock: Clock) {
    this.#clock = clock
  }

  get restedInMs(): number {
    return Math.max(0, this.#restedAt - this.#clock.now())
  }

  /** The first send after somebody has written never waits. */
  excuseNext(): void {
    this.#free = true
  }

  waitMs(burst: number, gapMs: number): number {
    return this.#free ? 0 : Math.max(0, this.restedInMs - (burst - 1) * gapMs)
  }

  spend(burst: number, gapMs: number): void {
    this.#free = false
    this.#restedAt = this.#clock.now() + Math.min(this.restedInMs + gapMs, burst * gapMs)
  }
}
