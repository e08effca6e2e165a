import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import manifest from '../../../package.json' with { type: 'json' }
import { digest } from '../../core/paths.ts'
import { pathFolders } from '../../core/programs.ts'
import { HOST_FILES, pinnedScript, pinnedVersion } from '../../dsh/launch.ts'
import { isCheckout, ownFolder, toolsFolder } from './places.ts'
import { attempt, run, step } from './programs.ts'
import { strings } from './strings.ts'

const shipped = join(ownFolder, 'host')
export const pinned = pinnedVersion(shipped)

/** The release that wrote the lockfile. Much older ones would leave dsh's native modules unbuilt. */
const PNPM_FOR_HOST = Number.parseInt(manifest.devDependencies.pnpm, 10)

/** Fills a folder under the tools, unless that was once done to the end. */
async function fetchOnce(name: string, label: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(toolsFolder, name)
  const stamp = join(folder, '.complete')
  if (existsSync(stamp)) return folder
  mkdirSync(folder, { recursive: true })
  await step(strings.fetching(label), () => fill(folder))
  writeFileSync(stamp, '')
  return folder
}

/** The environment in which `pnpm` is the user's own if that will do, and otherwise ours. */
export async function withPnpm(leastMajor = 0): Promise<NodeJS.ProcessEnv> {
  const own = await attempt(['pnpm', '--version'])
  if (own.ok && Number.parseInt(own.stdout, 10) >= leastMajor) return {}
  const version = manifest.devDependencies.pnpm
  const folder = await fetchOnce(`pnpm-${version}`, `pnpm ${version}`, (prefix) =>
    run(['npm', 'install', '--prefix', prefix, '--no-save', '--ignore-scripts', `pnpm@${version}`]),
  )
  return { PATH: [join(folder, 'node_modules', '.bin'), ...pathFolders()].join(delimiter) }
}

/** The script of the pinned dsh. Each lockfile has a folder of its own, so an update never alters a running dsh. */
export async function pinnedDsh(): Promise<string> {
  if (isCheckout && existsSync(pinnedScript(shipped))) return pinnedScript(shipped)
  const name = `dsh-${digest(readFileSync(join(shipped, 'pnpm-lock.yaml'), 'utf8')).slice(0, 12)}`
  const env = existsSync(join(toolsFolder, name, '.complete')) ? {} : await withPnpm(PNPM_FOR_HOST)
  const host = await fetchOnce(name, `dsh ${pinned}`, (cwd) => {
    for (const file of HOST_FILES) cpSync(join(shipped, file), join(cwd, file))
    return run(['pnpm', 'install', '--frozen-lockfile'], { cwd, env })
  })
  return pinnedScript(host)
}
