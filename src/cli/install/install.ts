import { existsSync, realpathSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { confirm, multiselect } from '@clack/prompts'
import { explain, type Localized, Problem } from '../../core/i18n.ts'
import { pathsOf } from '../../core/paths.ts'
import { DEEPSEEK_KEY, keyInFiles, storeKey } from '../../dsh/keys.ts'
import { DESKTOP } from '../../dsh/launch.ts'
import { copiesIn, manifestAt, PLUGIN, packageIn, profileFolder, profilesOf, usualHome } from '../../dsh/profiles.ts'
import { statusIn } from '../client.ts'
import { likelyHome } from '../home.ts'
import { keyWhenStopped, sentenceForKey } from '../key.ts'
import { say } from '../output.ts'
import { removeService, serviceOf } from '../service/service.ts'
import { answer, canAsk } from '../setup/asking.ts'
import { addLauncher, removeLauncher } from './launcher.ts'
import { choiceFile, choiceIn, isCheckout, ownFolder, saveChoice, toolsFolder } from './places.ts'
import { step } from './programs.ts'
import { strings } from './strings.ts'
import { anchored, dropUnusedTarballs, sourceIn, tarballOf } from './tarball.ts'
import { chooseTarget, installedProfile, PINNED, packagesOf, type Target, targetOf } from './target.ts'
import { pinned } from './tools.ts'

interface Options {
  readonly profile?: string
  readonly spec?: string
  readonly dsh?: string
  readonly withCompanions?: boolean
  readonly companions: boolean
  readonly yes?: boolean
}

/** Other people's plugins, for more personas, memes and the Tieba sync. */
const COMPANIONS = ['dsh-persona-dafeiyu', 'dsh-meme', 'dsh-tieba-dive']

const tell = (text: Localized): void => console.log(say(text))

/** npx and `npm install` both note in the project above us where they got this copy. */
const ownSource = (): string | undefined => (isCheckout ? ownFolder : sourceIn(dirname(dirname(ownFolder))))

async function put(target: Target, spec: string | undefined): Promise<void> {
  const { home, profile, dsh } = target
  const change = await packagesOf(target)
  const source = spec ?? ownSource() ?? choiceIn(home)?.source
  try {
    const tarball = await tarballOf(spec, home)
    await step(strings.adding(PLUGIN, profile), () => change('add', tarball))
  } finally {
    dropUnusedTarballs(home)
  }
  saveChoice(home, { profile, dsh, source })
  tell(strings.installed(manifestAt(packageIn(home, profile)).version ?? '?', profile, home))
}

async function restartAdvice({ home, profile, dsh }: Target): Promise<Localized[]> {
  if (profile === DESKTOP) return [strings.restartDesktop]
  if (serviceOf(home)) return [strings.restartService]
  const running = await statusIn(home)
  if (running) return [strings.restartProcess(running.pid)]
  return dsh === PINNED ? [] : [strings.restartOwn]
}

/** The pinned dsh has a home of its own, and so would not see the key of the user's other one. */
async function reuseKey({ home, dsh }: Target): Promise<void> {
  const isWanted = dsh === PINNED && !process.env[DEEPSEEK_KEY] && !(await keyInFiles(home))
  const found = isWanted && (await keyInFiles(usualHome()))
  if (!found) return tell(sentenceForKey(await keyWhenStopped(home)))
  await storeKey(home, found.value)
  tell(strings.keyCopied(found.file))
}

async function addCompanions(target: Target, options: Options): Promise<void> {
  const missing = COMPANIONS.filter((name) => !existsSync(packageIn(target.home, target.profile, name)))
  // They are written for dsh 0.2, so they are not suggested for the pinned one.
  const mayOffer = options.companions && !options.yes && canAsk() && target.dsh !== PINNED && missing.length > 0
  const offer = (): Promise<string[]> =>
    answer(
      multiselect({ message: say(strings.companions), options: missing.map((value) => ({ value })), required: false }),
    )
  for (const name of options.withCompanions ? missing : mayOffer ? await offer() : []) {
    const change = await packagesOf(target)
    await step(strings.adding(name, target.profile), () => change('add', name)).catch((error: unknown) => {
      console.error(`${say(explain(error))}\n${say(strings.withoutCompanion(name))}`)
      process.exitCode = 1
    })
  }
}

export async function install(options: Options): Promise<void> {
  const target = await chooseTarget(options)
  const { home, profile, dsh } = target
  if (profile === DESKTOP && !profilesOf(home).includes(DESKTOP)) throw new Problem(strings.noDesktop)
  if (dsh !== PINNED) tell(strings.foundDsh(dsh, profilesOf(home).join(', ') || '-'))
  else if (!options.dsh && !choiceIn(home)) {
    tell(strings.noDsh(pinned, toolsFolder))
    if (!options.yes && canAsk() && !(await answer(confirm({ message: say(strings.usePinned) }))))
      throw new Problem(strings.nothingInstalled)
  }
  if (profile === DESKTOP) tell(strings.quitDesktop)
  await put(target, options.spec && anchored(options.spec))
  await reuseKey(target)
  tell(addLauncher(packageIn(home, profile)))
  await addCompanions(target, options)
  for (const line of [...(await restartAdvice(target)), strings.next]) tell(line)
}

export async function update({ spec }: { spec?: string }): Promise<void> {
  const home = likelyHome()
  const profile = installedProfile(home)
  if (!profile) throw new Problem(strings.notInstalled(home))
  // A copy that npx has just fetched, or a checkout, is itself the update.
  const isInstalledCopy = realpathSync(packageIn(home, profile)) === realpathSync(ownFolder)
  const recorded = sourceIn(profileFolder(home, profile)) ?? choiceIn(home)?.source
  const source = spec ? anchored(spec) : isInstalledCopy ? recorded : undefined
  if (isInstalledCopy && !source) throw new Problem(strings.noSource)
  const target = await targetOf(home, profile)
  await put(target, source)
  for (const line of await restartAdvice(target)) tell(line)
}

export async function uninstall({ profile: only }: { profile?: string }): Promise<void> {
  const home = likelyHome()
  const profiles = copiesIn(home).flatMap(({ profile }) => (!only || profile === only ? profile : []))
  if (profiles.length === 0) return tell(strings.notInstalled(only ? profileFolder(home, only) : home))
  const chosen = installedProfile(home)
  for (const profile of profiles) {
    const change = await packagesOf(await targetOf(home, profile))
    if (profile === chosen && serviceOf(home)) await removeService({})
    await step(strings.removing(profile), () => change('remove', PLUGIN))
    removeLauncher(packageIn(home, profile))
  }
  const [left] = copiesIn(home)
  if (!left) rmSync(choiceFile(home), { force: true })
  dropUnusedTarballs(home)
  tell(strings.uninstalled(pathsOf(home).data))
  if (!left && existsSync(toolsFolder)) tell(strings.toolsKept(toolsFolder))
  const running = await statusIn(home)
  if (running) tell(strings.restartProcess(running.pid))
}
