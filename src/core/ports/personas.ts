/** The way to dsh-persona-dafeiyu, a companion plugin that may or may not be there. */
export interface PersonasPort {
  /** Whether it is loaded and can be called. Asking costs no call. */
  hasDafeiyu(): boolean
  /** Calls one of its routes, with `POST` if there is a body. Resolves with the answer's `value`, else rejects. */
  callDafeiyu(route: string, body?: object): Promise<unknown>
  /** Makes it read its store again. It forgets what was set for each session. */
  reloadDafeiyu(): Promise<void>
}
