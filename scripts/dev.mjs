import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { watch } from 'node:fs'
import { env } from './programs.mjs'

/** Editors save in several steps. */
const SETTLE_MS = 150

/** Runs a program, and again after each change under `folder` that builds. Node cannot unload modules, so it restarts. */
export function develop(folder, build, command, args) {
  let stop = async () => {}
  let work = Promise.resolve()
  let timer
  const reload = async () => {
    if (!build()) return console.error('The build failed. Waiting for the next change.')
    await stop()
    // In a group of its own, so that Ctrl-C reaches it once, from here.
    const child = spawn(command, args, { env, stdio: ['ignore', 1, 2], detached: process.platform !== 'win32' })
    const exited = once(child, 'exit')
    stop = () => {
      child.kill('SIGTERM')
      return exited
    }
  }
  const queue = (step) => {
    work = work.then(step)
  }
  watch(folder, { recursive: true }, () => {
    clearTimeout(timer)
    timer = setTimeout(() => queue(reload), SETTLE_MS)
  })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => queue(() => stop().then(() => process.exit(0))))
  queue(reload)
}
