import { existsSync, realpathSync } from 'node:fs'
import { Problem } from '../core/i18n.ts'
import { freePort } from '../core/network/port.ts'
import { bootArguments, bootHere, DESKTOP, WEB } from '../dsh/launch.ts'
import { packageIn } from '../dsh/profiles.ts'
import { claim, claimPort } from './alone.ts'
import { clientFor, started } from './client.ts'
import { choiceIn, homeToStart, isCheckout, ownFolder } from './install/places.ts'
import { handOver } from './install/programs.ts'
import { strings as installing } from './install/strings.ts'
import { installedProfile, PINNED, packagesOf, refuseNewerHome, type Target, targetOf } from './install/target.ts'
import { pinnedDsh } from './install/tools.ts'
import { keyWhenRunning, sentenceForKey } from './key.ts'
import { say } from './output.ts'
import { nextSteps } from './status.ts'
import { strings } from './strings.ts'

const USUAL_PORT = 3080

function portFor(wanted: number | undefined): Promise<number> {
  if (!wanted) return claimPort(USUAL_PORT) ? freePort(USUAL_PORT).catch(() => freePort()) : freePort()
  return freePort(wanted).catch(() => Promise.reject(new Problem(strings.portTaken(wanted))))
}

async function targetIn(home: string): Promise<Target> {
  if (isCheckout && !choiceIn(home)) return { home, profile: WEB, dsh: PINNED }
  const profile = installedProfile(home)
  if (!profile) throw new Problem(installing.notInstalled(home))
  if (profile === DESKTOP) throw new Problem(strings.startYourDsh(home))
  return targetOf(home, profile)
}

/** In the pinned dsh, a checkout runs itself rather than a packed copy. */
async function linkCheckout(target: Target): Promise<void> {
  const installed = packageIn(target.home, target.profile)
  if (existsSync(installed) && realpathSync(installed) === realpathSync(ownFolder)) return
  await (await packagesOf(target))('add', `link:${ownFolder}`)
}

/** A second dsh would stand by unseen, and bring the bot back when the user ends the first. */
async function refuseSecond(home: string): Promise<void> {
  let isFirst = false
  const other = await started(home, () => {
    isFirst = claim(home, 'start')
    return !isFirst
  })
  if (other) throw new Problem(strings.alreadyRunning(other.pid, home))
  if (!isFirst) throw new Problem(strings.startingElsewhere(home))
}

export async function start(options: { port?: number; open: boolean }): Promise<void> {
  const home = homeToStart()
  await refuseSecond(home)
  const target = await targetIn(home)
  const ui = target.profile === WEB ? { port: await portFor(options.port), open: options.open } : undefined
  const args = bootArguments(target.profile, ui)
  if (target.dsh === PINNED) {
    refuseNewerHome(home)
    if (isCheckout) await linkCheckout(target)
    await bootHere(await pinnedDsh(), home, args)
  } else handOver([target.dsh, ...args], { DSH_HOME: home })

  // From here on a failure is dsh's to report.
  const status = await started(home).catch(() => undefined)
  if (!status) return
  const lines = [
    strings.running(status.version, status.pid, home),
    sentenceForKey(await keyWhenRunning(clientFor(home))),
    ...nextSteps(status),
    strings.seeStatus,
  ]
  console.log(`\n${lines.map(say).join('\n')}\n`)
}
