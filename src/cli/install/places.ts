import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathsOf, privateFolder } from '../../core/paths.ts'
import { likelyHome, startHome } from '../home.ts'

/** The copy of the package that is running. Every chunk of the bundle is in its `lib/`. */
export const ownFolder = dirname(import.meta.dirname)
export const isCheckout = existsSync(join(ownFolder, 'src', 'plugin.ts'))

/** Holds the programs that we fetch. It is outside every home, since homes are hidden from agents. */
export const toolsFolder = join(homedir(), '.local', 'share', 'dsh-parley')

export const scriptIn = (folder: string): string => join(folder, 'lib', 'cli.js')

/** What `install` chose for a home. */
export interface Choice {
  readonly profile: string
  /** The path of the user's dsh command, or `pinned`. */
  readonly dsh: string
  /** What `update` fetches. */
  readonly source?: string | undefined
}

export const choiceFile = (home: string): string => join(pathsOf(home).data, 'install.json')

export function choiceIn(home: string): Choice | undefined {
  try {
    const choice = JSON.parse(readFileSync(choiceFile(home), 'utf8')) as Choice
    return typeof choice.profile === 'string' && typeof choice.dsh === 'string' ? choice : undefined
  } catch {
    return undefined
  }
}

export function saveChoice(home: string, choice: Choice): void {
  privateFolder(pathsOf(home).data)
  writeFileSync(choiceFile(home), `${JSON.stringify(choice, null, 2)}\n`, { mode: 0o600 })
}

/** A checkout keeps to the pinned dsh's home, unless `install` has chosen another. */
export function homeToStart(): string {
  const home = likelyHome()
  return isCheckout && !choiceIn(home) ? startHome : home
}
