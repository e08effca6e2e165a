import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError, WebAPIRequestError } from '@slack/web-api'
import { SendError, type SendFailure } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { transportFailure } from '../../core/http.ts'

const KINDS: readonly (readonly [RegExp, SendFailure])[] = [
  [/^(invalid_auth|not_authed|account_inactive|token_revoked|token_expired|not_allowed_token_type)$/, 'login'],
  [/^(rate_?limited|service_unavailable|request_timeout|team_added_to_org)$/, 'retry'],
  [/^(internal_error|fatal_error)$/, 'faulted'],
  [/^\w+$/, 'rejected'],
]

/** Slack's own answer to a call that it did not carry out. */
export class Refusal extends SendError {
  readonly code: string

  constructor(kind: SendFailure, code: string) {
    super(kind, `Slack answered ${code}`)
    this.code = code
  }
}

export const codeOf = (error: unknown): string => (error instanceof Refusal ? error.code : '')

/** Whether asking again would get the same answer. */
const isFinal = (error: unknown): boolean => error instanceof SendError && error.kind === 'rejected'

export function unlessFinal(error: unknown): undefined {
  if (!isFinal(error)) throw error
}

export function failureOf(error: unknown): SendError {
  if (error instanceof SendError) return error
  if (error instanceof WebAPIRateLimitedError)
    return new SendError('retry', 'Slack answered 429', { retryAfterMs: error.retryAfter * SECOND })
  // Slack refuses with HTTP 200, so any other status comes from something in front of it.
  if (error instanceof WebAPIHTTPError)
    return new SendError(error.statusCode >= 500 ? 'faulted' : 'retry', `Slack answered ${error.statusCode}`)
  if (!(error instanceof WebAPIPlatformError))
    return transportFailure(error instanceof WebAPIRequestError ? error.original : error)
  // The SDK passes off a body that is no JSON as an error code.
  const kind = KINDS.find(([codes]) => codes.test(error.data.error))?.[1]
  return kind ? new Refusal(kind, error.data.error) : new SendError('unknown', "The answer was not Slack's")
}
