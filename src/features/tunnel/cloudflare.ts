import { Problem } from '../../core/i18n.ts'
import { strings } from './strings.ts'

export interface NamedTunnel {
  readonly accountId: string
  readonly zoneId: string
  readonly id: string
}

export interface DnsRecord {
  readonly id: string
  readonly type: string
  readonly content: string
}

/** The calls that a named tunnel needs. */
export class Cloudflare {
  readonly #url: string
  readonly #token: string
  readonly #signal: AbortSignal

  constructor(url: string, token: string, signal: AbortSignal) {
    this.#url = url
    this.#token = token
    this.#signal = signal
  }

  async #call<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await fetch(this.#url + path, {
      method,
      headers: { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      signal: this.#signal,
    })
    const {
      success,
      errors = [],
      result,
    } = (await response.json().catch(() => ({}))) as { success?: boolean; errors?: { message: string }[]; result: T }
    if (!success) throw new Problem(strings.cloudflareRefused(errors[0]?.message ?? `HTTP ${response.status}`))
    return result
  }

  /** The zone that `hostname` is in. Listing zones also proves the token, whether a user or an account owns it. */
  async zoneOf(hostname: string): Promise<{ zoneId: string; accountId: string }> {
    const labels = hostname.split('.')
    for (const name of labels.slice(0, -1).map((_, index) => labels.slice(index).join('.'))) {
      const zones = await this.#call<{ id: string; name: string; account: { id: string } }[]>(
        'GET',
        `/zones?${new URLSearchParams({ name })}`,
      )
      const zone = zones.find((candidate) => candidate.name === name)
      if (zone) return { zoneId: zone.id, accountId: zone.account.id }
    }
    throw new Problem(strings.noZone(hostname))
  }

  /** Found by its name, so that an attempt which failed halfway leaves no second tunnel behind. */
  async tunnelFor(hostname: string): Promise<NamedTunnel> {
    const zone = await this.zoneOf(hostname)
    const name = `dsh-parley-${hostname}`
    const path = `/accounts/${zone.accountId}/cfd_tunnel`
    const known = await this.#call<{ id: string; name: string }[]>(
      'GET',
      `${path}?${new URLSearchParams({ is_deleted: 'false', name })}`,
    )
    const { id } =
      known.find((tunnel) => tunnel.name === name) ??
      (await this.#call<{ id: string }>('POST', path, { name, config_src: 'cloudflare' }))
    return { ...zone, id }
  }

  /** Sends `hostname` to `origin` and nothing anywhere else. Returns the token to run the tunnel with. */
  async route({ accountId, id }: NamedTunnel, hostname: string, origin: string): Promise<string> {
    const path = `/accounts/${accountId}/cfd_tunnel/${id}`
    await this.#call('PUT', `${path}/configurations`, {
      config: { ingress: [{ hostname, service: origin }, { service: 'http_status:404' }] },
    })
    return this.#call<string>('GET', `${path}/token`)
  }

  /** Points `hostname` at the tunnel. Unless told to `replace` it, a record that is not ours is returned untouched. */
  async point({ zoneId, id }: NamedTunnel, hostname: string, replace: boolean): Promise<DnsRecord | undefined> {
    const path = `/zones/${zoneId}/dns_records`
    const content = `${id}.cfargotunnel.com`
    const records = await this.#call<DnsRecord[]>('GET', `${path}?${new URLSearchParams({ name: hostname })}`)
    const [first, ...others] = records.filter(({ type }) => ['A', 'AAAA', 'CNAME'].includes(type))
    if (first?.content === content) return undefined
    if (first && !replace) return first
    for (const other of others) await this.#call('DELETE', `${path}/${other.id}`)
    await this.#call(first ? 'PUT' : 'POST', first ? `${path}/${first.id}` : path, {
      type: 'CNAME',
      name: hostname,
      content,
      proxied: true,
      ttl: 1,
    })
    return undefined
  }
}
