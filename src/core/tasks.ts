import { setMaxListeners } from 'node:events'
import type { Cancel, Clock } from './clock.ts'
import type { Log } from './log.ts'

/**
 * Owns everything that runs in the background. An unhandled rejection or a throw from a timer ends the
 * user's whole dsh, so each is caught here; and unloading cancels the timers and waits for the rest.
 */
export class Tasks {
  /** A clock whose timers are guarded, and end with the bot. */
  readonly clock: Clock
  readonly #log: Log
  readonly #stop = new AbortController()
  readonly #running = new Set<Promise<void>>()
  readonly #timers = new Set<Cancel>()

  constructor(clock: Clock, log: Log) {
    this.#log = log
    setMaxListeners(0, this.signal)
    this.clock = { now: () => clock.now(), after: (ms, run) => this.#after(clock, ms, run) }
  }

  get signal(): AbortSignal {
    return this.#stop.signal
  }

  /** Starts `work` now. A failure is logged under `label`. */
  run(label: string, work: () => unknown): void {
    const task: Promise<void> = (async () => {
      await work()
    })()
      .catch((error: unknown) => {
        if (!this.signal.aborted) this.#log.error(label, error)
      })
      .finally(() => this.#running.delete(task))
    this.#running.add(task)
  }

  #after(clock: Clock, ms: number, run: () => void): Cancel {
    if (this.signal.aborted) return () => {}
    const stop = clock.after(ms, () => {
      this.#timers.delete(stop)
      this.run('timer', run)
    })
    this.#timers.add(stop)
    return () => {
      this.#timers.delete(stop)
      stop()
    }
  }

  /** Aborts, then waits for the work in flight, at most `graceMs`. */
  async stop(graceMs: number): Promise<void> {
    this.#stop.abort()
    for (const cancel of this.#timers) cancel()
    const { promise: overdue, resolve } = Promise.withResolvers<void>()
    const timer = setTimeout(resolve, graceMs)
    await Promise.race([Promise.all(this.#running), overdue])
    clearTimeout(timer)
  }
}

/** Settles like `work`, or rejects as soon as `signal` aborts. For libraries that take no signal. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

/** Runs `work` with a signal that follows `signal`, and also aborts with a `TimeoutError` after `ms`. */
export async function within<T>(
  clock: Clock,
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted()
  // Not `AbortSignal.any`: it leaves a record on the long-lived signal for every call.
  const own = new AbortController()
  const follow = (): void => own.abort(signal.reason)
  const cancel = clock.after(ms, () => own.abort(new DOMException(`No answer within ${ms} ms`, 'TimeoutError')))
  signal.addEventListener('abort', follow)
  try {
    return await unlessAborted(work(own.signal), own.signal)
  } finally {
    cancel()
    signal.removeEventListener('abort', follow)
  }
}
