import type { Health } from '../../core/channel.ts'
import { describe } from '../../core/i18n.ts'
import { Refusal } from './api.ts'
import { strings } from './strings.ts'

/** What the failure of `getMe` or `getUpdates` means for the account. */
export function diagnose(error: unknown): Extract<Health, { problem: unknown }> {
  const code = error instanceof Refusal ? error.code : undefined
  const detail = describe(error)
  // A token of the wrong shape gives 404.
  if (code === 401 || code === 404) return { state: 'failed', problem: strings.badToken }
  if (code === 409)
    return { state: 'failed', problem: /webhook/i.test(detail) ? strings.webhookSet : strings.secondPoller }
  return { state: 'reconnecting', problem: strings.unreachable(detail) }
}
