import type * as z from 'zod'
import type { Clock } from './clock.ts'
import type { CommandInfo } from './commands.ts'
import type { AccountSettings, Secret } from './config/schema.ts'
import type { Endpoint } from './endpoint.ts'
import type { Language, Localized } from './i18n.ts'
import type { LocalLine } from './local.ts'
import type { Log } from './log.ts'
import type { LoginFlow } from './login.ts'
import type { Network } from './network/network.ts'
import type { State } from './store/state.ts'
import type { ChatKind } from './store/tables.ts'
import type { Markup } from './text/markup.ts'
import type { WebhookHandler } from './webhooks.ts'

/** What the core knows of a platform before any account uses it. The wire code loads in `open` and `login`. */
export interface Platform<S extends AccountSettings = AccountSettings> {
  readonly id: string
  readonly settings: z.ZodType<S>
  /** Stable ids for the account, surest first. History follows any one of them through renames and new logins. */
  identify(settings: S): readonly string[]
  /** Has an account that is not yet open go on from the cursor at which another program stopped receiving. */
  resumeAt?(settings: S, state: State, cursor: string): void
  open(settings: S, env: ChannelEnv): Promise<Channel>
  /** Only a platform on this computer has none. */
  readonly login?: LoginFlow
}

/** A chat in the platform's own ids. */
export interface ChatRef {
  readonly kind: ChatKind
  /** For a thread, the group that it is in: that is what an owner approves. */
  readonly id: string
  /** Each thread is a conversation of its own. */
  readonly thread?: string
}

/** The right to send that comes with an event, where the platform rations sending. */
export interface Grant {
  readonly token: string
  readonly sends: number
  readonly lifeMs: number
}

export interface Quote {
  readonly messageId?: string
  readonly text?: string
  /** Where the platform says so. Otherwise it is looked up by `messageId`. */
  readonly ofBot?: boolean
  /** Picks the quoted part out of the whole message. */
  excerpt?(whole: string): string | undefined
}

/** What a channel needs to fetch an attachment. It is stored, so it holds no credentials of the account. */
export type Source = Readonly<Record<string, string | undefined>>

export interface Attachment {
  readonly kind: 'picture' | 'sticker' | 'voice' | 'video' | 'file' | 'location'
  /** What the platform says about it: a name, keywords, an address. */
  readonly description?: string
  /** The file's own name, and its size where the platform says so. */
  readonly name?: string | undefined
  readonly size?: number | undefined
  /** The platform's own, of all that is said in it. */
  readonly transcript?: string | undefined
  /** Without one there is nothing to download. */
  readonly source?: Source | undefined
}

interface EventBase {
  /** An event is a repeat if any one of these was seen before. */
  readonly keys: readonly string[]
  readonly chat: ChatRef
  /** Some platforms do not always say who spoke in a group. */
  readonly sender?: string
  /** Where they come with the event, which spares `nameOf` a call. */
  readonly senderName?: string | undefined
  readonly chatName?: string | undefined
  /** From another bot. Our own messages are never events. */
  readonly fromBot?: boolean
  readonly sentAt?: number
  readonly grant?: Grant
}

export interface InboundMessage extends EventBase {
  readonly type: 'message'
  readonly id?: string
  /** Without the mention of the bot. */
  readonly text: string
  readonly mentionsBot?: boolean
  /** A reply inside a thread that hangs off one message, as opposed to a standing topic. */
  readonly inThread?: boolean
  readonly quote?: Quote
  readonly attachments?: readonly Attachment[]
}

export type InboundEvent =
  | InboundMessage
  /** A value that starts with a slash is a command: a native stop button is a tap on `/stop`. */
  | (EventBase & { readonly type: 'tap'; readonly value: string })
  /** The bot was added as a friend or to a group; or blocked or removed. */
  | (EventBase & { readonly type: 'joined' | 'left' })
  | (EventBase & { readonly type: 'unsent'; readonly id: string })

export interface Button {
  readonly label: string
  /** Comes back as a tap's `value`. */
  readonly value: string
  /** It must stay usable after other messages arrive. */
  readonly lasting?: boolean
}

