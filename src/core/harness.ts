import type * as z from 'zod'
import type { Reach } from './store/tables.ts'

/** A dsh session, and where its agent works. */
export interface SessionSpec {
  readonly id: string
  readonly reach: Reach
  readonly cwd: string
  readonly title: string
  /** `new`: the id was just made. `unused`: it may or may not be stored. `used`: it holds a conversation. */
  readonly age: 'new' | 'unused' | 'used'
}

export type ModelFailure = 'no-key' | 'no-balance' | 'busy' | 'outage' | 'timeout' | 'too-long' | 'other'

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
  /** A model request begins, or begins again: text streamed so far is void. */
  | { readonly type: 'request' }
  /** The model is producing something. Reasoning and tool arguments come with no text. */
  | { readonly type: 'delta'; readonly text: string }
  /** The whole text of one model response. */
  | { readonly type: 'response'; readonly text: string }
  | { readonly type: 'tool'; readonly name: string }

export interface Prompt {
  readonly id: string
  readonly text: string
}

/** What the session's log says became of a prompt. */
export type PastTurn = TurnEnd & { readonly hadEffects: boolean }

/** The session is gone or damaged for good. A passing error is never this. */
export class SessionLost extends Error {}

export interface ToolDefinition<Args = unknown> {
  readonly name: `parley_${string}`
  readonly description: string
  readonly parameters: z.ZodType<Args>
  readonly reaches: readonly Reach[]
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
}

export interface AgentQuestion {
  readonly text: string
  readonly options: readonly { readonly label: string; readonly description?: string | undefined }[]
  readonly several: boolean
}

/** Puts the agent's requests to the people in a chat. Nothing comes back if nobody answers. */
export interface Consultant {
  approve(session: string, request: ApprovalRequest, signal: AbortSignal): Promise<boolean | undefined>
  ask(
    session: string,
    question: AgentQuestion,
    signal: AbortSignal,
  ): Promise<{ chosen: string[]; text?: string } | undefined>
}

/** All that the core needs from dsh. `src/dsh` implements it. */
export interface Harness {
  newSessionId(reach: Reach): string
  /** Runs one turn, and cancels it when `signal` aborts. Rejects only if the session cannot be opened. */
  run(session: SessionSpec, prompt: Prompt, watch: (event: TurnEvent) => void, signal: AbortSignal): Promise<TurnEnd>
  /** Nothing if the prompt never started. It will not start later either. */
  lookUp(session: SessionSpec, promptId: string): Promise<PastTurn | undefined>
  /** Cancels a turn that followed from one of ours. Returns whether there was one. */
  interrupt(sessionId: string): boolean
  /** For turns that follow from one of ours, as when a subagent or a background job finishes. */
  onFollowUp(listener: (sessionId: string, end: TurnEnd) => void): void
  addTool<Args>(tool: ToolDefinition<Args>): void
  consult(consultant: Consultant): void
  credential(name: string): Promise<string | undefined>
  /** The model that new turns use. */
  model(): string
  /** The number of live agents, and what each probe of the host found. */
  diagnose(): { readonly agents: number; readonly probes: Readonly<Record<string, string>> }
}
