import { createReadStream } from 'node:fs'
import { link, mkdir, readdir, rm, stat, utimes } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { type Clock, DAY } from '../clock.ts'
import { errorCode } from '../i18n.ts'
import { digest, type Paths } from '../paths.ts'
import { lean } from './lean.ts'
import { kindOf, sniff, UNKNOWN } from './sniff.ts'

export const SHELF_MS = 90 * DAY

export const shelfOf = ({ media }: Paths): string => join(media, 'public')

const FAMILY_LENGTH = 16

/** How the tokens of a staged file, and of the previews beside it, all begin. */
const familyOf = (path: string): string => digest(dirname(path)).slice(0, FAMILY_LENGTH)

/** Ends the addresses of these staged files, and of their previews. */
export async function unshelve(paths: Paths, staged: readonly string[]): Promise<void> {
  const families = new Set(staged.map(familyOf))
  for (const token of await readdir(shelfOf(paths)).catch(() => []))
    if (families.has(token.slice(0, FAMILY_LENGTH)))
      await rm(join(shelfOf(paths), token), { recursive: true, force: true })
}

/** Whatever a file holds, a browser runs none of it. */
const INERT = {
  'x-content-type-options': 'nosniff',
  'content-security-policy': "default-src 'none'; sandbox",
  'x-robots-tag': 'noindex',
  'cache-control': 'private, max-age=86400',
  'accept-ranges': 'bytes',
}

/** Phones will not play a video from a server that cannot send part of it. */
function rangeOf(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? []
  if (from) return { start: Number(from), end: Math.min(to ? Number(to) : size, size - 1) }
  return to ? { start: Math.max(0, size - Number(to)), end: size - 1 } : undefined
}

/** Files for a platform that takes only addresses. Each is alone in a folder that is named after its token. */
export class PublicFiles {
  readonly #root: string
  readonly #clock: Clock

  constructor({ paths, clock }: { paths: Paths; clock: Clock }) {
    this.#root = shelfOf(paths)
    this.#clock = clock
  }

  /** `path` is in a staged file's folder, whose random name makes the token unguessable, yet the same on a repeat. */
  async put(path: string): Promise<string> {
    const token = familyOf(path) + digest(path).slice(FAMILY_LENGTH)
    const folder = join(this.#root, token)
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await link(path, join(folder, basename(path))).catch((error: unknown) => {
      if (errorCode(error) !== 'EEXIST') throw error
    })
    const now = new Date(this.#clock.now())
    await utimes(folder, now, now)
    return token
  }

  /** Returns whether there is such a file. */
  async serve(token: string, { method, headers }: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const folder = join(this.#root, token)
    const [name] = await readdir(folder).catch(() => [])
    if (!name || this.#clock.now() - (await stat(folder)).mtimeMs > SHELF_MS) return false
    const path = join(folder, name)
    const [{ size }, { mediaType }] = await Promise.all([stat(path), sniff(path)])
    const range = rangeOf(headers.range, size)
    if (range && range.start > range.end) {
      response.writeHead(416, { 'content-range': `bytes */${size}` }).end()
      return true
    }
    const plays = kindOf(mediaType) !== 'file'
    const encoded = encodeURIComponent(name).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
    response.writeHead(range ? 206 : 200, {
      ...INERT,
      'content-type': plays ? mediaType : UNKNOWN,
      'content-disposition': `${plays ? 'inline' : 'attachment'}; filename*=UTF-8''${encoded}`,
      'content-length': range ? range.end - range.start + 1 : size,
      ...(range && { 'content-range': `bytes ${range.start}-${range.end}/${size}` }),
    })
    if (method === 'HEAD') response.end()
    // A player hangs up as soon as it has seen enough.
    else await pipeline(lean(createReadStream(path, range)), response).catch(() => {})
    return true
  }
}