export interface OutFile {
  /** Our own copy, alone in its folder. A channel may put what it derives from it there. */
  readonly path: string
  readonly name: string
  readonly size: number
  /** By its content. */
  readonly mediaType: string
  readonly kind: 'picture' | 'video' | 'audio' | 'file'
  /** The words in it, if it is speech. */
  readonly spoken?: string
}

export interface Part {
  /** Beside a file, only a notice that a channel may leave out, such as that it is late. */
  readonly text: string
  readonly file?: OutFile
  readonly buttons?: readonly Button[]
}

export interface Send {
  readonly parts: readonly Part[]
  /** The same on every repeat of this send. */
  readonly key: string
  /** The grant that pays for it, if any. */
  readonly token?: string
  /** In a group, the message that this begins the answer to. */
  readonly replyTo?: string
  /** On a repeat of a send that may have been taken: when it was first tried. */
  readonly firstTriedAt?: number
  /** Gives a public address to a part's file, or to one beside it. Absent while the bot has no public address. */
  readonly publish?: (path: string) => Promise<string>
}

/** A running turn, as far as it has got. */
export interface PreviewView {
  /** The latest of the answer, rendered, with its markup closed. With `progress` it fits one message. May be empty. */
  readonly text: string
  /** The same as unrendered Markdown, for a platform that appends: mostly it only grows. It may be any length. */
  readonly markdown: string
  /** Plain text that names the tool in use. */
  readonly progress: string | undefined
  /** The message being answered, and its sender. */
  readonly replyTo: string | undefined
  readonly requester: string | undefined
}

export type Mark = 'taken' | 'done' | 'failed' | 'stopped' | 'quiet'

/** Something said in a group, though not to the bot. */
export interface Remark {
  readonly sender: string | undefined
  readonly senderName?: string | undefined
  readonly text: string
  readonly sentAt: number
}

export interface Receipt {
  /** The platform's id for each part. */
  readonly ids: readonly (string | undefined)[]
  /** The platform answered, but in a way that it also uses for messages that it drops. */
  readonly unconfirmed?: boolean
}

/**
 * - `retry`: it was not taken, and may be later.
 * - `faulted`: the platform reported an error of its own. It was probably not taken.
 * - `unknown`: no answer came. It may have been taken.
 * - `spent-grant`: the grant's token is used up or too old.
 * - `budget`: nothing more may be sent to this chat for now.
 * - `login`: the account's credentials are refused.
 * - `rejected`: this will never be taken.
 */
export type SendFailure = 'retry' | 'faulted' | 'unknown' | 'spent-grant' | 'budget' | 'login' | 'rejected'

export class SendError extends Error {
  readonly kind: SendFailure
  readonly retryAfterMs: number | undefined

  constructor(kind: SendFailure, message: string, options?: ErrorOptions & { retryAfterMs?: number }) {
    super(message, options)
    this.kind = kind
    this.retryAfterMs = options?.retryAfterMs
  }
}

/** How sending is rationed. A channel without one may always send. */
export interface Budget {
  /** Whether a new grant cancels the earlier ones, or adds to them. */
  readonly renewal: 'replaces' | 'adds'
  /** Whether a send without a grant is paid for. If not, it is a try that the platform will probably refuse. */
  readonly paid?: {
    affordable(chat: ChatRef, signal: AbortSignal): Promise<boolean>
    /** When to ask again. */
    readonly recheckMs: number
  }
  /** The waits before trying again when the platform refuses a send that a grant should have covered. */
  readonly retryMs: readonly number[]
  /** Finished paragraphs of a slow answer may go ahead while more sends than this are left. */
  readonly aheadAbove?: number
}

