import type * as z from 'zod'
import type { Desk, ModelChoice } from './desk.ts'
import type { Ports } from './ports/index.ts'
import type { Picture } from './ports/media.ts'
import type { Reach } from './store/tables.ts'

/** A dsh session, and where its agent works. */
export interface SessionSpec {
  readonly id: string
  readonly reach: Reach
  readonly cwd: string
  readonly title: string
  /** `new`: the id was just made. `unused`: it may or may not be stored. `used`: it holds a conversation. */
  readonly age: 'new' | 'unused' | 'used'
  readonly model?: ModelChoice | undefined
  /** Whether more is waiting for it, so that its agent is not idle although nothing is running. */
  hasWork?(): boolean
}

/** `overtime` is the whole turn's limit, and `unbound` a bound session that cannot be found. */
export type ModelFailure =
  'overtime' | 'unbound' | 'no-key' | 'no-balance' | 'busy' | 'outage' | 'timeout' | 'too-long' | 'other'

export type TurnEnd =
  | { readonly kind: 'completed' | 'truncated'; readonly text: string }
  | { readonly kind: 'failed'; readonly failure: ModelFailure; readonly detail: string }
  | { readonly kind: 'cancelled' }
  /** The process or the agent went away under it. */
  | { readonly kind: 'cut-off' }
  /** dsh will run no more turns in this session. */
  | { readonly kind: 'blocked' }

export type TurnEvent =
  /** The prompt is now part of the session's history. */
  | { readonly type: 'admitted' }
  /** Earlier history has been replaced by a summary. */
  | { readonly type: 'compacted' }
  /** A model request begins, or begins again: text streamed so far is void. */
  | { readonly type: 'request' }
  /** The model is producing something. Reasoning and tool arguments come with no text. */
  | { readonly type: 'delta'; readonly text: string }
  /** The whole text of one model response. */
  | { readonly type: 'response'; readonly text: string }
  | { readonly type: 'tool'; readonly name: string; readonly arguments: string }

export interface Prompt {
  readonly id: string
  readonly text: string
  readonly pictures: readonly Picture[]
}

/** What the session's log says became of a prompt. */
export type PastTurn = TurnEnd & { readonly hadEffects: boolean }

/** The session is gone or damaged for good. A passing error is never this. */
export class SessionLost extends Error {}

export interface ToolDefinition<Args = unknown> {
  readonly name: `parley_${string}` | 'ask_user_question'
  readonly description: string
  readonly parameters: z.ZodType<Args>
  /** `desk`: also for sessions that are not ours, such as those begun in dsh's web UI. It implies `host`. */
  readonly reaches: readonly (Reach | 'desk')[]
  /** One that is not configured is not offered. An agent that has been offered it keeps it until it is released. */
  offered?(session: string): boolean
  /** Running it twice does no harm, so a turn that was cut off after it may go on by itself. */
  readonly repeatable: boolean
  /** What it throws is shown to the model. */
  run(args: Args, call: { readonly session: string; readonly signal: AbortSignal }): Promise<string>
}

export interface ApprovalRequest {
  readonly tool: string
  /** The command, or else the call's arguments. */
  readonly detail: string
  readonly reason: string | undefined
  /** It would leave the sandbox, or we cannot tell that it would not. */
  readonly needsOwner: boolean
  /** It comes from a watched turn, and stays open in the web UI if the chat does not answer. */
  readonly mirrored?: boolean
}

export interface AgentQuestion {
  readonly text: string
  readonly options: readonly { readonly label: string; readonly description?: string | undefined }[]
  readonly several: boolean
}

/** Puts the agent's requests to the people in a chat. Nothing comes back if nobody answers. */
export interface Consultant {
  /** Why a call needs approval, if it does. Without a `command`, it is code that would run outside the sandbox. */
  concern(
    session: string,
    command: { text: string; cwd: string; isBash: boolean } | undefined,
  ): Promise<string | undefined>
  approve(session: string, request: ApprovalRequest, signal: AbortSignal): Promise<boolean | undefined>
  ask(
    session: string,
    question: AgentQuestion,
    signal: AbortSignal,
  ): Promise<{ chosen: string[]; text?: string } | undefined>
}

/** Whose tokens they are. A subagent's are its root session's, and are unattended once that one's turn has ended. */
export interface Payer {
  readonly session: string
  readonly attended: boolean
}

export interface Usage {
  /** Without those that were cached. */
  readonly input: number
  readonly output: number
  readonly cached: number
}

export interface CompletionRequest {
  readonly system: string
  readonly text: string
  readonly maxTokens: number
  readonly signal: AbortSignal
}

export interface Completion {
  readonly text: string
  readonly usage: Usage
}

export interface Meter {
  spent(payer: Payer, usage: Usage): void
  /** Asked before every model request. */
  allows(payer: Payer): boolean
}

/** What only the running bot knows about where the full agent may not go. */
export interface Territory {
  /** Folders to hide, besides dsh's homes. */
  hidden(): readonly string[]
  /** The folder of a session's own chat, which stays open. */
  folderOf(session: string): string | undefined
  /** Environment variables that hold our secrets. */
  secretVariables(): readonly string[]
}

/** A shell that sees one folder and has no network. */
export interface SealedShell {
  /** The path at which it sees that folder, where that is not the real one. */
  readonly seenAs: string | undefined
  run(
    command: string,
    limits: { folder: string; maxFileBytes: number; signal: AbortSignal; readOnly?: boolean },
  ): Promise<{ code: number | null; output: string }>
}

/** All that the core needs from dsh. `src/dsh` implements it. */
export interface Harness extends Ports {
  readonly desk: Desk
  /** One call to the default model, outside any session and any cap. Rejects if it fails. */
  complete(request: CompletionRequest): Promise<Completion>
  /** Offers a service to other plugins, until the plugin unloads. */
  provide(name: string, service: unknown): void
  newSessionId(reach: Reach): string
  /** Runs one turn, and cancels it when `signal` aborts. Rejects only if the session cannot be opened. */
  run(session: SessionSpec, prompt: Prompt, watch: (event: TurnEvent) => void, signal: AbortSignal): Promise<TurnEnd>
  /** Resolves once dsh has the session's history on disk. */
  save(sessionId: string): Promise<void>
  /** Nothing if the prompt never started. It will not start later either. */
  lookUp(session: SessionSpec, promptId: string): Promise<PastTurn | undefined>
  /** Adds words to the chat's running turn, at its next step. Returns whether there was one. */
  steer(sessionId: string, text: string): boolean
  /** Cancels a turn that followed from one of ours. Returns whether there was one. */
  interrupt(sessionId: string): boolean
  /** For turns that follow from one of ours, as when a subagent or a background job finishes. */
  onFollowUp(listener: (sessionId: string, end: TurnEnd) => void): void
  addTool<Args>(tool: ToolDefinition<Args>): void
  consult(consultant: Consultant): void
  /** There may be several. */
  meter(meter: Meter): void
  /** Whether the file tools of a running session at `host` reach could read `path`. */
  mayRead(sessionId: string, path: string): boolean
  guard(territory: Territory): void
  /** Nothing where the operating system cannot enforce it. */
  sealedShell(): Promise<SealedShell | undefined>
  credential(name: string): Promise<string | undefined>
  /** The model that new turns use. */
  model(): string
  /** The number of live agents, and what each probe of the host found. */
  diagnose(): { readonly agents: number; readonly probes: Readonly<Record<string, string>> }
}
