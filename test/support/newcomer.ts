import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join, relative } from 'node:path'
import { environment, root } from './dsh.ts'
import { World } from './world.ts'

const output = (command, args, cwd = root) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim()
const folders = process.env.PATH.split(delimiter)
export const programPath = (name) => folders.map((folder) => join(folder, name)).find((path) => existsSync(path))

/** A git repository of the checkout as it is now, with nothing built or installed. */
export function repository(folder) {
  const made = /^(?:lib|\.git|\.tools|(?:host.)?node_modules)$/
  cpSync(root, folder, { recursive: true, filter: (path) => !made.test(relative(root, path)) })
  const git = (...args) => output('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], folder)
  git('init', '--quiet')
  git('add', '--all')
  git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'Snapshot')
  return `git+file://${folder}`
}

/** What systemd would run for a unit file. */
export function jobInUnit(file) {
  const words = (lines) =>
    lines
      .join()
      .match(/"(?:[^"\\]|\\.)*"/g)
      .map((word) => JSON.parse(word).replaceAll('%%', '%'))
  const unit = readFileSync(file, 'utf8')
  return {
    argv: words(unit.match(/^ExecStart=.*/gm)).map((word) => word.replaceAll('$$', () => '$')),
    env: Object.fromEntries(words(unit.match(/^Environment=.*/gm)).map((pair) => pair.split('='))),
  }
}

/**
 * A world whose user has Node and npm, an empty home folder, and neither dsh nor pnpm. Only the package caches are the
 * machine's. The service managers are stand-ins that note their arguments in `calls.txt`, and stop the job
 * that `runJob` started when they are told to stop or restart it.
 */
export async function newcomer(packed) {
  const world = await new World().open(packed, { boot: false, on: ['wechat'] })
  rmSync(world.path('profiles'), { recursive: true })
  const user = world.path(`some one's 100% $HOME & co`)
  const [bin, cwd] = [world.path('bin'), world.path('empty')]
  for (const folder of [user, bin, cwd]) mkdirSync(folder)
  symlinkSync(process.execPath, join(bin, 'node'))
  for (const name of ['npm', 'npx']) symlinkSync(realpathSync(programPath(name)), join(bin, name))
  if (existsSync(join(homedir(), '.npmrc'))) symlinkSync(join(homedir(), '.npmrc'), join(user, '.npmrc'))
  const write = (path, text, mode = 0o600) => {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text, { mode })
  }
  const script = (path, body) => write(path, `#!/bin/sh\n${body}\n`, 0o755)
  const pidFile = world.path('job.pid')
  const stop = `case "$*" in *restart*|*kickstart*|*disable*|*bootout*) kill $(cat '${pidFile}');; esac 2>/dev/null`
  for (const name of ['systemctl', 'journalctl', 'launchctl'])
    script(join(bin, name), `${stop}\necho ${name} "$@" | tee -a '${world.path('calls.txt')}'`)
  const lacksTools = (folder) => !['dsh', 'pnpm'].some((name) => existsSync(join(folder, name)))
  const network = Object.entries(process.env).filter(([name]) =>
    /^(SSL_|NODE_EXTRA|npm_config_registry)|_proxy$/i.test(name),
  )
  world.env = {
    ...Object.fromEntries(network),
    ...environment(world.home, world.model.url),
    NO_PROXY: '127.0.0.1,localhost',
    HOME: user,
    DSH_HOME: undefined,
    DEEPSEEK_API_KEY: undefined,
    PATH: [bin, ...folders.filter(lacksTools)].join(delimiter),
    npm_config_cache: output('npm', ['config', 'get', 'cache']),
    npm_config_prefer_offline: 'true',
    pnpm_config_store_dir: dirname(output('pnpm', ['store', 'path'])),
  }
  const start = (command, ...args) =>
    // Node runs the command, since a world only starts Node. Both die together.
    world.spawn(
      ['-e', 'process.execve("/usr/bin/env", ["env", ...process.argv.slice(1)], process.env)', '--', command, ...args],
      { cwd },
    )
  const run = async (...argv) => {
    const started = start(...argv)
    started.child.stdin.end()
    return { code: await started.exited, output: started.output }
  }
  const runJob = ({ argv, env }) => {
    const job = start(...Object.entries(env).map((pair) => pair.join('=')), ...argv)
    write(pidFile, String(job.child.pid))
    job.child.once('exit', () => rmSync(pidFile, { force: true }))
    return job
  }
  const command = join(user, '.local', 'bin', 'dsh-parley')
  return Object.assign(world, {
    bin,
    write,
    script,
    start,
    run,
    runJob,
    launcher: command,
    inHome: (...parts) => join(user, ...parts),
    parley: (...args) => run(command, ...args),
  })
}
