import { unlessAborted } from './tasks.ts'

/** Runs work one piece at a time for each key, in the order of asking. A failure holds up nothing behind it. */
export class Queues<Key> {
  readonly #tails = new Map<Key, Promise<unknown>>()

  /** `signal` gives up the wait. It does not end work that has begun. */
  run<T>(key: Key, work: () => T | PromiseLike<T>, signal?: AbortSignal): Promise<T> {
    const before = Promise.resolve(this.#tails.get(key))
    const done = (signal ? unlessAborted(before, signal) : before).then(work)
    const tail: Promise<unknown> = Promise.allSettled([before, done]).then(
      () => this.#tails.get(key) === tail && this.#tails.delete(key),
    )
    this.#tails.set(key, tail)
    return done
  }

  /** Resolves when the work now under `key` has ended. Nothing if there is none. */
  pending(key: Key): Promise<unknown> | undefined {
    return this.#tails.get(key)
  }
}

/** One queue, for costly work. */
export class Turnstile {
  readonly #queue = new Queues<void>()

  pass<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return this.#queue.run(undefined, work, signal)
  }
}
