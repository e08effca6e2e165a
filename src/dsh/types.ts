import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Clock } from '../core/clock.ts'
import type { ModelChoice } from '../core/desk.ts'

export type { ModelChoice }

/**
 * The part of dsh that we use, as both 0.1.0-rc.8 and 0.2 shape it. It is written out because the two lines'
 * own types contradict each other. An optional member exists on only one of them, and is a probe.
 */

export interface Block {
  readonly type: string
  readonly text?: string
}

export interface UserMessage {
  readonly id: string
  readonly role: 'user'
  readonly content: readonly Block[]
  readonly source: { readonly kind: string; readonly senderSessionId?: string }
}

export interface Chunk {
  readonly type: string
  readonly text?: string
}

export interface TokenUsage {
  readonly inputTokens?: number
  readonly outputTokens?: number
  readonly cacheReadTokens?: number
}

export type ModelRequest = ModelChoice & {
  readonly system: string
  readonly messages: readonly UserMessage[]
  readonly maxTokens: number
  readonly signal: AbortSignal
  /** An agent's own requests have these. */
  readonly sessionId?: string
  readonly tools?: unknown
}

export type ModelStream = AsyncIterable<
  Chunk & { readonly usage?: TokenUsage; readonly reason?: { readonly failure?: { readonly code: string } } }
>

export interface ModelInfo {
  readonly inputModalities?: readonly string[]
  readonly reasoning?: { readonly efforts: readonly (string | { readonly id: string })[] }
}

export interface EndReason {
  readonly kind: string
  readonly reason?: { readonly kind?: string }
  readonly error?: { readonly code?: string; readonly message?: string; readonly status?: number }
}

export type SessionEvent =
  | { readonly type: 'turn/start' | 'step/start' | 'step/end' | 'llm/retry'; readonly data: unknown }
  | { readonly type: 'compaction/summary'; readonly data: { readonly usage?: TokenUsage } }
  | { readonly type: 'turn/end'; readonly data: { readonly reason: EndReason } }
  | { readonly type: 'agent-preset/selected'; readonly data: { readonly agentPreset: string } }
  | { readonly type: 'user/message'; readonly data: UserMessage }
  | { readonly type: 'assistant/chunk'; readonly data: { readonly chunk: Chunk } }
  | {
      readonly type: 'assistant/message'
      readonly data: {
        readonly message: { readonly content: readonly Block[] }
        readonly usage?: TokenUsage
      }
    }
  | { readonly type: 'tool/call'; readonly data: ToolCall }

export interface ToolCall {
  readonly callId: string
  readonly name: string
  /** JSON. */
  readonly arguments: string
}

export interface Session {
  readonly id: string
  readonly header: {
    readonly cwd?: string
    readonly parentSession?: string
    readonly origin?: string
    readonly agentPreset?: string
    readonly createdAt?: number
  }
  /** What its last model request was made with. */
  requestHeader?(): { readonly config?: ModelChoice; readonly tools?: readonly { name: string }[] } | undefined
}

export type StoredHeader = Session['header'] & { readonly id: string }

export interface Agent {
  readonly session: Session
  readonly ctx: Context
  readonly status: 'idle' | 'running'
  readonly inbox: {
    readonly nextTurn: readonly UserMessage[]
    readonly nextStep?: readonly UserMessage[]
    remove(id: string): boolean
  }
  readonly model?: { select?(choice: ModelChoice): unknown; current?(): ModelChoice | undefined }
  followup(message: UserMessage): void
  steer(message: UserMessage): void
  cancel(cause: { kind: 'user' }, options: { keepInbox: boolean }): void
}

export interface AgentHandle {
  readonly agent: Agent
  dispose(): Promise<void>
}

export interface OpenOptions {
  readonly agentOptions: ModelChoice | Record<string, never>
  setup(agentCtx: Context, agent?: Agent): Promise<void>
}

export interface ToolExecution {
  readonly callId: string
  readonly name: string
  readonly arguments: unknown
  readonly agent?: Agent
  readonly signal: AbortSignal
}

