import * as z from 'zod'
import type { Button } from './channel.ts'

/** The one user, and the one chat, of a channel whose client runs on this computer. */
export const LOCAL_USER = 'local'

export const localInput = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), id: z.string(), text: z.string(), files: z.array(z.string()).default([]) }),
  z.object({ type: z.literal('tap'), id: z.string(), value: z.string() }),
])
export type LocalInput = z.infer<typeof localInput>

export const localCursor = z.object({
  /** Entries up to this one are known. Without it, the client gets the replies that nobody has seen. */
  after: z.number().optional(),
  /** The last frame's. A different one is answered at once. */
  version: z.number().optional(),
  /** Whether the last frame said that work was going on. */
  busy: z.boolean().optional(),
  /** Entries that have now been shown. */
  seen: z.array(z.number()).default([]),
})
export type LocalCursor = z.infer<typeof localCursor>

export type Happening =
  | { readonly type: 'said'; readonly id: string; readonly text: string; readonly files: readonly string[] }
  /** Markdown. */
  | { readonly type: 'reply'; readonly text: string; readonly buttons?: readonly Button[] | undefined }
  /** Where a file that the agent sent was saved. */
  | { readonly type: 'file'; readonly path: string }
  /** `preface` is what the model wrote before the call. */
  | { readonly type: 'tool'; readonly name: string; readonly arguments: string; readonly preface: string }

export type Entry = Happening & { readonly seq: number }

export interface LocalFrame {
  readonly entries: readonly Entry[]
  /** The newest entry's `seq`, for the next cursor. */
  readonly after: number
  readonly version: number
  /** The answer that is being written, as Markdown. */
  readonly preview: string
}

/** The channel's end of a client that comes through the admin socket. */
export interface LocalLine {
  /** Resolves once it is stored. Repeating an id does nothing. */
  write(input: LocalInput): Promise<void>
  /** Resolves when there is news, or after `waitMs`. */
  wait(cursor: LocalCursor, waitMs: number): Promise<void>
  read(cursor: LocalCursor): LocalFrame
}
