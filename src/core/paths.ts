import { createHash } from 'node:crypto'
import { lstatSync, mkdirSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'

export interface Paths {
  readonly home: string
  readonly data: string
  readonly config: string
  readonly database: string
  readonly lock: string
  readonly token: string
  readonly logs: string
  readonly chats: string
  /** The empty working directory that confined sessions share. */
  readonly confined: string
  readonly media: string
}

export function pathsOf(home: string): Paths {
  const data = join(home, 'parley')
  return {
    home,
    data,
    config: join(data, 'config.json'),
    database: join(data, 'parley.db'),
    lock: join(data, 'parley.lock'),
    token: join(data, 'control.token'),
    logs: join(data, 'logs'),
    chats: join(data, 'chats'),
    confined: join(data, 'chats', '.confined'),
    media: join(data, 'media'),
  }
}

/** A path as a person writes it: `~` is their home, and a relative one starts at `base`. */
export function expand(path: string, base: string): string {
  return resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  )
}

/** Whether `path` is `root` or below it. */
export function isWithin(root: string, path: string): boolean {
  const way = relative(root, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32)
}

export function privateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 })
  return path
}

/** A folder that all of this user's homes share, for locks and sockets. */
export function sharedFolder(): string {
  const uid = process.getuid?.()
  const path = privateFolder(join(tmpdir(), `dsh-parley-${uid ?? 'user'}`))
  if (uid !== undefined && lstatSync(path).uid !== uid) throw new Error(`${path} belongs to another user`)
  return path
}

export function socketOf({ data }: Paths): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\dsh-parley-${digest(data)}`
  const path = join(data, 'control.sock')
  // A socket's path may have 103 bytes on macOS and 107 on Linux.
  return Buffer.byteLength(path) <= 103 ? path : join(sharedFolder(), `${digest(data)}.sock`)
}
