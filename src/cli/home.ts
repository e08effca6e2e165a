import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expand, pathsOf, socketOf } from '../core/paths.ts'

const given = process.env.DSH_HOME?.trim()

/** Where `start` runs the pinned dsh. It is not dsh's usual home, which a newer dsh may have written. */
export const startHome = given ? expand(given, process.cwd()) : join(homedir(), '.dsh-parley')

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

function isInstalledIn(home: string): boolean {
  return entriesOf(join(home, 'profiles')).some((profile) =>
    existsSync(join(home, 'profiles', profile, 'node_modules', 'dsh-parley')),
  )
}

/** The homes to look for a running bot in, best first. The first is the one to use when none runs. */
export function candidateHomes(): string[] {
  if (given) return [startHome]
  const usual = join(homedir(), '.dsh')
  const homes = isInstalledIn(usual) ? [usual, startHome] : [startHome]
  return homes.sort((a, b) => Number(existsSync(socketOf(pathsOf(b)))) - Number(existsSync(socketOf(pathsOf(a)))))
}
