import { DatabaseSync } from 'node:sqlite'

const SQLITE_BUSY = 5

/**
 * Takes a lock that the operating system frees however the process ends, so there is never a stale one.
 * SQLite is the portable way to such a lock in Node. Returns the release, or nothing if it is taken.
 */
export function tryLock(path: string): (() => void) | undefined {
  const file = new DatabaseSync(path)
  try {
    file.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return () => file.close()
  } catch (error) {
    file.close()
    if (error instanceof Error && 'errcode' in error && error.errcode === SQLITE_BUSY) return undefined
    throw error
  }
}
