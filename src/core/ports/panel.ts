/** The way from the Settings panel to the bot, through dsh's web server. */
export interface PanelPort {
  /** Answers the panel until the plugin unloads. `answer` must not reject. A profile with no web UI never calls it. */
  serve(answer: (payload: unknown) => Promise<unknown>): void
}
