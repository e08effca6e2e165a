import { once } from 'node:events'
import { parentPort, Worker, workerData } from 'node:worker_threads'

/**
 * Runs a long computation off the event loop that we share with dsh, in a thread that ends with it and gives its
 * memory back. `name` is that of a file `<name>.worker.ts` anywhere under `src`, which calls `serveWorker`.
 */
export async function inWorker<Input, Output>(name: string, input: Input, signal: AbortSignal): Promise<Output> {
  const worker = new Worker(new URL(`./${name}.worker.js`, import.meta.url), {
    workerData: input,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  })
  try {
    const [reply] = (await once(worker, 'message', { signal })) as [{ output: Output } | { error: string }]
    if ('error' in reply) throw new Error(reply.error)
    return reply.output
  } finally {
    worker.on('error', () => {})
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
