// A newcomer's steps, in order, in an empty home folder. The service managers are stand-ins.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { jobInUnit, newcomer } from '../../test/support/newcomer.ts'
import { timed } from '../stage.ts'
import { failed, figure, printHead, printRow } from './scene.ts'

export async function installing(packed) {
  printHead('Installing', 'ms')
  await using world = await newcomer(packed)
  const unit = world.inHome('.config', 'systemd', 'user', 'dsh-parley.service')
  const manifest = world.inHome('.dsh-parley', 'profiles', 'web', 'package.json')
  const isInstalled = () => existsSync(world.launcher) && readFileSync(manifest, 'utf8').includes('dsh-parley')
  const pid = async () => JSON.parse((await world.parley('status', '--json')).output).pid
  const time = async (what, work, wanted, didItsJob) => {
    const measure = async () => {
      let result
      const ms = await timed(async () => {
        result = await work()
      })
      assert.deepEqual([result.code, wanted.test(result.output)], [0, true], result.output)
      assert(await didItsJob())
      return ms
    }
    printRow(what, await measure().then(figure, failed))
  }
  const verb = (line, ...checks) => time(`\`${line}\``, () => world.parley(...line.split(' ')), ...checks)
  const npx = () => world.run('npx', '--yes', `file:${packed.tarball}`, 'install')

  await time(
    '`npx TARBALL install`, with pnpm and the pinned dsh to fetch',
    npx,
    /Fetching dsh.*Installed/s,
    isInstalled,
  )
  await verb('install', /Installed/, isInstalled)
  await verb('update', /Installed/, isInstalled)

  let job
  const addService = async () => {
    const command = world.start(world.launcher, 'service', 'install', '--manager', 'systemd')
    await command.printed(/The service is installed/)
    job = world.runJob(jobInUnit(unit))
    return { code: await command.exited, output: command.output }
  }
  const restart = async () => {
    const result = world.parley('service', 'restart')
    await job.exited
    job = world.runJob(jobInUnit(unit))
    return result
  }
  const runsJob = async () => (await pid()) === job.child.pid
  await time('`service install`, until the bot is up', addService, /installed/, runsJob)
  await time('`service restart`, until the bot is up', restart, /has restarted/, runsJob)
  await verb('service logs', /journalctl --user-unit=dsh-parley/, runsJob)
  await verb('service uninstall', /removed/, async () => (await job.exited) === 0 && !existsSync(unit))
  await verb(
    'uninstall',
    /are kept in/,
    () => !existsSync(world.launcher) && !readFileSync(manifest, 'utf8').includes('dsh-parley'),
  )
  console.log(
    "\nPackages come from this machine's npm and pnpm caches where they can. A first download adds its own time.",
  )
}
