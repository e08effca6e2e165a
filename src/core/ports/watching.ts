export interface WatchPlace {
  readonly reach: 'sandbox' | 'host'
  /** The chat's own. At `sandbox` reach it is all that the command sees. */
  readonly folder: string
  readonly cwd: string
  readonly signal: AbortSignal
}

export interface WatchingPort {
  /**
   * Runs a bash command that can write no file, and sees no more than an agent at that reach. It rejects where the
   * system cannot enforce that, with a message that is fit for the agent.
   */
  run(command: string, place: WatchPlace): Promise<{ code: number | null; output: string }>
}
