import { join } from 'node:path'
import { tryLock } from '../core/lock.ts'
import { pathsOf, privateFolder, sharedFolder } from '../core/paths.ts'

/** Whether this process holds the lock, from now until it ends. */
function hold(folder: string, name: string): boolean {
  const unlock = tryLock(join(folder, `${name}.lock`))
  // The listener also keeps the lock from being collected.
  if (unlock) process.once('exit', unlock)
  return Boolean(unlock)
}

/** Makes this process the only one that does `what` in the home, unless another is. */
export const claim = (home: string, what: 'start' | 'print'): boolean => hold(privateFolder(pathsOf(home).data), what)

/** dsh listens a second after we have found a port free, and another home may be starting meanwhile. */
export const claimPort = (port: number): boolean => hold(sharedFolder(), `port-${port}`)
