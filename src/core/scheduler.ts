import { type Cancel, type Clock, HOUR, MINUTE } from './clock.ts'
import type { Log } from './log.ts'
import { isOutOfRoom } from './room.ts'
import { nextRun } from './schedule/calendar.ts'
import { db, type Store } from './store/store.ts'

export type When = { readonly at: number } | { readonly cron: string; readonly timeZone: string }

/** Runs in the transaction that retires the job, so what it stores happens exactly once. */
export type JobHandler = (payload: unknown, dueAt: number) => void

/** Durable jobs behind one timer. One that was missed runs once, late; a repeating one does not pile up. */
export class Scheduler {
  readonly #store: Store
  readonly #clock: Clock
  readonly #log: Log
  readonly #handlers = new Map<string, JobHandler>()
  #cancel: Cancel | undefined

  constructor({ store, clock, log }: { store: Store; clock: Clock; log: Log }) {
    this.#store = store
    this.#clock = clock
    this.#log = log
  }

  /** Jobs of a kind that nothing handles stay stored. */
  handle(kind: string, handler: JobHandler): void {
    this.#handlers.set(kind, handler)
    this.#arm()
  }

  /** Replaces the job under `key`. Setting an unchanged repeat again keeps a run that is overdue. */
  set(key: string, kind: string, when: When, payload: unknown = null): void {
    const old = this.#store.get(db.selectFrom('jobs').selectAll().where('key', '=', key))
    const repeat = 'cron' in when ? { cron: when.cron, time_zone: when.timeZone } : { cron: null, time_zone: null }
    const unchanged = old?.cron === repeat.cron && old.time_zone === repeat.time_zone
    const due = 'at' in when ? when.at : unchanged ? old.due_at : nextRun(when.cron, when.timeZone, this.#clock.now())
    if (due === undefined) throw new Error(`The schedule of ${key} never comes round`)
    this.#store.run(
      db.replaceInto('jobs').values({ key, kind, due_at: due, ...repeat, payload: JSON.stringify(payload) }),
    )
    this.#store.afterCommit(() => this.#arm())
  }

  dueAt(key: string): number | undefined {
    return this.#store.get(db.selectFrom('jobs').select('due_at').where('key', '=', key))?.due_at
  }

  cancel(key: string): void {
    this.#store.run(db.deleteFrom('jobs').where('key', '=', key))
  }

  #first() {
    const known = db
      .selectFrom('jobs')
      .selectAll()
      .where('kind', 'in', [...this.#handlers.keys()])
    return this.#store.get(known.orderBy('due_at').limit(1))
  }

  #arm(): void {
    this.#cancel?.()
    const job = this.#first()
    if (!job) return
    // Timers stand still while a laptop sleeps, so a long wait is taken in pieces against the wall clock.
    this.#cancel = this.#clock.after(Math.max(0, Math.min(job.due_at - this.#clock.now(), MINUTE)), () => this.#fire())
  }

  #fire(): void {
    const job = this.#first()
    const now = this.#clock.now()
    if (job && job.due_at <= now) {
      const move = (due_at: number): number =>
        this.#store.run(db.updateTable('jobs').set({ due_at }).where('key', '=', job.key))
      try {
        this.#store.transaction(() => {
          const next = job.cron && job.time_zone ? nextRun(job.cron, job.time_zone, now) : undefined
          if (next === undefined) this.cancel(job.key)
          else move(next)
          this.#handlers.get(job.kind)?.(JSON.parse(job.payload), job.due_at)
        })
      } catch (error) {
        this.#log.error(`job ${job.key} failed, and will be tried again`, error)
        this.#cancel = this.#clock.after(MINUTE, () => this.#fire())
        if (isOutOfRoom(error)) return
        move(now + HOUR)
      }
    }
    this.#arm()
  }
}
