import { AsyncLocalStorage } from 'node:async_hooks'
import { type ClientOptions, WebSocket as Socket } from 'ws'
import { SECOND } from '../../core/clock.ts'
import { ambientNetwork } from '../../core/network/network.ts'

/** Aborts once the socket that is being opened is no longer wanted. */
export const socketLifetime = new AsyncLocalStorage<AbortSignal>()

/** What Discord's SDK gets in place of `ws`, since it takes no proxy and abandons a socket that is still opening. */
export class WebSocket extends Socket {
  constructor(url: string, protocols: string[], options: ClientOptions) {
    super(url, protocols, { ...options, agent: ambientNetwork.getStore()?.agent })
    // The SDK takes its own listener away, and an unheard error would end the process.
    this.on('error', () => {})
    // A dead peer never answers the closing handshake.
    socketLifetime.getStore()?.addEventListener('abort', () => setTimeout(() => this.terminate(), SECOND).unref())
  }
}
