import type { Cancel, Clock } from '../clock.ts'

/** Calls back when a model request has produced nothing for too long. Tools may take as long as they like. */
export class Silence {
  readonly #clock: Clock
  readonly #limitMs: number
  readonly #onSilence: () => void
  #lastSign = 0
  #cancel: Cancel | undefined

  constructor(clock: Clock, limitMs: number, onSilence: () => void) {
    this.#clock = clock
    this.#limitMs = limitMs
    this.#onSilence = onSilence
  }

  start(): void {
    this.stop()
    this.heard()
    this.#check()
  }

  /** Called for every token, so it touches no timer. */
  heard(): void {
    this.#lastSign = this.#clock.now()
  }

  stop(): void {
    this.#cancel?.()
  }

  #check(): void {
    const left = this.#lastSign + this.#limitMs - this.#clock.now()
    if (left > 0) this.#cancel = this.#clock.after(left, () => this.#check())
    else this.#onSilence()
  }
}
