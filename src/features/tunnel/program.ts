import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { chmod, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import * as z from 'zod'
import { Problem } from '../../core/i18n.ts'
import { privateFolder } from '../../core/paths.ts'
import { isProgram, pathFolders } from '../../core/programs.ts'
import { strings } from './strings.ts'

const NAME = process.platform === 'win32' ? 'cloudflared.exe' : 'cloudflared'
const ASSETS: Readonly<Record<string, string>> = {
  'linux x64': 'cloudflared-linux-amd64',
  'linux arm64': 'cloudflared-linux-arm64',
  'darwin x64': 'cloudflared-darwin-amd64.tgz',
  'darwin arm64': 'cloudflared-darwin-arm64.tgz',
  'win32 x64': 'cloudflared-windows-amd64.exe',
}

const release = z.object({
  body: z.string().nullish(),
  assets: z.array(z.object({ name: z.string(), browser_download_url: z.string(), digest: z.string().nullish() })),
})

const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex')

/** On PATH, or where an earlier download put it. */
export function findProgram(folder: string): string | undefined {
  return [...pathFolders(), folder].map((place) => join(place, NAME)).find(isProgram)
}

/** Fetches the official release into `folder`. Nothing is kept, or run, unless it matches a published checksum. */
export async function download(releaseUrl: string, folder: string, signal: AbortSignal): Promise<string> {
  const get = async (url: string): Promise<Response> => {
    const response = await fetch(url, { signal })
    if (!response.ok) throw new Problem(strings.noDownload(`HTTP ${response.status}`))
    return response
  }
  const { body, assets } = release.parse(await (await get(releaseUrl)).json())
  const asset = assets.find(({ name }) => name === ASSETS[`${process.platform} ${process.arch}`])
  if (!asset) throw new Problem(strings.noDownload(`${process.platform} ${process.arch}`))
  const listed = (body ?? '').split('\n').find((line) => line.trim().startsWith(`${asset.name}:`))
  const published = [listed, asset.digest].flatMap((text) => /\b[\da-f]{64}\b/.exec(text ?? '')?.[0] ?? [])
  const bytes = new Uint8Array(await (await get(asset.browser_download_url)).arrayBuffer())

  const work = await mkdtemp(join(privateFolder(folder), 'download-'))
  try {
    const file = join(work, NAME)
    const packed = asset.name.endsWith('.tgz')
    await writeFile(packed ? join(work, asset.name) : file, bytes)
    if (packed) await promisify(execFile)('tar', ['-xzf', asset.name, NAME], { cwd: work, signal })
    // For macOS, the release notes may give the hash of the program rather than of its archive.
    const actual = [sha256(bytes), ...(packed ? [sha256(await readFile(file))] : [])]
    if (published.length === 0 || !published.every((hash) => actual.includes(hash)))
      throw new Problem(strings.badChecksum)
    await chmod(file, 0o700)
    await rename(file, join(folder, NAME))
    return join(folder, NAME)
  } finally {
    await rm(work, { recursive: true, force: true })
  }
}
