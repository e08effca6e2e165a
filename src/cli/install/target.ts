import satisfies from 'semver/functions/satisfies.js'
import manifest from '../../../package.json' with { type: 'json' }
import { Problem } from '../../core/i18n.ts'
import { expand } from '../../core/paths.ts'
import { isProgram } from '../../core/programs.ts'
import { DESKTOP, desktopCommands, isDesktopCommand, newerTraceIn, pluginArguments, WEB } from '../../dsh/launch.ts'
import { copiesIn, profilesOf } from '../../dsh/profiles.ts'
import { likelyHome, ownHome, startHome } from '../home.ts'
import { strings as general } from '../strings.ts'
import { choiceIn, isCheckout } from './places.ts'
import { type Argv, attempt, onPath, run } from './programs.ts'
import { strings } from './strings.ts'
import { pinned, pinnedDsh, withPnpm } from './tools.ts'

export const PINNED = 'pinned'

/** A profile, and the dsh that manages it. */
export interface Target {
  readonly home: string
  readonly profile: string
  /** The path of the user's dsh command, or `pinned`. */
  readonly dsh: string
}

/** Other programs are called `dsh` too. */
async function isUsable(command: string): Promise<boolean> {
  const { ok, stdout } = await attempt([command, '--version'], { timeout: 30_000 })
  const version = /^(?:dsh )?v?(\d+\.\d+\.\d+\S*)$/m.exec(stdout)?.[1]
  return ok && satisfies(version ?? '', manifest.engines.dsh, { includePrerelease: true })
}

async function ownDsh(profile: string): Promise<string | undefined> {
  for (const command of [...onPath('dsh'), ...desktopCommands()])
    if ((profile !== DESKTOP || isDesktopCommand(command)) && (await isUsable(command))) return command
  return undefined
}

/** The dsh for a profile that holds the plugin, however it got there. */
export async function targetOf(home: string, profile: string): Promise<Target> {
  const choice = choiceIn(home)
  const isPinned = choice ? choice.dsh === PINNED : home === startHome && (isCheckout || home !== ownHome)
  if (isPinned) return { home, profile, dsh: PINNED }
  const dsh = choice?.profile === profile && isProgram(choice.dsh) ? choice.dsh : await ownDsh(profile)
  if (!dsh) throw new Problem(strings.lostDsh(home))
  return { home, profile, dsh }
}

/** The profile of a home that the bot runs in, if the plugin is there at all. */
export function installedProfile(home: string): string | undefined {
  const profiles = copiesIn(home).map(({ profile }) => profile)
  return [choiceIn(home)?.profile, WEB, ...profiles].find((profile) => profile && profiles.includes(profile))
}

/** Where to install: as asked, else as before, else in the desktop app, the dsh on PATH or the pinned one. */
export async function chooseTarget({ dsh, profile }: { dsh?: string; profile?: string }): Promise<Target> {
  const hasDesktop = profilesOf(ownHome).includes(DESKTOP)
  if (dsh && dsh !== PINNED) {
    const command = onPath(dsh)[0] ?? expand(dsh, process.cwd())
    if (!(await isUsable(command))) throw new Problem(strings.notDsh(command, manifest.engines.dsh))
    return {
      home: ownHome,
      dsh: command,
      profile: profile ?? (hasDesktop && isDesktopCommand(command) ? DESKTOP : WEB),
    }
  }
  if (!dsh) {
    const before = installedProfile(likelyHome())
    if (before && choiceIn(likelyHome()) && profile !== DESKTOP) return targetOf(likelyHome(), profile ?? before)
    const usual = installedProfile(ownHome) ?? (hasDesktop ? DESKTOP : WEB)
    for (const name of new Set(profile ? [profile] : [usual, WEB])) {
      const own = await ownDsh(name)
      if (own) return { home: ownHome, profile: name, dsh: own }
    }
  }
  if (profile === DESKTOP) throw new Problem(strings.noDesktop)
  return { home: startHome, profile: profile ?? WEB, dsh: PINNED }
}

export function refuseNewerHome(home: string): void {
  const trace = newerTraceIn(home, pinned)
  if (trace) throw new Problem(general.newerHome(home, trace))
}

/** Gives the function that adds a package to the profile or removes one, after fetching what that takes. */
export async function packagesOf({
  home,
  profile,
  dsh,
}: Target): Promise<(verb: 'add' | 'remove', spec: string) => Promise<unknown>> {
  if (dsh === PINNED) refuseNewerHome(home)
  const command: Argv = dsh === PINNED ? [process.execPath, await pinnedDsh()] : [dsh]
  // The desktop app brings its own pnpm.
  const pnpm = dsh !== PINNED && isDesktopCommand(dsh) ? {} : await withPnpm()
  return (verb, spec) =>
    run([...command, ...pluginArguments(profile, verb, spec)], { env: { ...pnpm, DSH_HOME: home } })
}
