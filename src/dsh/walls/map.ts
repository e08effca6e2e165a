import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { isWithin } from '../../core/paths.ts'

/** The deepest rule above a path decides. `open` gives back whatever dsh's own sandbox allows. */
export interface Rule {
  readonly path: string
  readonly access: 'hidden' | 'read' | 'open'
}

/** Where a path leads once its links are followed, even if its end does not exist yet. */
export function realPathOf(path: string): string {
  const absolute = resolve(path)
  // As given, so that the system applies `..` after a link.
  if (existsSync(path)) return realpathSync.native(path)
  if (existsSync(absolute)) return realpathSync.native(absolute)
  return dirname(absolute) === absolute ? absolute : join(realPathOf(dirname(absolute)), basename(absolute))
}

/** Shallowest first, and `hidden` last among equals, so that applying them in turn gives the right result. */
export function rulesFor(hidden: readonly string[], readable: readonly string[], open: readonly string[]): Rule[] {
  const rules = (paths: readonly string[], access: Rule['access']): Rule[] =>
    [...new Set(paths.map(realPathOf))].map((path) => ({ path, access }))
  const walls = rules(hidden, 'hidden')
  const doors = [...rules(readable, 'read'), ...rules(open, 'open')].filter(({ path }) =>
    walls.some((wall) => isWithin(wall.path, path)),
  )
  return [...doors, ...walls].sort((a, b) => a.path.length - b.path.length)
}

export function isHidden(rules: readonly Rule[], path: string): boolean {
  return rules.findLast((rule) => isWithin(rule.path, path))?.access === 'hidden'
}

/** Whether a search that starts at `path` would come to something hidden. */
export function leadsToHidden(rules: readonly Rule[], path: string): boolean {
  return rules.some((rule) => rule.access === 'hidden' && isWithin(path, rule.path) && existsSync(rule.path))
}
