import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Localized } from '../../core/i18n.ts'
import { pathFolders } from '../../core/programs.ts'
import { scriptIn } from './places.ts'
import { strings } from './strings.ts'

const windows = process.platform === 'win32'
const MARK = 'Written by dsh-parley install.'
const file = join(homedir(), '.local', 'bin', windows ? 'dsh-parley.cmd' : 'dsh-parley')

function textFor(folder: string): string {
  const script = scriptIn(folder)
  return windows
    ? `@rem ${MARK}\r\n@node "${script.replaceAll('%', '%%')}" %*\r\n`
    : `#!/bin/sh\n# ${MARK}\nexec node '${script.replaceAll("'", `'\\''`)}' "$@"\n`
}

/** dsh puts a plugin's command in no folder that is on PATH. Returns what the user needs to know. */
export function addLauncher(folder: string): Localized {
  const found = lstatSync(file, { throwIfNoEntry: false })
  if (found && !(found.isFile() && readFileSync(file, 'utf8').includes(MARK)))
    return strings.launcherTaken(file, scriptIn(folder))
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, textFor(folder), { mode: 0o755 })
  return pathFolders().includes(dirname(file)) ? strings.launcher(file) : strings.launcherOffPath(file, dirname(file))
}

export function removeLauncher(folder: string): void {
  if (existsSync(file) && readFileSync(file, 'utf8') === textFor(folder)) rmSync(file)
}