export interface DshTool {
  readonly name: string
  readonly description: string
  readonly parameters: unknown
  readonly output: { schema: { type: 'string' }; render(args: unknown, value: string): Block[] }
  execute(args: unknown, exec: ToolExecution): Promise<string>
}

export interface Question {
  readonly id: string
  readonly question: string
  readonly detail?: string
  readonly options?: readonly { readonly label: string; readonly description?: string }[]
  /** The service's spelling, and the tool's. */
  readonly multiSelect?: boolean
  readonly multi_select?: boolean
}

export interface Answers {
  readonly answers: { id: string; selected: string[]; custom?: string }[]
}

export type Verdict = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable'

export interface Confined {
  readonly argv: readonly string[]
}

interface Workspace {
  readonly title: string
  readonly path: string
  attachSession(id: string): Promise<void>
}

export interface Services {
  agents: {
    get(id: string): Agent | undefined
    list(): Agent[]
    create(
      options: OpenOptions & { sessionId: string; meta: { cwd: string; agentPreset?: string } },
    ): Promise<AgentHandle>
    resume(options: OpenOptions & { resumeSessionId: string }): Promise<AgentHandle>
    withoutInitiator<T>(work: () => T): T
  }
  sessions: { get(id: string): Session | undefined; flush(session: Session): Promise<unknown> }
  sessionQuery: {
    readSession(id: string): Promise<{ readonly events: readonly SessionEvent[] }>
    listSessions(): Promise<{ readonly header: StoredHeader }[]>
    readTitleSnapshots(ids: readonly string[]): Promise<{ sessionId: string; value?: { title?: { title: string } } }[]>
  }
  workspaceRegistry: {
    readonly archivedSessionIds: readonly string[]
    list(): Workspace[]
    create(path: string): Promise<Workspace>
    archiveSession?(id: string): Promise<unknown>
  }
  permissionPresets: {
    readonly names: readonly string[]
    /** It takes the session's events on rc.8, and the session on 0.2. */
    current(of: unknown): string
    set(session: Session, name: string): void
  }
  sessionProjectionCache: {
    readonly table?: { readonly size: number; get(id: string): unknown; delete?(id: string): unknown }
    write?(session: Session): Promise<void>
    markClean?(session: Session): void
  }
  sessionTitle: { rename(session: Session, title: string): unknown }
  agentDefaultModel: { currentSelection(): ModelChoice | undefined; saveSelection?(choice: ModelChoice): Promise<void> }
  agentPresets: {
    resolve(id?: string): Promise<{ id: string }>
    mount(agentCtx: Context, id: string): Promise<unknown>
    serviceFor?(agent: Agent, name: 'compaction'): Services['compaction'] | undefined
  }
  compaction: { compactNow(agent: Agent, signal: AbortSignal): Promise<{ readonly shadowedTokenCount: number } | null> }
  credentials: {
    resolve(name: string): Promise<{ value: string; source?: string } | undefined>
    describe?(name: string): Promise<{ writable?: boolean }>
    set?(name: string, value: string): Promise<void>
  }
  settings: {
    get?(section: string): { apiKeyEnv?: string; providers?: Record<string, { apiKeyEnv?: string }> } | undefined
    update?(section: string, patch: object): Promise<void>
  }
  webServer: {
    readonly port?: number
    register(route: {
      kind: 'exact'
      path: string
      handler(request: IncomingMessage, response: ServerResponse): void
    }): () => void
  }
  dshHomePath: () => string
  jobs: {
    list(owner: Agent | string): { readonly id: string; readonly status: string }[]
    kill?(id: string, owner: Agent | string): unknown
  }
  loader: {
    await(): Promise<unknown>
    import(name: string): Promise<{ default?: unknown }>
    entries?(): Iterable<{
      readonly options: { readonly id?: string; readonly name?: string }
      readonly disabled?: boolean
      readonly fiber?: { restart(): Promise<void> }
    }>
  }
  llm: {
    listProviders(): readonly { readonly id: string }[]
    listModels(provider: string): Promise<readonly { readonly id: string }[]>
    resolveModelInfo(provider: string, model: string): Promise<ModelInfo>
    stream(request: ModelRequest): ModelStream
  }
  sandbox: {
    /** It returns a promise on late 0.2. */
    confine?(
      argv: readonly string[],
      policy: { mode: string; workspaceRoot: string; sessionId?: string },
    ): Confined | Promise<Confined>
  }
  sandboxPolicy: { resolve(request: { session: Session }): { readonly mode: string } }
  systemPrompt: {
    section(section: { name: string; order: number; text: string; complete?: boolean }): unknown
    suppressRuntimeContext(): unknown
  }
  tools: {
    register(definition: DshTool): unknown
    /** With no scope, these two look at the tools that are registered for everyone. */
    schemas?(): readonly { readonly name: string }[]
    get?(name: string): DshTool | undefined
    restrict(filter: { allow: string[] } | { deny: string[] }): unknown
    presentAs?(mode: 'native'): unknown
    guard(guard: (exec: ToolExecution) => string | undefined): unknown
  }
  userQuestions: { registerProvider?: unknown }
  /** Ours, if another plugin provides it: the clock that the bot runs on. */
  parleyClock: Clock
}

