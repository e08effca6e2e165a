import { labelOf, modelOf } from './shelf.ts'
import type { Reach, Session } from './store/tables.ts'

/** A session as the panel and other plugins see it. */
export interface SessionView {
  /** dsh's id. */
  readonly id: string
  readonly number: number
  readonly name: string
  readonly reach: Reach
  readonly cwd: string
  readonly bound: boolean
  /** Null where it has chosen no model. */
  readonly provider: string | null
  readonly model: string | null
  readonly createdAt: string
  readonly lastActiveAt: string
}

export function viewOf(session: Session): SessionView {
  const { dsh_id: id, number, reach, cwd, bound, created_at, used_at } = session
  const { provider = null, model = null } = modelOf(session) ?? {}
  const [createdAt, lastActiveAt] = [new Date(created_at).toISOString(), new Date(used_at || created_at).toISOString()]
  return {
    id,
    number,
    name: labelOf(session),
    reach,
    cwd,
    bound: Boolean(bound),
    provider,
    model,
    createdAt,
    lastActiveAt,
  }
}
