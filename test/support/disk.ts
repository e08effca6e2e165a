// Two real ways for writes to fail. Both need Linux and util-linux.
import { execFile, execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, statfsSync } from 'node:fs'
import { promisify } from 'node:util'

const ROOMY = '4g'

/** Until it is disposed, the process can write to no file beyond its first `bytes`. */
export function limitFiles({ child }, bytes = 0) {
  const limit = (value) => ['prlimit', ['--pid', String(child.pid), `--fsize=${value}:`]]
  execFileSync(...limit(bytes))
  // The process may be gone by then.
  return { [Symbol.dispose]: () => void spawnSync(...limit('unlimited')) }
}

/** Runs a script for which alone `folder` is a file system of its own. Returns what it printed. */
export async function withOwnDisk(folder, script, ...args) {
  mkdirSync(folder)
  const mounted = `mount -t tmpfs -o size=${ROOMY} disk "$0" && exec "$@"`
  const command = ['--map-root-user', '--mount', 'sh', '-c', mounted, folder, process.execPath, script, ...args]
  return (await promisify(execFile)('unshare', command, { maxBuffer: 1e8 })).stdout
}

/** Shrinks that file system to what it holds and `spare` bytes, until it is disposed. */
export function fillDisk(folder, spare) {
  const resize = (size) => spawnSync('mount', ['-o', `remount,size=${size}`, folder], { encoding: 'utf8' })
  for (let tries = 1; ; tries++) {
    const { blocks, bfree, bsize } = statfsSync(folder)
    // It is refused if more has been written since.
    const { status, stderr } = resize((blocks - bfree) * bsize + spare)
    if (status === 0) return { [Symbol.dispose]: () => void resize(ROOMY) }
    if (tries === 100) throw new Error(stderr)
  }
}
