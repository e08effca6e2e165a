import {
  DiscordAPIError,
  HTTPError,
  type RateLimitData,
  RateLimitError,
  REST,
  type RequestData,
  type RequestMethod,
  type ResponseLike,
  type RouteLike,
} from '@discordjs/rest'
import { type APIApplication, ApplicationFlags, Routes } from 'discord-api-types/v10'
import { SendError } from '../../core/channel.ts'
import { type Clock, HOUR, SECOND } from '../../core/clock.ts'
import { transportFailure } from '../../core/http.ts'
import type { Network } from '../../core/network/network.ts'
import { within } from '../../core/tasks.ts'

const TIMEOUT_MS = 10 * SECOND
/** The SDK sits out a rate limit up to this long, such as the one between reactions. The caller hears of longer ones. */
const SHORT_WAIT_MS = 1500

/** Discord understood the request, and will not carry it out. */
export class Refusal extends SendError {
  readonly status: number
  readonly code: number

  constructor({ status, code, message }: DiscordAPIError) {
    super('rejected', `Discord answered ${status}: ${message} (${code})`)
    this.status = status
    this.code = Number(code)
  }
}

/** For `catch`, where something that is gone or out of reach counts as absent. */
export function absent(error: unknown): undefined {
  if (error instanceof Refusal) return undefined
  throw error
}

export const isBadToken = (error: unknown): boolean => error instanceof SendError && error.kind === 'login'

const waitOf = ({ retryAfter, timeToReset }: RateLimitData): number => Math.ceil(Math.max(retryAfter, timeToReset))

function failureOf(error: unknown): SendError {
  if (error instanceof RateLimitError)
    return new SendError('retry', 'Discord limits the rate', { retryAfterMs: waitOf(error) })
  if (error instanceof HTTPError) return new SendError('faulted', `Discord answered ${error.status}`)
  if (!(error instanceof DiscordAPIError)) return transportFailure(error)
  if (error.status === 401) return new SendError('login', 'Discord refused the token')
  return error.status === 408 ? new SendError('retry', 'Discord answered 408') : new Refusal(error)
}

/** Discord's REST API. Every call rejects with a `SendError`, and none is repeated here. */
export class DiscordApi {
  readonly token: string
  readonly #rest: REST
  readonly #clock: Clock

  constructor(token: string, apiUrl: string, env: { clock: Clock; network: Network; signal: AbortSignal }) {
    this.token = token
    this.#clock = env.clock
    this.#rest = new REST({
      api: apiUrl,
      retries: 0,
      // Each call has a shorter limit of its own.
      timeout: HOUR,
      rejectOnRateLimit: (limit) => waitOf(limit) > SHORT_WAIT_MS,
      // The SDK's types for these come from its own copy of undici, and differ from Node's in name only.
      makeRequest: (url, { method, headers, body, signal }) =>
        env.network.fetch(url, { method, headers, body, signal } as RequestInit) as Promise<ResponseLike>,
    })
    env.signal.addEventListener('abort', () => {
      this.#rest.clearHashSweeper()
      this.#rest.clearHandlerSweeper()
    })
  }

  async call<T>(
    method: `${RequestMethod}`,
    fullRoute: RouteLike,
    data: RequestData = {},
    timeoutMs = TIMEOUT_MS,
  ): Promise<T> {
    try {
      return (await within(this.#clock, timeoutMs, data.signal ?? new AbortController().signal, (signal) =>
        // The SDK forgets the token after any 401.
        this.#rest.setToken(this.token).request({ ...data, method: method as RequestMethod, fullRoute, signal }),
      )) as T
    } catch (error) {
      throw failureOf(error)
    }
  }

  async application(): Promise<{ id: string; name: string; readsContent: boolean }> {
    const { id, name, bot, flags } = await this.call<APIApplication>('GET', Routes.currentApplication())
    const content = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited
    return { id, name: bot?.username ?? name, readsContent: (flags & content) !== 0 }
  }
}
