import { lstat, readdir, realpath } from 'node:fs/promises'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'

export class Refusal extends Error {}

function contains(root: string, path: string): boolean {
  const way = relative(root, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** The place that `path` names in `folder`. It is refused if `..` or a link anywhere along it leads outside. */
export async function locate(folder: string, path: string): Promise<string> {
  const root = await realpath(folder)
  const target = resolve(root, path)
  const outside = new Refusal("That is outside this chat's folder. Use a path relative to it.")
  if (!contains(root, target)) throw outside
  let existing = target
  while (!(await lstat(existing).catch(() => undefined))) existing = dirname(existing)
  // A link that leads nowhere has no real path, and writing through it would create its target.
  const real = await realpath(existing).catch(() => undefined)
  if (real === undefined || !contains(root, real)) throw outside
  return join(real, relative(existing, target))
}

/** Each entry counts as at least one disk block, so that empty files cannot be made without end. */
export async function bytesIn(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true })
  const sizes = await Promise.all(names.map(async (name) => (await lstat(join(folder, name))).size))
  return sizes.reduce((sum, size) => sum + Math.max(size, 4096), 0)
}
