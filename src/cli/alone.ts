import { join } from 'node:path'
import { tryLock } from '../core/lock.ts'
import { pathsOf, privateFolder } from '../core/paths.ts'

/** Whether this process is now, and until it ends, the only one that does `what` in the home. */
export function claim(home: string, what: 'start' | 'print'): boolean {
  const unlock = tryLock(join(privateFolder(pathsOf(home).data), `${what}.lock`))
  // The listener also keeps the lock from being collected.
  if (unlock) process.once('exit', unlock)
  return Boolean(unlock)
}
