import { collectGarbage } from '../garbage.ts'

const SWEEP_EVERY_BYTES = 4 * 2 ** 20

/** Passes a stream on, and has its spent pieces freed as it goes. They are young, so that is quick. */
export async function* lean(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let unswept = 0
  for await (const chunk of bytes) {
    yield chunk
    unswept += chunk.length
    if (unswept < SWEEP_EVERY_BYTES) continue
    unswept = 0
    collectGarbage('minor')
  }
}
