import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Problem } from '../../core/i18n.ts'
import { pathsOf, privateFolder } from '../../core/paths.ts'
import { pathFolders } from '../../core/programs.ts'
import { DEEPSEEK_KEY, keyInFiles } from '../../dsh/keys.ts'
import { DESKTOP } from '../../dsh/launch.ts'
import { packageIn } from '../../dsh/profiles.ts'
import { started, statusIn } from '../client.ts'
import { homeToStart, scriptIn } from '../install/places.ts'
import { attempt, handOver, run, step } from '../install/programs.ts'
import { strings as installing } from '../install/strings.ts'
import { installedProfile } from '../install/target.ts'
import { say } from '../output.ts'
import { type Job, type Manager, managers } from './managers.ts'
import { strings } from './strings.ts'

interface Options {
  readonly manager?: keyof typeof managers
}

const logOf = (home: string): string => join(pathsOf(home).logs, 'service.txt')

function managerFor({ manager }: Options): Manager {
  if (manager) return managers[manager]
  const inUse = Object.values(managers).find(({ file }) => existsSync(file))
  if (!inUse && process.platform === 'win32') throw new Problem(strings.unsupported)
  return inUse ?? (process.platform === 'darwin' ? managers.launchd : managers.systemd)
}

function installedManager(options: Options): Manager {
  const manager = managerFor(options)
  if (!existsSync(manager.file)) throw new Problem(strings.none)
  return manager
}

export function serviceOf(home: string): Manager | undefined {
  return Object.values(managers).find(
    ({ file, mention }) => existsSync(file) && readFileSync(file, 'utf8').includes(mention(home)),
  )
}

/** It runs the profile's copy, which `update` replaces and npx never clears. No secret goes into the file. */
function jobFor(home: string): Job {
  const profile = installedProfile(home)
  if (!profile) throw new Problem(installing.notInstalled(home))
  if (profile === DESKTOP) throw new Problem(strings.desktop)
  const folders = [dirname(process.execPath), ...pathFolders().filter((folder) => !folder.includes('node_modules'))]
  return {
    argv: ['/usr/bin/env', 'node', scriptIn(packageIn(home, profile)), 'start', '--no-open'],
    env: {
      DSH_HOME: home,
      PATH: [...new Set(folders)].join(delimiter),
      ...(process.env.LANG && { LANG: process.env.LANG }),
    },
    log: logOf(home),
  }
}

/** A bot that hangs is one reason to restart the service, so that is no failure here. */
const pidIn = async (home: string): Promise<number | undefined> => (await statusIn(home).catch(() => undefined))?.pid

async function awaitBot(home: string): Promise<void> {
  if (!(await step(strings.waiting, () => started(home)))) throw new Problem(strings.silent)
}

/** Whether the bot in process `pid` is still there after a while. launchd returns before a job that it stops has gone. */
async function stays(home: string, pid: number | undefined): Promise<boolean> {
  for (let tries = 0; pid && (await pidIn(home)) === pid; tries++) {
    if (tries === 50) return true
    await setTimeout(100)
  }
  return false
}

export async function addService(options: Options & { print?: boolean }): Promise<void> {
  const manager = managerFor(options)
  const home = homeToStart()
  const text = manager.render(jobFor(home))
  if (options.print) return void process.stdout.write(text)
  const existed = existsSync(manager.file)
  // launchd refuses to load the job again until its process has gone.
  if (existed && (await attempt(manager.unload)).ok) await stays(home, await pidIn(home))
  const other = await pidIn(home)
  privateFolder(pathsOf(home).logs)
  mkdirSync(dirname(manager.file), { recursive: true })
  writeFileSync(manager.file, text, { mode: 0o644 })
  try {
    for (const argv of manager.load) await run(argv)
  } catch (error) {
    if (!existed) rmSync(manager.file)
    throw error
  }
  console.log(say(strings.added(manager.file)))
  if (process.env[DEEPSEEK_KEY] && !(await keyInFiles(home))) console.log(say(strings.keyInShell))
  if (manager === managers.systemd) console.log(say(strings.linger))
  if (other) console.log(say(strings.takesOver(other)))
  else await awaitBot(home)
}

export async function removeService(options: Options): Promise<void> {
  const manager = managerFor(options)
  if (!existsSync(manager.file)) return console.log(say(strings.none))
  await attempt(manager.unload)
  rmSync(manager.file)
  for (const argv of manager.forget) await attempt(argv)
  console.log(say(strings.removed))
}

export async function restartService(options: Options): Promise<void> {
  const { restart } = installedManager(options)
  const home = homeToStart()
  const before = await pidIn(home)
  await run(restart)
  if (before && (await stays(home, before))) throw new Problem(strings.takesOver(before))
  await awaitBot(home)
  console.log(say(strings.restarted))
}

export function showLogs(options: Options & { follow?: boolean }): void {
  handOver(installedManager(options).logs(logOf(homeToStart()), options.follow ?? false))
}
