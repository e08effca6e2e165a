/** `kept`: the host can neither locate the log nor archive the session. */
export type Fate = 'removed' | 'archived' | 'kept'

export interface ForgettingPort {
  /** Whether we began this session, as opposed to a chat having been bound to it. */
  isOurs(sessionId: string): boolean
  /** Ends one of our sessions and removes its log, with those of its subagents. Safe to repeat. */
  remove(session: { readonly id: string; readonly cwd: string }): Promise<Fate>
}
