// Runs other programs.
import { spawn, spawnSync } from 'node:child_process'
import { delimiter } from 'node:path'

const windows = process.platform === 'win32'
// `npm pack --dry-run` and its like pass their flags down through the environment.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(dry_run|json|global|omit)$/i.test(name)),
)
const pathKey = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH'

export function putOnPath(...folders) {
  env[pathKey] = [...folders, env[pathKey]].join(delimiter)
}

/** Output goes to standard error, because `npm pack` prints its result on standard output. */
export function attempt(command, args, cwd) {
  const shell = windows && !command.endsWith('.exe')
  const words = shell ? args.map((arg) => `"${arg}"`) : args
  return spawnSync(command, words, { cwd, env, shell, stdio: ['ignore', 2, 2] }).status === 0
}

export function must(command, args, cwd) {
  if (attempt(command, args, cwd)) return
  console.error(`Failed: ${command} ${args.join(' ')}`)
  process.exit(1)
}

/** Hands the terminal, the signals and the exit code to a program. */
export function handOver(command, args) {
  const child = spawn(command, args, { env, stdio: 'inherit' })
  process.on('SIGTERM', () => child.kill('SIGTERM'))
  // The terminal sends Ctrl-C to the child too, and dsh takes a second one as an order to skip its clean-up.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'))
  child.on('exit', (code) => process.exit(code ?? 1))
}
