import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expand, pathsOf, socketOf } from '../core/paths.ts'
import { copiesIn, usualHome } from '../dsh/profiles.ts'

const given = process.env.DSH_HOME?.trim()

/** Where the pinned dsh runs. It is not dsh's usual home, which a newer dsh may have written. */
export const startHome = given ? expand(given, process.cwd()) : join(homedir(), '.dsh-parley')

/** Where the user's own dsh runs. */
export const ownHome = given ? startHome : usualHome()

/** The homes to look for a running bot in, best first. */
export function candidateHomes(): string[] {
  if (given) return [startHome]
  const homes = copiesIn(ownHome).length > 0 ? [ownHome, startHome] : [startHome]
  return homes.sort((a, b) => Number(existsSync(socketOf(pathsOf(b)))) - Number(existsSync(socketOf(pathsOf(a)))))
}

/** The home to use when no bot runs. */
export const likelyHome = (): string => candidateHomes()[0] ?? startHome
