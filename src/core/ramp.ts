import type { Clock } from './clock.ts'

/**
 * Lets turns, or sends, begin a few at a time. Getting a request out is work for the one event loop: a crowd that did
 * it in step would all be served last, and would keep webhooks waiting meanwhile.
 */
export class Ramp {
  readonly #clock: Clock
  readonly #width: number
  readonly #longestMs: number
  readonly #waiting: (() => void)[] = []
  readonly #bystanders: (() => void)[] = []
  #starting = 0
  #narrowUntil = 0

  /** A start that outlasts `longestMs` is waiting for something, such as a download, and no longer holds up the others. */
  constructor(clock: Clock, { width, longestMs }: { width: number; longestMs: number }) {
    this.#width = width
    this.#longestMs = longestMs
    this.#clock = clock
  }

  /** For the next `ms`, they begin one at a time. */
  narrow(ms: number): void {
    this.#narrowUntil = this.#clock.now() + ms
  }

  get #hasRoom(): boolean {
    return this.#starting < (this.#clock.now() < this.#narrowUntil ? 1 : this.#width)
  }

  /** Resolves to a function for saying that the request has left. */
  async enter(isUrgent: boolean): Promise<() => void> {
    if (isUrgent || (this.#hasRoom && this.#waiting.length === 0)) this.#starting++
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
    this.#starting--
    while (this.#hasRoom && this.#waiting.length > 0) {
      this.#starting++
      this.#waiting.shift()?.()
    }
    if (this.#waiting.length === 0) for (const resume of this.#bystanders.splice(0)) resume()
  }
}
