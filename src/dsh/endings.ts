import type { ModelFailure, PastTurn, TurnEnd } from '../core/harness.ts'
import { isOutOfRoom } from '../core/room.ts'
import type { Block, EndReason, SessionEvent } from './types.ts'

const FAILURES: Readonly<Record<string, ModelFailure>> = {
  AUTH: 'no-key',
  MISSING_CREDENTIAL: 'no-key',
  INVALID_CREDENTIAL: 'no-key',
  QUOTA: 'no-balance',
  HTTP_402: 'no-balance',
  RATE_LIMIT: 'busy',
  SERVER: 'outage',
  TRANSPORT: 'outage',
  STREAM_CLOSED: 'outage',
  TIMEOUT: 'timeout',
  CONTEXT_WINDOW_EXCEEDED: 'too-long',
}

/** dsh's tools that change nothing. Any other, known or not, counts as having effects. */
const READ_ONLY = new Set(
  'read read_image grep glob web_search skill todo_write get_goal job_list job_output list_agents ask_user_question'.split(
    ' ',
  ),
)

export function textOf(content: readonly Block[]): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('')
}

export function endOf({ kind, reason, error }: EndReason, text: string): TurnEnd {
  switch (kind) {
    case 'completed':
      return { kind, text }
    case 'blocked':
      return { kind }
    case 'max-tokens':
      return { kind: 'truncated', text }
    case 'aborted':
      return { kind: reason?.kind === 'disposed' ? 'cut-off' : 'cancelled' }
    case 'interrupted':
      return { kind: 'cut-off' }
    default:
      if (error?.code === 'EMPTY_RESPONSE') return { kind: 'completed', text }
      // dsh stops a turn whose log it cannot write.
      if (error?.status === undefined && isOutOfRoom(error?.message)) return { kind: 'cut-off' }
      return {
        kind: 'failed',
        failure: FAILURES[error?.code ?? ''] ?? 'other',
        // A provider's complaint about a request may quote it, and the log holds nothing that people wrote.
        detail:
          error?.status === undefined
            ? `${error?.code ?? kind}: ${error?.message ?? ''}`
            : `${error.code}, HTTP ${error.status}`,
      }
  }
}

/** Reads the fate of a prompt off a session's log. */
export function pastTurnOf(
  events: readonly SessionEvent[],
  promptId: string,
  isRepeatable: (tool: string) => boolean,
): PastTurn | undefined {
  const start = events.findLastIndex((event) => event.type === 'user/message' && event.data.id === promptId)
  if (start < 0) return undefined
  let text = ''
  let hadEffects = false
  for (const event of events.slice(start)) {
    if (event.type === 'assistant/message') text = textOf(event.data.message.content) || text
    if (event.type === 'tool/call') hadEffects ||= !READ_ONLY.has(event.data.name) && !isRepeatable(event.data.name)
    if (event.type === 'turn/start') return { kind: 'cancelled', hadEffects }
    if (event.type === 'turn/end') return { ...endOf(event.data.reason, text), hadEffects }
  }
  return { kind: 'cut-off', hadEffects }
}
