import type { ChatRef } from '../core/channel.ts'
import type { Localized } from '../core/i18n.ts'
import type { TimeOfDay } from '../core/text/times.ts'
import type { Item, Kind } from './methods.ts'

type Maybe<T> = { readonly [Key in keyof T]?: T[Key] | undefined }

export interface Login extends Maybe<{ cursor: string; at: number }> {
  /** Keys of an account in our config. */
  readonly settings: Record<string, string | boolean | undefined>
}

export interface Someone extends Maybe<{ name: string }> {
  readonly kind: 'person' | 'group'
  readonly id: string
  readonly access: 'allowed' | 'pending' | 'none'
}

/** `channel` is an id of the chat's own, which does not say whom it is with. */
export type Where = ChatRef | { readonly kind: 'channel'; readonly id: string; readonly thread?: string }

export interface Binding
  extends Maybe<{
    sessionId: string
    /** With no id, the session of this title in `cwd`. */
    title: string
    cwd: string
    name: string
    inactive: boolean
    model: { provider: string; model: string; reasoningEffort?: string }
  }> {
  readonly chat: Where
}

/** A shell command whose output is compared from time to time. */
export interface Watch {
  readonly id: string
  readonly chat: Where | undefined
  readonly command: string
  readonly cwd: string
  readonly everyMs: number
  readonly restMs: number
  /** The agent wrote it, and no person may ever have read it. */
  readonly isAgents: boolean
}

export interface Memory extends Maybe<{ member: string; name: string; createdAt: number; expiresAt: number }> {
  readonly id: string
  /** A person or a group. With none it is about the owner. */
  readonly about: string | undefined
  readonly text: string
}

export interface Morning extends TimeOfDay {
  readonly on: boolean
  readonly place: { name: string; latitude: number; longitude: number } | undefined
}

export interface Setting {
  readonly from: string
  /** A path in our config. One that begins with `account.` is in the account. */
  readonly to: string
  readonly value: unknown
}

/** What one plugin kept for one platform, in our terms. */
export class Found {
  readonly platform: string
  login: Login | undefined
  /** Its files show that it received messages moments ago. */
  isPolling = false
  /** It answered anybody who wrote. */
  wasOpen = false
  readonly people: Someone[] = []
  readonly bindings: Binding[] = []
  readonly personas: { id: string; name: string; text: string; builtin?: string }[] = []
  /** Each is the id of one in `personas`, or else of one of ours. */
  defaultPersona: string | undefined
  readonly choices: { who: string; persona: string }[] = []
  readonly memories: Memory[] = []
  /** Markdown that belonged to no one chat. */
  readonly notes: { name: string; text: string }[] = []
  readonly jokes: { text: string; usage: string }[] = []
  readonly reminders: { id: string; to: string; at: number; text: string }[] = []
  readonly watches: Watch[] = []
  morning: Morning | undefined
  readonly settings: Setting[] = []
  readonly left: Item[] = []

  constructor(platform: string) {
    this.platform = platform
  }

  /** The first word on somebody stands. */
  add(someone: Someone): void {
    if (!this.people.some(({ id }) => id === someone.id)) this.people.push(someone)
  }

  allow(ids: readonly (string | undefined)[]): void {
    for (const id of ids) if (id) this.add({ kind: 'person', id, access: 'allowed' })
  }

  get allowed(): string[] {
    return this.people.flatMap(({ kind, id, access }) => (kind === 'person' && access === 'allowed' ? id : []))
  }

  leave(kind: Kind, what: string, note: Localized): void {
    this.left.push({ kind, what, outcome: 'left', note })
  }
}
