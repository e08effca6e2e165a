import { lookup } from 'node:dns'
import { BlockList, isIP, type LookupFunction } from 'node:net'
import { networkInterfaces } from 'node:os'
import { type Clock, SECOND } from '../clock.ts'
import { errorCode } from '../i18n.ts'
import type { Reach } from '../store/tables.ts'
import { within } from '../tasks.ts'

export type FetchFault = 'address' | 'private' | 'redirects' | 'size' | 'timeout' | 'unreachable'

const REASONS: Record<FetchFault, string> = {
  address: 'That is not an http or https address, or it has a password in it.',
  private: 'That address is on a private network, which this chat may not reach.',
  redirects: 'That address redirects too many times.',
  size: 'What is at that address is too large.',
  timeout: 'That address did not answer in time.',
  unreachable: 'That address could not be reached.',
}

/** Its message is fit for an agent to read, and does not hold the address. */
export class FetchFailure extends Error {
  readonly fault: FetchFault

  constructor(fault: FetchFault, options?: ErrorOptions) {
    super(REASONS[fault], options)
    this.fault = fault
  }
}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6')

function ranges(list: string): BlockList {
  const blocks = new BlockList()
  for (const [address = '', bits] of list
    .split(' ')
    .filter(Boolean)
    .map((range) => range.split('/')))
    blocks.addSubnet(address, Number(bits), familyOf(address))
  return blocks
}

const SPECIAL_V4 = ranges(
  '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 ' +
    '192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3',
)
/** Every IPv6 form that wraps an IPv4 address is either outside the first list or inside the second. */
const GLOBAL_V6 = ranges('2000::/3')
const SPECIAL_V6 = ranges('2001::/23 2001:db8::/32 2002::/16 3fff::/20')

export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !SPECIAL_V4.check(address, 'ipv4')
  return isIP(address) === 6 && GLOBAL_V6.check(address, 'ipv6') && !SPECIAL_V6.check(address, 'ipv6')
}

export interface Guard {
  /** Only `host` may reach private addresses. */
  readonly reach: Reach
  /** Exceptions that the owner has made, each as `host` (on the usual port), `host:port` or a range like `10.1.0.0/16`. */
  readonly allowed?: readonly string[]
}

function admits(address: string, allowed: readonly string[]): boolean {
  if (ranges(allowed.filter((entry) => entry.includes('/')).join(' ')).check(address, familyOf(address))) return true
  if (!isPublicAddress(address)) return false
  // A server's own public address, and its neighbours', lead behind its firewall.
  const own = Object.values(networkInterfaces()).flatMap((entries) => entries?.flatMap(({ cidr }) => cidr ?? []) ?? [])
  return !ranges(own.join(' ')).check(address, familyOf(address))
}

/** The socket connects to the very answers that were checked, so a name cannot change its meaning in between. */
function checkedLookup(allowed: readonly string[]): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, found) => {
      try {
        if (error) throw error
        if (!found[0] || !found.every(({ address }) => admits(address, allowed))) throw new FetchFailure('private')
      } catch (refusal) {
        return done(refusal as Error, '')
      }
      return options.all ? done(null, found) : done(null, found[0].address, found[0].family)
    })
}

/** Throws if `url` is refused as it is written. Otherwise gives the lookup that its name must pass, if there is one. */
export function screen(url: URL, { reach, allowed = [] }: Guard): LookupFunction | undefined {
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) throw new FetchFailure('address')
  const spellings = [url.host, `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`]
  if (reach === 'host' || allowed.some((entry) => spellings.includes(entry.toLowerCase()))) return undefined
  const host = url.hostname.replace(/^\[|\]$/g, '')
  if (isIP(host) && !admits(host, allowed)) throw new FetchFailure('private')
  return checkedLookup(allowed)
}

export interface FetchOptions extends Guard {
  readonly clock: Clock
  readonly signal: AbortSignal
  /** After decompression. 10 MB unless given. */
  readonly maxBytes?: number
  /** For everything, redirects included. 30 s unless given. */
  readonly timeoutMs?: number
  readonly headers?: Readonly<Record<string, string>>
  /** Makes this one request for a browser, which follows a redirect by itself. A page's requests share one `budget`. */
  readonly relay?: { readonly method: string; readonly body: string | null; readonly budget: { bytes: number } }
}

export interface Fetched {
  /** Where the redirects ended. */
  readonly url: string
  readonly status: number
  readonly headers: Headers
  readonly body: Buffer
}

const MAX_REDIRECTS = 8
/** More than servers take. Parsing a host's name takes time that grows with the square of its length. */
const MAX_ADDRESS_LENGTH = 16_384
const REDIRECTS = new Set([301, 302, 303, 307, 308])
const HEADERS = { 'user-agent': 'Mozilla/5.0 (compatible; dsh-parley)', accept: 'text/html,*/*;q=0.8' }

/** Gets an address that somebody else chose. Any status is an answer. It rejects with a `FetchFailure`, or `signal`'s reason. */
export async function guardedFetch(address: string, options: FetchOptions): Promise<Fetched> {
  const { clock, signal, timeoutMs = 30 * SECOND } = options
  try {
    return await within(clock, timeoutMs, signal, async (own) => {
      let url = address.length > MAX_ADDRESS_LENGTH ? null : URL.parse(address.trim())
      for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
        if (!url) throw new FetchFailure('address')
        const answer = await getOnce(url, options, own)
        if (typeof answer !== 'string') return answer
        url = URL.parse(answer, url.href)
      }
      throw new FetchFailure('redirects')
    })
  } catch (error) {
    signal.throwIfAborted()
    throw failureOf(error)
  }
}

function failureOf(error: unknown): FetchFailure {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof FetchFailure) return cause
    if (cause.name === 'TimeoutError' || errorCode(cause) === 'UND_ERR_CONNECT_TIMEOUT')
      return new FetchFailure('timeout')
  }
  return new FetchFailure('unreachable', { cause: error })
}

/** The answer, or where it redirects to. */
async function getOnce(url: URL, options: FetchOptions, signal: AbortSignal): Promise<Fetched | string> {
  const lookup = screen(url, options)
  const init = { ...options.relay, redirect: 'manual', signal, headers: { ...HEADERS, ...options.headers } } as const
  // dsh's own `fetch` may go through a proxy, which would resolve the name out of our sight.
  if (!lookup) return take(url, await fetch(url, init), options)
  const undici = await import('undici')
  const dispatcher = new undici.Agent({ connect: { lookup } })
  try {
    return await take(url, (await undici.fetch(url, { ...init, dispatcher })) as unknown as Response, options)
  } finally {
    await dispatcher.destroy()
  }
}

async function take(
  url: URL,
  { status, headers, body }: Response,
  { maxBytes = 10 * 1024 * 1024, relay }: FetchOptions,
): Promise<Fetched | string> {
  const location = !relay && REDIRECTS.has(status) && headers.get('location')
  if (location) {
    await body?.cancel()
    // Headers are read as Latin-1, and servers send UTF-8 here.
    return Buffer.from(location, 'latin1').toString()
  }
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body ?? []) {
    size += chunk.length
    if (relay) relay.budget.bytes -= chunk.length
    if (size > maxBytes || (relay && relay.budget.bytes < 0)) throw new FetchFailure('size')
    chunks.push(chunk)
  }
  return { url: url.href, status, headers, body: Buffer.concat(chunks) }
}
