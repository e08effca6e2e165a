import type { SessionSpec, TurnEnd } from './harness.ts'

/** dsh's name for DeepSeek's own service. */
export const DEEPSEEK_PROVIDER = 'deepseek-official'

export interface ModelChoice {
  readonly provider: string
  readonly model: string
  readonly reasoningEffort?: string
}

export interface ModelOffer {
  readonly provider: string
  readonly model: string
  readonly efforts: readonly string[]
  readonly seesPictures: boolean
}

export interface Workspace {
  readonly title: string
  readonly path: string
}

export interface DeskSession {
  readonly id: string
  readonly title: string
  readonly cwd: string
}

export interface Watcher {
  watches(sessionId: string): boolean
  /** A watched turn that was typed in the web UI has ended. */
  ended(sessionId: string, prompt: string, end: TurnEnd): void
}

/** What dsh's web UI can see and do. */
export interface Desk {
  /** The newest sessions that have the full agent. Archived ones and subagents' are left out. */
  sessions(filter?: { cwd?: string; id?: string }): Promise<DeskSession[]>
  /** Nothing in a profile that has no workspaces. */
  workspaces(): Workspace[] | undefined
  addWorkspace(path: string): Promise<Workspace>
  /** What was said in a session, without its tool calls. */
  transcript(sessionId: string): Promise<{ text: string; hasPictures: boolean }>
  /** The session that a subagent descends from, or else the same one, and whether it began in a chat. */
  rootOf(sessionId: string): { readonly id: string; readonly isOurs: boolean }
  watch(watcher: Watcher): void
  models(): Promise<ModelOffer[]>
  /** The model of our sessions that have chosen none. */
  defaultModel(): ModelChoice | undefined
  /** The model of the chat's turn that is running in a session. */
  modelIn(sessionId: string): ModelChoice | undefined
  /** Gives a session the title in its spec. */
  retitle(session: SessionSpec): Promise<void>
  /** Its permission preset, after setting it if `name` is given. Nothing in a profile without them. */
  permission(session: SessionSpec, name?: string): Promise<{ current: string; names: readonly string[] } | undefined>
  /** Replaces older history with a summary. Returns about how many tokens that was. */
  compact(session: SessionSpec, signal: AbortSignal): Promise<number>
}
