import { channelAccessToken, HTTPFetchError, messagingApi } from '@line/bot-sdk'
import { SendError } from '../../core/channel.ts'
import { type Clock, MINUTE, SECOND } from '../../core/clock.ts'
import { describe } from '../../core/i18n.ts'
import { ambientNetwork, type Network } from '../../core/network/network.ts'
import { within } from '../../core/tasks.ts'

export type Client = messagingApi.MessagingApiClient

export interface Credentials {
  readonly apiUrl: string
  readonly channelId: string | undefined
  readonly channelSecret: string
  readonly accessToken: string | undefined
}

interface Access {
  readonly client: Client
  readonly token: string
}

const TIMEOUT_MS = 10 * SECOND

export function statusOf(error: unknown): number | undefined {
  return error instanceof HTTPFetchError ? error.status : undefined
}

/** LINE's client, with a token that is always fresh. */
export class LineApi {
  readonly #credentials: Credentials
  readonly #clock: Clock
  readonly #network: Network
  readonly #hide: (secret: string) => () => void
  #current: { client: Promise<Access>; until: number } | undefined
  #unhide: (() => void)[] = []

  constructor(
    credentials: Credentials,
    { clock, network }: { clock: Clock; network: Network },
    hide: (secret: string) => () => void,
  ) {
    this.#credentials = credentials
    this.#clock = clock
    this.#network = network
    this.#hide = hide
  }

  /** Rejects with a `login` or `retry` SendError if no token could be had, in which case nothing was sent. */
  async call<T>(request: (client: Client) => Promise<T>): Promise<T> {
    for (let renewed = false; ; renewed = true) {
      const pending = this.#client()
      const { client } = await pending
      try {
        return await this.#timed(() => request(client))
      } catch (error) {
        if (statusOf(error) !== 401) throw error
        if (this.#current?.client === pending) this.#current = undefined
        if (renewed || this.#credentials.accessToken) throw new SendError('login', 'LINE refused the access token')
      }
    }
  }

  /** For content, which may take far longer than a call. */
  async get(url: string, signal: AbortSignal): Promise<Response> {
    const { token } = await this.#client()
    return this.#network.fetch(url, { headers: { authorization: `Bearer ${token}` }, signal })
  }

  #timed<T>(request: () => Promise<T>): Promise<T> {
    return within(this.#clock, TIMEOUT_MS, new AbortController().signal, (signal) =>
      ambientNetwork.run({ fetch: (input, init) => this.#network.fetch(input, { ...init, signal }) }, request),
    )
  }

  #client(): Promise<Access> {
    if (this.#current && this.#clock.now() < this.#current.until) return this.#current.client
    const { apiUrl: baseURL, accessToken } = this.#credentials
    const token = accessToken ? Promise.resolve({ value: accessToken, until: Number.POSITIVE_INFINITY }) : this.#issue()
    const client = token.then(
      ({ value, until }) => {
        current.until = until
        return { client: new messagingApi.MessagingApiClient({ baseURL, channelAccessToken: value }), token: value }
      },
      (error: unknown) => {
        current.until = 0
        throw new SendError(
          [400, 401].includes(statusOf(error) ?? 0) ? 'login' : 'retry',
          `LINE issued no token: ${describe(error)}`,
        )
      },
    )
    const current = { client, until: Number.POSITIVE_INFINITY }
    this.#current = current
    return client
  }

  /** A stateless token needs no storage, and cannot push out a token that another program holds. */
  async #issue(): Promise<{ value: string; until: number }> {
    const { apiUrl: baseURL, channelId = '', channelSecret } = this.#credentials
    const issuer = new channelAccessToken.ChannelAccessTokenClient({ baseURL })
    const { access_token, expires_in } = await this.#timed(() =>
      issuer.issueStatelessChannelTokenByClientSecret(channelId, channelSecret),
    )
    if (this.#unhide.push(this.#hide(access_token)) > 2) this.#unhide.shift()?.()
    const lifeMs = expires_in * SECOND
    return { value: access_token, until: this.#clock.now() + lifeMs - Math.min(MINUTE, lifeMs / 2) }
  }
}
