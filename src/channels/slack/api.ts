import { type Logger, LogLevel, WebClient, type WebClientOptions } from '@slack/web-api'
import { SendError } from '../../core/channel.ts'
import { type Clock, SECOND } from '../../core/clock.ts'
import type { Network } from '../../core/network/network.ts'
import { within } from '../../core/tasks.ts'
import { failureOf } from './failures.ts'

export interface Route {
  readonly apiUrl: string
  readonly clock: Clock
  readonly network: Network
}

const TIMEOUT_MS = 10 * SECOND

const ignore = (): void => {}

/** The SDK's own logger prints to dsh's console, messages included. Every failure also reaches us as an error. */
export const silence: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
}

export function clientOptions({ apiUrl, network }: Route): WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    fetch: network.fetch,
    timeout: TIMEOUT_MS,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  }
}

/** The Web API under one token. It makes each call once. */
export class SlackApi {
  readonly #client: WebClient
  readonly #clock: Clock
  readonly #limitedUntil = new Map<string, number>()

  constructor(token: string, route: Route) {
    this.#client = new WebClient(token, { ...clientOptions(route), logger: silence })
    this.#clock = route.clock
  }

  /** Rejects with a `SendError`. Calls in one `bucket` share a rate limit, and are not made while it is exceeded. */
  async call<T>(bucket: string, request: (client: WebClient) => Promise<T>): Promise<T> {
    const wait = (this.#limitedUntil.get(bucket) ?? 0) - this.#clock.now()
    if (wait > 0) throw new SendError('retry', `Slack is limiting ${bucket}`, { retryAfterMs: wait })
    this.#limitedUntil.delete(bucket)
    try {
      return await within(this.#clock, TIMEOUT_MS, new AbortController().signal, () => request(this.#client))
    } catch (error) {
      const failure = failureOf(error)
      if (failure.retryAfterMs) this.#limitedUntil.set(bucket, this.#clock.now() + failure.retryAfterMs)
      throw failure
    }
  }
}
