import { randomBytes } from 'node:crypto'
import manifest from '../../../package.json' with { type: 'json' }
import type { Network } from '../../core/network/network.ts'

/** The token is stale: somebody has scanned again. */
const STALE_LOGIN = -14
/** The budget is spent, the window is closed, sends came too fast, or the text is too long. It does not say which. */
export const REFUSED = -2

/** iLink answered with an HTTP error, or with 200 and a code of its own. */
export class IlinkError extends Error {
  readonly status: number
  readonly codes: readonly number[]

  constructor(status: number, codes: readonly number[] = [], message = '') {
    super(`iLink answered ${[`HTTP ${status}`, ...codes, message].filter(Boolean).join(' ')}`)
    this.status = status
    this.codes = codes
  }

  get isStaleLogin(): boolean {
    return this.codes.includes(STALE_LOGIN) || this.status === 401
  }
}

const IDS = new Set(['message_id', 'msg_id', 'svr_id'])

/** Ids are bare 64-bit numbers, which a double would round. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (key, value: unknown, context?: { source?: string }) =>
    IDS.has(key) && typeof value === 'number' ? context?.source : value,
  )
}

export class Ilink {
  readonly #network: Network
  readonly #url: string
  readonly #version: string
  readonly #token: string | undefined

  constructor(network: Network, url: string, version: string, token?: string) {
    this.#network = network
    this.#url = url
    this.#version = version
    this.#token = token
  }

  get(path: string, signal: AbortSignal): Promise<Record<string, unknown>> {
    return this.#request(path, {}, { signal })
  }

  post(path: string, fields: object, signal: AbortSignal): Promise<Record<string, unknown>> {
    const headers = {
      'Content-Type': 'application/json',
      AuthorizationType: 'ilink_bot_token',
      'X-WECHAT-UIN': btoa(String(randomBytes(4).readUInt32BE())),
      ...(this.#token && { Authorization: `Bearer ${this.#token}` }),
    }
    const base_info = {
      channel_version: `${this.#version}/dsh-parley-${manifest.version}`,
      bot_agent: `dsh-parley/${manifest.version}`,
    }
    return this.#request(path, headers, {
      method: 'POST',
      body: JSON.stringify(this.#token ? { ...fields, base_info } : fields),
      signal,
    })
  }

  async #request(path: string, headers: Record<string, string>, init: RequestInit): Promise<Record<string, unknown>> {
    const version = this.#version.split('.').reduce((packed, part) => packed * 256 + Number(part), 0)
    const response = await this.#network.fetch(`${this.#url}/ilink/bot/${path}`, {
      ...init,
      headers: { 'iLink-App-Id': 'bot', 'iLink-App-ClientVersion': String(version), ...headers },
    })
    const text = await response.text()
    if (!response.ok) throw new IlinkError(response.status)
    const body = (parseJson(text || '{}') ?? {}) as Record<string, unknown>
    // Either number may be missing, which means 0.
    const codes = [body.ret, body.errcode].map(Number).filter(Boolean)
    if (codes.length > 0) throw new IlinkError(response.status, codes, String(body.errmsg ?? '').slice(0, 200))
    return body
  }
}
