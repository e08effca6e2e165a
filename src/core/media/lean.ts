import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

const SWEEP_EVERY_BYTES = 4 * 2 ** 20

type Collector = (options: { type: 'minor' }) => void

let collector: Collector | undefined

/** The flag is on just long enough to take the function from a context of its own, so dsh's globals stay as they are. */
function borrowCollector(): Collector {
  if (globalThis.gc) return globalThis.gc
  try {
    setFlagsFromString('--expose-gc')
    return runInNewContext('gc') as Collector
  } catch {
    return () => {}
  } finally {
    setFlagsFromString('--no-expose-gc')
  }
}

/**
 * Passes a stream on, and has its spent pieces freed as it goes. V8 would let some 70 MB of them pile up first. Only
 * the young generation is collected, which is quick.
 */
export async function* lean(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let unswept = 0
  for await (const chunk of bytes) {
    yield chunk
    unswept += chunk.length
    if (unswept < SWEEP_EVERY_BYTES) continue
    unswept = 0
    collector ??= borrowCollector()
    collector({ type: 'minor' })
  }
}
