import { setTimeout } from 'node:timers/promises'
import type { Frame } from '../../admin/local.ts'
import type { LocalCursor } from '../../core/local.ts'
import type { Client } from '../client.ts'

const RETRY_MS = 300

export interface Following {
  readonly after?: number
  /** The id of a message whose outcome is wanted. */
  readonly about?: string
  /** Leaves the entries for another terminal to show. */
  readonly peek?: boolean
  /** Return `true` to stop. A frame's entries count as seen once this has returned. */
  onFrame(frame: Frame): boolean | undefined
  /** May throw to give up. */
  onOffline(error: unknown): void
}

/** Reads the terminal's chat, through restarts of the bot. Returns the last frame. */
export async function follow(client: Client, { after, about, peek, onFrame, onOffline }: Following): Promise<Frame> {
  let cursor: LocalCursor = { after, seen: [] }
  for (;;) {
    const frame = await client('readTerminal', { ...cursor, about }).catch(onOffline)
    if (!frame) {
      cursor = { ...cursor, version: undefined }
      await setTimeout(RETRY_MS)
      continue
    }
    const seen = peek ? [] : frame.entries.map(({ seq }) => seq)
    cursor = { after: frame.after, version: frame.version, busy: frame.busy, seen }
    if (!onFrame(frame)) continue
    // If the bot has just stopped, the next terminal shows these again.
    if (seen.length > 0) await client('readTerminal', { ...cursor, version: undefined }).catch(() => {})
    return frame
  }
}
