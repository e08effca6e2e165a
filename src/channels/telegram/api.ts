import type { ApiError, ApiResponse, Message } from 'grammy/types'
import { Api, type ApiClientOptions, GrammyError, HttpError, type RawApi } from 'grammy/web'
import { SendError, type SendFailure } from '../../core/channel.ts'
import { type Clock, SECOND } from '../../core/clock.ts'
import { transportFailure } from '../../core/http.ts'
import type { Network } from '../../core/network/network.ts'
import { within } from '../../core/tasks.ts'

type Method = keyof RawApi
type Payload<M extends Method> = Exclude<Parameters<RawApi[M]>[0], undefined>
type Result<M extends Method> = Awaited<ReturnType<RawApi[M]>>

interface Surroundings {
  readonly clock: Clock
  readonly network: Network
  readonly signal: AbortSignal
}

const TIMEOUT_MS = 15 * SECOND

function kindOf(code: number): SendFailure {
  if (code === 401) return 'login'
  if (code === 408 || code === 429) return 'retry'
  // A gateway gave up waiting, and the server behind it may yet have acted.
  if (code === 504) return 'unknown'
  return code >= 500 ? 'faulted' : 'rejected'
}

/** Telegram answered, with an error. */
export class Refusal extends SendError {
  readonly code: number
  /** The supergroup that the chat has become. */
  readonly movedTo: number | undefined

  constructor({ error_code: code, description, parameters = {} }: Omit<ApiError, 'ok'>) {
    const { retry_after, migrate_to_chat_id } = parameters
    super(
      kindOf(code),
      `Telegram answered ${code} ${description}`,
      retry_after ? { retryAfterMs: retry_after * SECOND } : {},
    )
    this.code = code
    this.movedTo = migrate_to_chat_id
  }
}

/** Most refusals share one code, and differ only in their wording. */
export const isRefusal = (error: unknown, wording: RegExp): boolean =>
  error instanceof Refusal && wording.test(error.message)

/** grammY ignores the HTTP status, so a gateway's error page would pass for a lost connection. */
async function withStatus(response: Response): Promise<Response> {
  if (response.ok) return response
  const body = (await response.json().catch(() => ({}))) as object
  return Response.json({ error_code: response.status, description: response.statusText, ...body, ok: false })
}

/** grammY's client on the account's network. Every call rejects with a `SendError` that does not hold the token. */
export class TelegramApi {
  readonly #raw: RawApi
  readonly #token: string
  readonly #root: string
  readonly #env: Surroundings

  constructor(token: string, apiRoot: string, env: Surroundings) {
    const fetch = (url: string, init: RequestInit): Promise<Response> => env.network.fetch(url, init).then(withStatus)
    // The web build runs on the standard `fetch` and `AbortSignal`, but shares its types with the node-fetch one.
    this.#raw = new Api(token, { apiRoot, fetch: fetch as unknown as ApiClientOptions['fetch'] }).raw
    this.#token = token
    this.#root = apiRoot
    this.#env = env
  }

  call<M extends Method>(
    method: M,
    payload: Payload<M>,
    signal = this.#env.signal,
    timeoutMs = TIMEOUT_MS,
  ): Promise<Result<M>> {
    return this.#request(method, [payload], signal, timeoutMs)
  }

  /** For the methods that take no arguments. */
  get<M extends 'getMe' | 'getWebhookInfo'>(method: M): Promise<Result<M>> {
    return this.#request(method, [], this.#env.signal, TIMEOUT_MS)
  }

  /** Not through grammY, whose request `fetch` would hold in memory whole. */
  async upload(method: string, form: RequestInit): Promise<Message> {
    const answer = (await this.#fetch(`bot${this.#token}/${method}`, form)
      .then(withStatus)
      .then((response) => response.json())) as ApiResponse<Message>
    if (!answer.ok) throw new Refusal({ ...answer, description: this.#masked(String(answer.description)) })
    return answer.result
  }

  file(path: string, signal: AbortSignal): Promise<Response> {
    return this.#fetch(`file/bot${this.#token}/${path}`, { signal })
  }

  #fetch(path: string, init: RequestInit): Promise<Response> {
    return this.#env.network.fetch(`${this.#root}/${path}`, init).catch((error: unknown) => {
      throw this.#unanswered(error)
    })
  }

  #masked(text: string): string {
    return text.replaceAll(this.#token, '[secret]')
  }

  #unanswered(error: unknown): SendError {
    const { kind, message } = transportFailure(error)
    return new SendError(kind, this.#masked(message))
  }

  async #request<M extends Method>(method: M, args: unknown[], signal: AbortSignal, ms: number): Promise<Result<M>> {
    const request = this.#raw[method] as (...args: unknown[]) => Promise<Result<M>>
    try {
      return await within(this.#env.clock, ms, signal, (own) => request(...args, own))
    } catch (error) {
      if (error instanceof GrammyError)
        throw new Refusal({ ...error, description: this.#masked(String(error.description)) })
      throw this.#unanswered(error instanceof HttpError ? error.error : error)
    }
  }
}
