import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { backoff, sleep } from './clock.ts'
import { describe } from './i18n.ts'
import type { Tasks } from './tasks.ts'

/** By its words, because dsh passes on nothing else. SQLite calls a quota or a size limit an I/O error. */
const OUT_OF_ROOM = /\b(?:ENOSPC|EDQUOT|EFBIG)\b|database or disk is full|disk I\/O error/
/** More than a new database takes. */
const ENOUGH_BYTES = 1024 * 1024

/** Whether a write failed for the disk's sake, so that the same write may succeed later. */
export function isOutOfRoom(error: unknown): boolean {
  return OUT_OF_ROOM.test(describe(error))
}

/** By trying, since the free space that a file system reports leaves out quotas. */
export function hasRoom(folder: string): boolean {
  const path = join(folder, 'room.tmp')
  try {
    writeFileSync(path, Buffer.alloc(ENOUGH_BYTES))
    return true
  } catch (error) {
    return !isOutOfRoom(error)
  } finally {
    rmSync(path, { force: true })
  }
}

/** Tries `write` until the disk takes it. Rejects if it fails in another way, or the bot stops first. */
export async function onceThereIsRoom<T>(
  { clock, signal }: Pick<Tasks, 'clock' | 'signal'>,
  write: () => T | Promise<T>,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await write()
    } catch (error) {
      if (!isOutOfRoom(error)) throw error
      await sleep(clock, backoff(failures), signal)
      if (signal.aborted) throw error
    }
  }
}
