import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import gt from 'semver/functions/gt.js'
import { manifestAt } from './profiles.ts'

const DSH = '@deepseek-ai/dsh'

/** Only the desktop app's own command may change this profile, and only the app boots it. */
export const DESKTOP = 'desktop'
export const WEB = 'web'

/** What pnpm needs to install the pinned dsh. They ship in the package's `host/`. */
export const HOST_FILES = ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml']

export const pinnedVersion = (host: string): string => manifestAt(host).dependencies?.[DSH] ?? '0.0.0'

export const pinnedScript = (host: string): string => join(host, 'node_modules', DSH, 'lib', 'bin.js')

/** Where the desktop app keeps its command, if the app is in a usual place. */
export function desktopCommands(): string[] {
  const { LOCALAPPDATA, ProgramFiles } = process.env
  const resources = [
    ...['/Applications', join(homedir(), 'Applications')].map((apps) =>
      join(apps, 'DeepSeek Harness.app', 'Contents', 'Resources'),
    ),
    ...['/opt', LOCALAPPDATA && join(LOCALAPPDATA, 'Programs'), ProgramFiles].flatMap((apps) =>
      apps ? join(apps, 'DeepSeek Harness', 'resources') : [],
    ),
  ]
  const name = process.platform === 'win32' ? 'dsh.cmd' : 'dsh'
  return resources.map((folder) => join(folder, 'runtime', 'cli', 'bin', name)).filter((path) => existsSync(path))
}

export const isDesktopCommand = (path: string): boolean => /runtime[\\/]cli[\\/]bin[\\/]/.test(realpathSync(path))

export const pluginArguments = (profile: string, verb: 'add' | 'remove', spec: string): string[] => [
  'plugin',
  '--profile',
  profile,
  verb,
  spec,
]

/** A profile with no web UI knows neither flag. */
export function bootArguments(profile: string, ui?: { port: number; open: boolean }): string[] {
  return ['--profile', profile, ...(ui ? ['--port', String(ui.port), ...(ui.open ? [] : ['--no-open'])] : [])]
}

/** A file that only a dsh newer than `version` leaves in a home. That one would misread it, and relink its packages. */
export function newerTraceIn(home: string, version: string): string | undefined {
  const linked = join('profiles', 'node_modules', DSH)
  if (gt(manifestAt(join(home, linked)).version ?? version, version)) return linked
  const credentials = join(home, '.credentials.yaml')
  if (existsSync(credentials) && /^(?:version|refs|records):/m.test(readFileSync(credentials, 'utf8')))
    return '.credentials.yaml'
  return globSync(['profiles/{desktop,acp,sdk,sdk-minimal}', 'sessions/*/*/session.{v*,lock}'], { cwd: home })[0]
}

/** Boots dsh in this process, which from then on is dsh's: its signals, its exit. */
export async function bootHere(script: string, home: string, args: readonly string[]): Promise<void> {
  process.env.DSH_HOME = home
  process.argv = [process.execPath, script, ...args]
  await import(pathToFileURL(realpathSync(script)).href)
}
