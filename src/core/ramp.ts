import type { Clock } from './clock.ts'

const WIDTH = 2

/**
 * Lets turns, or sends, begin a few at a time. Getting a request out is work for the one event loop: a crowd that did
 * it in step would all be served last, and would keep webhooks waiting meanwhile.
 */
export class Ramp {
  readonly #clock: Clock
  readonly #longestMs: number
  readonly #waiting: (() => void)[] = []
  readonly #bystanders: (() => void)[] = []
  #starting = 0

  /** A start that outlasts `longestMs` is waiting for something, such as a download, and no longer holds up the others. */
  constructor(clock: Clock, longestMs = 25) {
    this.#longestMs = longestMs
    this.#clock = clock
  }

  /** Resolves to a function for saying that the request has left. */
  async enter(isUrgent: boolean): Promise<() => void> {
    if (this.#starting < WIDTH || isUrgent) this.#starting++
    else await new Promise<void>((resolve) => this.#waiting.push(resolve))
    let hasLeft = false
    const leave = (): void => {
      if (hasLeft) return
      hasLeft = true
      cancel()
      // After the event loop has seen to its sockets.
      setImmediate(() => this.#admit())
    }
    const cancel = this.#clock.after(this.#longestMs, leave)
    return leave
  }

  /** Resolves once nothing is waiting to begin. */
  async cleared(): Promise<void> {
    if (this.#waiting.length > 0) await new Promise<void>((resolve) => this.#bystanders.push(resolve))
  }

  #admit(): void {
    const next = this.#starting > WIDTH ? undefined : this.#waiting.shift()
    if (next) next()
    else this.#starting--
    if (this.#waiting.length === 0) for (const resume of this.#bystanders.splice(0)) resume()
  }
}
