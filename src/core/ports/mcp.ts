export type McpServer = { readonly name: string; readonly timeoutMs: number } & (
  | {
      readonly command: string
      readonly args: readonly string[]
      readonly env: Readonly<Record<string, string>>
      readonly cwd: string
    }
  | { readonly url: string; readonly headers: Readonly<Record<string, string>> }
)

export interface McpMount {
  /** Rejects if the server could not be started or reached. */
  readonly ready: Promise<void>
  /** As the server names them, as far as dsh keeps their names. */
  tools(): string[]
  /** Ends a server that was started here. */
  close(): Promise<void>
}

export interface McpPort {
  /** Its tools go to every agent at `host` reach. */
  mount(server: McpServer): McpMount
  /** Names the servers that a confined session may use. It is asked before each turn and each call. */
  grants(serversOf: (session: string) => readonly string[]): void
}
