// Finds a Node that dsh runs on, and runs programs with it.
import { spawn, spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'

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

/** This Node if it will do, and otherwise one that is kept in `folder`. */
export function findNode(folder) {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return process.execPath
  const conda = join(folder, 'conda')
  const candidates = [
    windows ? join(conda, 'node.exe') : join(conda, 'bin', 'node'),
    join(folder, 'npm', 'node_modules', 'node', 'bin', windows ? 'node.exe' : 'node'),
  ]
  const working = () => candidates.find((path) => spawnSync(path, ['--version']).status === 0)
  const kept = working()
  if (kept) return kept
  console.error(`Node ${process.versions.node} is too old for dsh. Fetching Node 24 into ${folder}`)
  const create = ['create', '--yes', '--quiet', '--prefix', conda, '--override-channels', '-c', 'conda-forge']
  if (!['micromamba', 'mamba', 'conda'].some((tool) => attempt(tool, [...create, 'nodejs=24']))) {
    must('npm', ['install', '--prefix', join(folder, 'npm'), '--no-save', '--ignore-scripts=false', 'node@24'])
  }
  const fetched = working()
  if (fetched) return fetched
  console.error('That Node does not run here. Install Node 24 from https://nodejs.org and try again.')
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
