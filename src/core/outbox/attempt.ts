import type { Part } from '../channel.ts'

/** A send, stored before it leaves, so that it can be repeated to the byte. */
export interface Attempt {
  readonly parts: readonly Part[]
  readonly ticket?: { readonly id: number; readonly token: string; readonly expiresAt: number }
  readonly at: number
  /** It ends by saying that more will follow when the person next writes. */
  readonly announcesMore: boolean
  /** The strongest reason so far to think that the platform may have taken it. */
  readonly doubt: 'unknown' | 'faulted'
}
