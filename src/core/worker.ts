import { totalmem } from 'node:os'
import { parentPort, Worker, workerData } from 'node:worker_threads'
import { errorCode } from './i18n.ts'
import { unlessAborted } from './tasks.ts'

const HEAP_MB = 1024
/** Buffers lie outside the heap and its limit, and a small file can unpack into gigabytes of them. */
const MAX_GROWTH = Math.min(
  1.25 * HEAP_MB * 1024 * 1024,
  Math.min(totalmem(), process.constrainedMemory() || totalmem()) / 3,
)

/** The work needed more memory than it may have. */
export class TooHeavy extends Error {}

/**
 * Runs a long computation off the event loop that we share with dsh, in a thread that ends with it and gives its
 * memory back. `name` is that of a file `<name>.worker.ts` anywhere under `src`, which calls `serveWorker`.
 */
export async function inWorker<Input, Output>(name: string, input: Input, signal: AbortSignal): Promise<Output> {
  signal.throwIfAborted()
  const worker = new Worker(new URL(`./${name}.worker.js`, import.meta.url), {
    workerData: input,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  })
  const { promise, resolve, reject } = Promise.withResolvers<{ output: Output } | { error: string }>()
  const ceiling = process.memoryUsage.rss() + MAX_GROWTH
  const watch = setInterval(() => process.memoryUsage.rss() > ceiling && reject(new TooHeavy('out of memory')), 100)
  worker
    .on('message', resolve)
    .on('error', (error) =>
      reject(errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? new TooHeavy('out of memory') : error),
    )
    .on('exit', () => reject(new Error(`the ${name} worker ended without an answer`)))
  try {
    const reply = await unlessAborted(promise, signal)
    if ('error' in reply) throw new Error(reply.error)
    return reply.output
  } finally {
    clearInterval(watch)
    await worker.terminate()
  }
}

export function serveWorker<Input, Output>(work: (input: Input) => Output | Promise<Output>): void {
  Promise.resolve(workerData as Input)
    .then(work)
    .then(
      (output) => parentPort?.postMessage({ output }),
      (error: unknown) => parentPort?.postMessage({ error: error instanceof Error ? error.message : String(error) }),
    )
}
