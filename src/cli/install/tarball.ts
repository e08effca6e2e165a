import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { Problem } from '../../core/i18n.ts'
import { digest, pathsOf, privateFolder } from '../../core/paths.ts'
import { manifestAt, PLUGIN, profileFolder, profilesOf } from '../../dsh/profiles.ts'
import { ownFolder } from './places.ts'
import { run, step } from './programs.ts'
import { strings } from './strings.ts'

/** pnpm reads a profile's tarballs again whenever any plugin is added, so they are kept in the home. */
const shelfOf = (home: string): string => join(pathsOf(home).data, 'packages')

/** A spec that means the same from any folder. */
export const anchored = (spec: string): string => (existsSync(spec) ? resolve(spec) : spec)

/** Where a project or a profile got the plugin from, unless that was our own shelf. */
export function sourceIn(project: string): string | undefined {
  const spec = manifestAt(project).dependencies?.[PLUGIN]
  if (!spec || /parley[\\/]packages[\\/]/.test(spec)) return undefined
  if (/^(?:file|link):/.test(spec)) return resolve(project, spec.slice(5))
  return /[:/]/.test(spec) ? spec : `${PLUGIN}@latest`
}

/** Builds `spec`, or packs this very copy. The name follows the content, or pnpm would keep what it has. */
export async function tarballOf(spec: string | undefined, home: string): Promise<string> {
  const shelf = privateFolder(shelfOf(home))
  const cwd = mkdtempSync(join(shelf, 'packing-'))
  try {
    // A cached answer could be the version that we have.
    const what = spec ? ['--prefer-online', '--', spec] : ['--ignore-scripts', ownFolder]
    await step(strings.packing(spec ?? PLUGIN), () => run(['npm', 'pack', '--pack-destination', cwd, ...what], { cwd }))
    const [name = ''] = readdirSync(cwd)
    if (!/^dsh-parley-\d.*\.tgz$/.test(name)) throw new Problem(strings.notOurs(spec ?? ownFolder))
    const packed = join(cwd, name)
    const kept = join(
      dirname(cwd),
      `${basename(name, '.tgz')}-${digest(readFileSync(packed, 'latin1')).slice(0, 12)}.tgz`,
    )
    renameSync(packed, kept)
    return kept
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}

export function dropUnusedTarballs(home: string): void {
  const used = profilesOf(home).map((profile) => manifestAt(profileFolder(home, profile)).dependencies?.[PLUGIN] ?? '')
  for (const name of readdirSync(privateFolder(shelfOf(home))))
    if (!used.some((spec) => spec.endsWith(name))) rmSync(join(shelfOf(home), name), { recursive: true })
}
