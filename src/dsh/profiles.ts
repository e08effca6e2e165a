import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

export const PLUGIN = 'dsh-parley'

export const usualHome = (): string => join(homedir(), '.dsh')

export interface Manifest {
  readonly version?: string
  readonly dependencies?: Readonly<Record<string, string>>
  readonly dsh?: { readonly profile?: { readonly bundles?: readonly string[] } }
}

/** Empty where there is none that can be read. */
export function manifestAt(folder: string): Manifest {
  try {
    return (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest | null) ?? {}
  } catch {
    return {}
  }
}

export const profileFolder = (home: string, profile: string): string => join(home, 'profiles', profile)

export const packageIn = (home: string, profile: string, name = PLUGIN): string =>
  join(profileFolder(home, profile), 'node_modules', name)

export function profilesOf(home: string): string[] {
  try {
    return readdirSync(join(home, 'profiles')).filter((name) =>
      existsSync(join(profileFolder(home, name), 'package.json')),
    )
  } catch {
    return []
  }
}

export interface Copy {
  readonly profile: string
  readonly version: string
  /** Whether the profile loads it. */
  readonly enabled: boolean
}

/** The profiles that hold this plugin. */
export function copiesIn(home: string): Copy[] {
  return profilesOf(home).flatMap((profile) => {
    const { version } = manifestAt(packageIn(home, profile))
    const bundles = manifestAt(profileFolder(home, profile)).dsh?.profile?.bundles ?? []
    return version ? { profile, version, enabled: bundles.includes(PLUGIN) } : []
  })
}
