import { AsyncLocalStorage } from 'node:async_hooks'
import type { Agent } from 'node:http'
import type { Dispatcher } from 'undici'

/** One account's way to the internet: its proxy if it has one, and otherwise whatever dsh itself uses. */
export interface Network {
  readonly fetch: typeof fetch
  /** With a proxy: the same route for libraries that take an undici dispatcher, or a `node:http` agent. */
  readonly dispatcher?: Dispatcher
  readonly agent?: Agent
}

const direct: Network = { fetch: (input, init) => globalThis.fetch(input, init) }

/** The proxy's connections are closed once `signal` aborts and its requests have ended. */
export async function networkFor(proxy: string | undefined, signal: AbortSignal): Promise<Network> {
  return proxy ? (await import('./proxy.ts')).through(proxy, signal) : direct
}

/**
 * For SDKs that have no option for it. The bundler points their `fetch` or `WebSocket` at code of ours, which
 * reads this; see `tsdown.config.ts`.
 */
export const ambientNetwork = new AsyncLocalStorage<Network>()
