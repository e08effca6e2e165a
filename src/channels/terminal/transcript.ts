import type { ChannelEnv } from '../../core/channel.ts'
import { sleep } from '../../core/clock.ts'
import type { Entry, Happening, LocalCursor, LocalFrame } from '../../core/local.ts'

/** How far a client may fall behind and still get the entries that are not stored. */
const RECENT = 500

/** What the attached terminals draw. Replies are stored until one has shown them, as a phone's app would. */
export class Transcript {
  readonly #env: ChannelEnv
  readonly #unseen: Map<number, Entry>
  readonly #recent: Entry[] = []
  #changed = new AbortController()
  #seq: number
  #version: number
  #preview = ''

  constructor(env: ChannelEnv) {
    this.#env = env
    const stored = env.state.entries<Entry>().map(([, entry]) => entry)
    this.#unseen = new Map(stored.sort((a, b) => a.seq - b.seq).map((entry) => [entry.seq, entry]))
    // Counted from the clock, so that a cursor from before a restart is behind everything new.
    this.#seq = Math.max(env.clock.now(), stored.at(-1)?.seq ?? 0)
    this.#version = this.#seq
  }

  add(happening: Happening): number {
    const entry = { ...happening, seq: ++this.#seq }
    if (entry.type === 'reply' || entry.type === 'file') {
      this.#env.state.set(String(entry.seq), entry)
      this.#unseen.set(entry.seq, entry)
    }
    if (this.#recent.push(entry) > RECENT) this.#recent.shift()
    this.show(entry.type === 'said' ? this.#preview : '')
    return entry.seq
  }

  /** Drops all that is still to be shown, in this process or a later one. */
  clear(): void {
    for (const seq of this.#unseen.keys()) this.#env.state.delete(String(seq))
    this.#unseen.clear()
    this.#recent.length = 0
    this.show('')
  }

  /** Wakes every client, with this as the answer so far. */
  show(preview: string = this.#preview): void {
    this.#preview = preview
    this.#version++
    this.#changed.abort()
    this.#changed = new AbortController()
  }

  async wait({ seen, version }: LocalCursor, waitMs: number): Promise<void> {
    const { state, clock, signal } = this.#env
    for (const seq of seen) if (this.#unseen.delete(seq)) state.delete(String(seq))
    if (version === this.#version) await sleep(clock, waitMs, AbortSignal.any([signal, this.#changed.signal]))
  }

  read({ after }: LocalCursor): LocalFrame {
    const known = new Set([...this.#unseen.values(), ...(after === undefined ? [] : this.#recent)])
    const entries = [...known].filter(({ seq }) => seq > (after ?? 0)).sort((a, b) => a.seq - b.seq)
    return { entries, after: this.#seq, version: this.#version, preview: this.#preview }
  }
}
