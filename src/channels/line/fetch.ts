import { ambientNetwork } from '../../core/network/network.ts'

/** What LINE's SDK gets in place of the global `fetch`, since it takes neither a proxy nor a signal. */
export const fetch: typeof globalThis.fetch = (input, init) =>
  (ambientNetwork.getStore() ?? globalThis).fetch(input, init)
