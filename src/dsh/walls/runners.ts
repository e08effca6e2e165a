import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isWithin } from '../../core/paths.ts'
import { isHidden, leadsToHidden, type Rule } from './map.ts'

export type Runner = 'bwrap' | 'landlock-run' | 'sandbox-exec' | 'other'

/** dsh's sandbox wraps a command as: the runner, its flags, `--`, the command. */
export function runnerOf([program = '']: readonly string[]): Runner {
  const name = basename(program)
  return name === 'bwrap' || name === 'landlock-run' || name === 'sandbox-exec' ? name : 'other'
}

const quoted = (path: string): string => `"${path.replace(/["\\]/g, '\\$&')}"`

function bwrapWalls(flags: readonly string[], rules: readonly Rule[]): string[] {
  const writable = flags.flatMap((flag, index) => (flag === '--bind' ? (flags[index + 1] ?? []) : []))
  const canWrite = (path: string): boolean => writable.some((root) => isWithin(root, path))
  const mounts = rules
    .filter(({ path }) => existsSync(path))
    .flatMap(({ path, access }) => {
      if (access !== 'hidden') return [access === 'open' && canWrite(path) ? '--bind' : '--ro-bind', path, path]
      // A mount point cannot be renamed. Moving a folder above the wall would carry what it hides out from behind it.
      const above: string[] = []
      for (
        let folder = dirname(path);
        canWrite(dirname(folder)) && folder !== dirname(folder) && !isHidden(rules, folder);
        folder = dirname(folder)
      )
        above.unshift('--bind', folder, folder)
      return [...above, ...(statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])]
    })
  // With other processes in view, /proc would show dsh's own environment and its view of the files.
  return [...flags, ...mounts, '--unshare-pid', '--cap-drop', 'ALL']
}

/** Landlock can only grant. So a grant above something hidden becomes one for everything beside the way down to it. */
function landlockWalls(flags: readonly string[], rules: readonly Rule[]): string[] {
  // Landlock keeps a process out of others' /proc entries, but root may still read their environments there.
  const isRoot = process.getuid?.() === 0
  const grant = (flag: string, path: string): string[] => {
    if (isHidden(rules, path)) return []
    if (!leadsToHidden(rules, path) && !(path === '/proc' && isRoot)) return [flag, path]
    // A link would grant its target, which has a grant of its own if it deserves one.
    const entries = readdirSync(path, { withFileTypes: true }).filter((entry) => entry.isDirectory() || entry.isFile())
    return entries
      .filter(({ name }) => path !== '/proc' || !/^\d+$/.test(name))
      .flatMap(({ name }) => grant(flag, join(path, name)))
  }
  const granted = flags.flatMap((flag, index) => (index % 2 === 0 ? grant(flag, flags[index + 1] ?? '') : []))
  const doors = rules.filter(({ path, access }) => access !== 'hidden' && existsSync(path))
  return [...granted, ...doors.flatMap(({ path }) => grant('--ro', path))]
}

/** In a Seatbelt profile the last matching rule wins. */
function seatbeltWalls([option = '', profile = '']: readonly string[], rules: readonly Rule[]): string[] {
  const forms = rules.map(({ path, access }) => {
    const place = `(subpath ${quoted(path)})`
    if (access === 'hidden') return `(deny file-read-data file-write* ${place})`
    return `(allow file-read* ${access === 'open' && profile.includes(place) ? 'file-write* ' : ''}${place})`
  })
  return [option, [profile, ...forms].join(' ')]
}

const WALLS = { bwrap: bwrapWalls, 'landlock-run': landlockWalls, 'sandbox-exec': seatbeltWalls }

/** dsh's wrapped command, with `rules` added. Nothing for a runner that cannot hide anything. */
export function withWalls(
  argv: readonly string[],
  rules: readonly Rule[],
  unset: readonly string[],
): string[] | undefined {
  const runner = runnerOf(argv)
  if (runner === 'other') return undefined
  const end = argv.indexOf('--')
  const env = unset.length > 0 ? ['env', ...unset.flatMap((name) => ['-u', name])] : []
  // Around the runner, whose own environment can be read from inside.
  return [...env, argv[0] ?? '', ...WALLS[runner](argv.slice(1, end), rules), ...argv.slice(end)]
}

/** Programs and libraries, and the few files in /etc without which they do not run. */
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/etc/alternatives',
  '/etc/ld.so.cache',
  '/etc/localtime',
]

/** Where a sealed shell finds its folder, on a system that can put it elsewhere. */
export const SEALED_FOLDER = '/chat'

/** A command that sees the system's programs and `folder`, and has no network. Nothing where that cannot be enforced. */
export function sealed(
  program: string,
  folder: string,
  rules: readonly Rule[],
  command: readonly string[],
  readOnly = false,
): string[] | undefined {
  const runner = runnerOf([program])
  const walls = rules.filter(
    ({ path, access }) => access === 'hidden' && existsSync(path) && SYSTEM.some((root) => isWithin(root, path)),
  )
  if (runner === 'bwrap') {
    const system = [
      ...SYSTEM.flatMap((path) => ['--ro-bind-try', path, path]),
      ...walls.flatMap(({ path }) => ['--tmpfs', path]),
    ]
    const own = [
      '--dev',
      '/dev',
      '--proc',
      '/proc',
      '--tmpfs',
      '/tmp',
      readOnly ? '--ro-bind' : '--bind',
      folder,
      SEALED_FOLDER,
      '--chdir',
      SEALED_FOLDER,
      '--setenv',
      'HOME',
      SEALED_FOLDER,
    ]
    return [
      program,
      '--unshare-all',
      '--hostname',
      'chat',
      '--new-session',
      '--die-with-parent',
      '--cap-drop',
      'ALL',
      ...system,
      ...own,
      '--',
      ...command,
    ]
  }
  if (runner !== 'sandbox-exec') return undefined
  const readable = [
    '/usr',
    '/bin',
    '/sbin',
    '/System',
    '/Library/Developer',
    '/private/var/db/dyld',
    '/private/var/select',
    '/dev',
  ]
  const profile = [
    '(version 1) (deny default) (allow process-exec process-fork sysctl-read file-read-metadata) (allow signal (target same-sandbox))',
    `(allow file-read* (literal "/") ${readable.map((path) => `(subpath ${quoted(path)})`).join(' ')})`,
    // /System/Volumes/Data is the whole data volume again, under another name.
    `(deny file-read* (subpath "/System/Volumes/Data") ${walls.map(({ path }) => `(subpath ${quoted(path)})`).join(' ')})`,
    `(allow file-read* file-write* (literal "/dev/null") (subpath ${quoted(folder)}))`,
    ...(readOnly ? [`(deny file-write* (subpath ${quoted(folder)}))`] : []),
  ]
  return [program, '-p', profile.join(' '), '--', ...command]
}