type Waterfall<In, Out> = (input: In, next: () => Promise<Out>) => Promise<Out>
type ToolOutcome = { kind: 'accept' | 'block'; content?: readonly Block[]; value?: unknown }
type StepDecision = { kind: 'reject' } | { kind: 'enter'; messages: readonly UserMessage[] }

export interface Events {
  'agent/created'(event: { agent: Agent }): void
  'agent/disposed'(event: { agent: Agent }): void
  'agent/status'(event: { agent: Agent; status: Agent['status'] }): void
  'agent/inbox/claimed'(event: { agent: Agent; message: UserMessage }): void
  'agent/inbox/discarded'(event: { agent: Agent; message: UserMessage }): void
  'agent/assistant-stream'(event: { agent: Agent; frame: { type: string; chunk?: Chunk } }): void
  'session/event'(session: Session, event: SessionEvent): void
  'agent/pre-step': Waterfall<{ agent: Agent; signal: AbortSignal; messages?: readonly UserMessage[] }, StepDecision>
  'agent/request': Waterfall<unknown, ModelChoice>
  'llm/stream'(request: ModelRequest, next: () => ModelStream): ModelStream
  'tools/pre-execute': Waterfall<ToolExecution, { kind: 'allow' } | { kind: 'ask' | 'deny'; reason?: string }>
  'tools/post-execute'(
    exec: ToolExecution,
    result: { readonly content: readonly Block[] },
    next: () => Promise<ToolOutcome>,
  ): Promise<ToolOutcome>
  'tools/result'(exec: ToolExecution): void
  'tools/execute': Waterfall<ToolExecution, unknown>
  'approval/request': Waterfall<
    { agent: Agent; toolName: string; callId?: string; reason?: string; signal?: AbortSignal },
    Verdict
  >
  'user-questions/request': Waterfall<{ agent?: Agent; questions: readonly Question[]; signal?: AbortSignal }, Answers>
}

export interface Fiber extends PromiseLike<unknown> {
  dispose?(): unknown
}

export interface Context {
  readonly agents: Services['agents']
  readonly sessions: Services['sessions']
  /** On an agent's own context, on rc.8. */
  readonly agent?: Agent
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  on<Name extends keyof Events>(
    name: Name,
    listener: Events[Name],
    options?: { global?: boolean; prepend?: boolean },
  ): unknown
  inject(names: (keyof Services)[], run: (ctx: Context) => void): unknown
  provide(name: string, service: unknown): unknown
  effect(start: () => () => unknown): unknown
  isolate(name: string): Context
  plugin(plugin: unknown, config?: unknown): Fiber
}