export interface Channel {
  /** Receives until `env.signal` aborts. A `Problem` thrown from here is shown, and the account is started again later. */
  run(): Promise<void>
  /** Rejects with a `SendError`. Any other error counts as `unknown`. */
  send(chat: ChatRef, send: Send, signal: AbortSignal): Promise<Receipt>
  readonly text: {
    readonly markup: Markup
    /** The platform's limit and our default bubble, both in UTF-16 units of rendered text. */
    readonly maxLength: number
    readonly bubbleSize: number
    readonly partsPerSend: number
  }
  /** For how long repeating a send under its key cannot show it twice. 0 where there is no such key. */
  readonly repeatableMs: number
  /** Sends in hand per chat, and the wait for each further one. */
  readonly pace: { readonly burst: number; readonly gapMs: number }
  readonly budget?: Budget
  /** For a platform that calls us. */
  readonly endpoint?: Endpoint
  /** A channel that has this is given parts with a `file`. */
  readonly files?: {
    /** The largest that can be sent. */
    readonly maxBytes: number
    download(source: Source, signal: AbortSignal): Promise<AsyncIterable<Uint8Array>>
  }
  readonly buttons?: { readonly max: number }
  readonly typing?: {
    readonly everyMs: number
    show(chat: ChatRef): Promise<void>
    hide?(chat: ChatRef): Promise<void>
  }
  /** Shows a turn as it is written. The answer always follows as a new message, and the preview is removed just before. */
  readonly preview?: {
    /** The wait before the first view, between views, and after which an unchanged one must be shown again. */
    timing(chat: ChatRef): { readonly firstMs: number; readonly everyMs: number; readonly refreshMs?: number }
    /**
     * Shows `view`, without notifying anybody, in the preview that `handle` names or else in a new one. Returns that
     * preview's handle, which must be unique in the account and still mean something after a restart. If it is
     * another handle, the core removes the old preview. Rejects with a `SendError`.
     */
    show(chat: ChatRef, view: PreviewView, handle: string | undefined): Promise<string>
    /** Resolves if it is gone already, or can never be removed. A rejection is tried again. */
    remove(chat: ChatRef, handle: string): Promise<void>
  }
  /** For a surface that draws each tool call. `arguments` is JSON, and `preface` the Markdown written before it. */
  toolCalled?(chat: ChatRef, call: { name: string; arguments: string; preface: string }): void
  /** Its client draws an open question's options, so the question is sent without them. */
  readonly local?: LocalLine
  /** The chat's memory is being cleared: drops what the channel itself has stored of what was said there. */
  forget?(chat: ChatRef): void
  /** Reacts to a message, in place of the bot's earlier reaction to it. */
  mark?(chat: ChatRef, messageId: string, mark: Mark): Promise<void>
  /** Up to `limit` of the latest things that others said in `chat` between two messages, oldest first. */
  backlog?(
    chat: ChatRef,
    range: { after: string | undefined; before: string; limit: number },
  ): Promise<readonly Remark[]>
  /** The app keeps messages that start with a slash to itself, so every command also works as a plain word. */
  readonly swallowsSlashes?: boolean
  /** The display name of a person in `chat`, or of the group itself. */
  nameOf?(chat: ChatRef, user?: string): Promise<string | undefined>
  /** Which of `people` has the direct chat at `address`, where the platform gives such a chat an id of its own. */
  personAt?(address: string, people: readonly string[]): Promise<string | undefined>
  /** Whether a thread is closed to some of its group. */
  isPrivate?(thread: string): boolean
  /** Figures for `status`, such as a quota. */
  notes?(): readonly Localized[]
}

export type Health =
  | { readonly state: 'connecting' | 'receiving' | 'off' }
  /** `reconnecting` mends itself; `failed` needs the operator. */
  | { readonly state: 'reconnecting' | 'failed'; readonly problem: Localized }

export interface ChannelEnv {
  /** The account's name in the config. */
  readonly name: string
  readonly signal: AbortSignal
  readonly clock: Clock
  readonly log: Log
  readonly state: State
  /** All of the account's traffic goes through this. */
  readonly network: Network
  readonly language: Language
  /** What to put in the platform's own menu. */
  commands(): readonly CommandInfo[]
  /** Chats and threads where somebody admitted has spoken lately, newest first, and the groups that are listed. */
  knownChats(): ChatRef[]
  /** Runs work that nothing awaits, such as an event handler. A failure is logged. */
  spawn(label: string, work: () => unknown): void
  /** Resolves a secret setting, and keeps its value out of the logs. */
  reveal(key: string, secret: Secret): Promise<string>
  /**
   * Stores the events, together with whatever `alongside` puts in `state`, such as a cursor. It is told how
   * many of them were not repeats.
   * Acknowledge them to the platform only once this has resolved.
   */
  receive(events: readonly InboundEvent[], alongside?: (taken: number) => void): Promise<void>
  report(health: Health): void
  /** Serves this account's webhook until `signal` aborts. Resolves once it is listening. */
  serveWebhook(handler: WebhookHandler): Promise<void>
}
