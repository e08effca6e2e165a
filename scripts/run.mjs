// Runs one of the project's tasks after setting up whatever it needs. This file alone must work on Node 20.
import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = dirname(dirname(fileURLToPath(import.meta.url)))
const windows = process.platform === 'win32'
const at = (...parts) => join(root, ...parts)
// `npm pack --dry-run` and its like pass their flags down through the environment.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(dry_run|json|global|omit)$/i.test(name)),
)
const pathKey = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH'

/** Output goes to standard error, because `npm pack` prints its result on standard output. */
function attempt(command, args, cwd = root) {
  const shell = windows && !command.endsWith('.exe')
  const words = shell ? args.map((arg) => `"${arg}"`) : args
  return spawnSync(command, words, { cwd, env, shell, stdio: ['ignore', 2, 2] }).status === 0
}

function must(command, args, cwd) {
  if (attempt(command, args, cwd)) return
  console.error(`Failed: ${command} ${args.join(' ')}`)
  process.exit(1)
}

function findNode() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return process.execPath
  const conda = at('.tools', 'conda')
  const candidates = [
    windows ? join(conda, 'node.exe') : join(conda, 'bin', 'node'),
    at('.tools', 'npm', 'node_modules', 'node', 'bin', windows ? 'node.exe' : 'node'),
  ]
  const working = () => candidates.find((path) => spawnSync(path, ['--version']).status === 0)
  if (working()) return working()
  console.error(`Node ${process.versions.node} is too old for dsh. Fetching Node 24 into .tools/`)
  const create = ['create', '--yes', '--quiet', '--prefix', conda, '--override-channels', '-c', 'conda-forge']
  if (!['micromamba', 'mamba', 'conda'].some((tool) => attempt(tool, [...create, 'nodejs=24']))) {
    must('npm', ['install', '--prefix', at('.tools', 'npm'), '--no-save', '--ignore-scripts=false', 'node@24'])
  }
  return working()
}

/** Does `work` unless the stamp in `folder` shows that it was done for these inputs. */
function once(label, folder, inputs, work) {
  const files = inputs
    .flatMap((path) =>
      statSync(at(path)).isFile() ? [at(path)] : readdirSync(at(path), { recursive: true }).map((f) => at(path, f)),
    )
    .filter((file) => statSync(file).isFile())
  const hash = createHash('sha256')
  for (const file of files.sort()) hash.update(file.slice(root.length)).update(readFileSync(file))
  const digest = hash.digest('hex')
  const stamp = at(folder, '.stamp')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return
  console.error(label)
  work()
  writeFileSync(stamp, digest)
}

const node = findNode()
env[pathKey] = [dirname(node), at('node_modules', '.bin'), env[pathKey]].join(delimiter)

const tools = () => once('Installing the tools', 'node_modules', ['package-lock.json'], () => must('npm', ['ci']))
const build = () =>
  once('Building', 'lib', ['src', 'package.json', 'package-lock.json', 'tsdown.config.ts'], () => must('tsdown', []))
const host = () =>
  once('Installing the pinned dsh', 'host/node_modules', ['host/pnpm-lock.yaml'], () =>
    must('pnpm', ['install', '--frozen-lockfile'], at('host')),
  )

/** Hands the terminal, the signals and the exit code to a script. */
function become(script, args) {
  build()
  host()
  const child = spawn(node, [script, ...args], { env, stdio: 'inherit' })
  process.on('SIGTERM', () => child.kill('SIGTERM'))
  // The terminal sends Ctrl-C to the child too, and dsh takes a second one as an order to skip its clean-up.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'))
  child.on('exit', (code) => process.exit(code ?? 1))
}

const tasks = {
  build,
  check() {
    must('biome', ['ci', '--error-on-warnings', '--colors=off'])
    must('tsc', [])
    must('depcruise', ['src'])
    must('knip', [])
  },
  test: (args) => become(at('node_modules', 'vitest', 'vitest.mjs'), ['run', ...args]),
  bench: (args) => become(at('bench', 'main.ts'), args),
  parley(args) {
    env.DSH_PARLEY_COMMAND = 'npm run parley --'
    become(at('lib', 'cli.js'), args)
  },
}

tools()
tasks[process.argv[2]](process.argv.slice(3))
