import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

type Collector = (options: { type: 'minor' | 'major' }) => void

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

/** For work that is known to have dropped a lot. V8 would let several times the live heap pile up first. */
export function collectGarbage(type: 'minor' | 'major'): void {
  collector ??= borrowCollector()
  collector({ type })
}
