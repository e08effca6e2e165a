import { HttpsProxyAgent } from 'https-proxy-agent'
import { SocksProxyAgent } from 'socks-proxy-agent'
import { fetch, ProxyAgent } from 'undici'
import type { Network } from './network.ts'

export function through(proxy: string, signal: AbortSignal): Network {
  // The proxy resolves names in either spelling: where one is needed, the local answers are often false.
  const socks = /^socks5?h?:(.*)/i.exec(proxy)?.[1]
  const dispatcher = new ProxyAgent({ uri: socks ? `socks5:${socks}` : proxy, proxyTunnel: true })
  const agent = socks ? new SocksProxyAgent(`socks5h:${socks}`) : new HttpsProxyAgent(proxy)
  // After a moment, so that a farewell to the platform can still be sent.
  signal.addEventListener('abort', () => setTimeout(() => dispatcher.close().catch(() => {}), 1000).unref())
  // undici's own types for requests and responses differ from Node's copy of them in name only.
  const proxied = (input: string | URL, init?: object): Promise<unknown> => fetch(input, { ...init, dispatcher })
  return { fetch: proxied as typeof globalThis.fetch, dispatcher, agent }
}
