import * as z from 'zod'
import { word } from '../core/config/schema.ts'
import type { Localized } from '../core/i18n.ts'

export const input = z.object({
  dryRun: z.boolean().default(false),
  /** dsh homes to search. The bot's own, if there are none. */
  homes: z.array(word).default([]),
  /** deepseek-bot's, which is outside any dsh home. */
  agentHome: word.optional(),
  /** The platform's ids of those who become owners, and of the groups to let in. */
  owners: z.array(word).default([]),
  groups: z.array(word).default([]),
})

export type ImportInput = z.input<typeof input>
export type Request = z.output<typeof input>

export type Kind =
  | 'account'
  | 'owner'
  | 'member'
  | 'group'
  | 'request'
  | 'session'
  | 'persona'
  | 'memory'
  | 'joke'
  | 'reminder'
  | 'weather'
  | 'watch'
  | 'setting'
  | 'file'

export interface Item {
  readonly kind: Kind
  readonly what: string
  /** `added` is "would be" in a dry run. `left` is by design, and `failed` is tried again by the next run. */
  readonly outcome: 'added' | 'known' | 'left' | 'failed'
  readonly note?: Localized
}

export interface Source {
  readonly plugin: string
  readonly home: string
  readonly items: Item[]
  readonly warnings: Localized[]
}

/** A person who could become an owner, or a group that could be let in. */
export interface Candidate {
  readonly kind: 'person' | 'group'
  readonly id: string
  readonly name: string | undefined
  readonly plugin: string
}

export interface ImportOutput {
  readonly dryRun: boolean
  readonly homes: readonly string[]
  readonly sources: readonly Source[]
  readonly candidates: readonly Candidate[]
}
