import { spawnSync } from 'node:child_process'
import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import gt from 'semver/functions/gt.js'

function read(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : ''
}

function versionAt(folder: string): string | undefined {
  return (JSON.parse(read(join(folder, 'package.json')) || '{}') as { version?: string }).version
}

/** The dsh that is pinned in `host/`. */
export class PinnedDsh {
  readonly #folder: string
  readonly #bin: string
  readonly #plugin: string

  /** `plugin` is this package's folder. */
  constructor(plugin: string) {
    this.#plugin = plugin
    this.#folder = join(plugin, 'host', 'node_modules', '@deepseek-ai', 'dsh')
    this.#bin = join(this.#folder, 'lib', 'bin.js')
  }

  get isInstalled(): boolean {
    return existsSync(this.#bin)
  }

  /** A file that only a newer dsh leaves in a home. Ours would misread such a home, and relink its packages. */
  newerTraceIn(home: string): string | undefined {
    const linked = join('profiles', 'node_modules', '@deepseek-ai', 'dsh')
    const version = versionAt(join(home, linked))
    if (version && gt(version, versionAt(this.#folder) ?? version)) return linked
    if (/^(?:version|refs|records):/m.test(read(join(home, '.credentials.yaml')))) return '.credentials.yaml'
    return globSync(['profiles/{desktop,acp,sdk,sdk-minimal}', 'sessions/*/*/session.{v*,lock}'], { cwd: home })[0]
  }

  /** Links this very copy of the plugin into the web profile. Returns what went wrong, if anything. */
  link(home: string): string | undefined {
    const installed = join(home, 'profiles', 'web', 'node_modules', 'dsh-parley')
    if (existsSync(installed) && realpathSync(installed) === realpathSync(this.#plugin)) return undefined
    const args = [this.#bin, 'plugin', '--profile', 'web', 'add', `link:${this.#plugin}`]
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      env: { ...process.env, DSH_HOME: home },
      encoding: 'utf8',
    })
    return status === 0 ? undefined : `${stdout}${stderr}`.trim()
  }

  /** Boots dsh in this process, which from then on is dsh's: its signals, its exit. */
  async boot(home: string, { port, open }: { port: number; open: boolean }): Promise<void> {
    process.env.DSH_HOME = home
    process.argv = [process.execPath, this.#bin, 'web', '--port', String(port), ...(open ? [] : ['--no-open'])]
    await import(pathToFileURL(realpathSync(this.#bin)).href)
  }
}
