export interface BackgroundPort {
  /**
   * `sponsorOf` is called when a chat's turn leaves a job or a subagent running. It returns a test of whether those
   * who asked still have the right to that work. What a follow-up turn starts has the sponsors of what it follows.
   */
  track(sponsorOf: (sessionId: string) => (() => boolean) | undefined): void
  /** Says when a session that has gone idle begins or ceases to have such work, whose result a chat is waiting for. */
  onAwaited(listener: (sessionId: string, isAwaited: boolean) => void): void
  /** Ends the work that fails its test. Returns the sessions where some had finished, and may be being followed up. */
  endRevoked(): string[]
}
