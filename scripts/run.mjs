// Runs one of the project's tasks after setting up whatever it needs.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { develop } from './dev.mjs'
import { attempt, env, handOver, must, putOnPath } from './programs.mjs'

const root = dirname(import.meta.dirname)
const at = (...parts) => join(root, ...parts)
const [task, ...taskArgs] = process.argv.slice(2)

// npm also prepares a packed copy, which is built already, and this checkout during our own `npm ci`.
if (task === 'prepare' && (!existsSync(at('src')) || env.DSH_PARLEY_PREPARING === root)) process.exit(0)
env.DSH_PARLEY_PREPARING = root
process.chdir(root)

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

const node = process.execPath
putOnPath(dirname(node), at('node_modules', '.bin'))

const tools = () => once('Installing the tools', 'node_modules', ['package-lock.json'], () => must('npm', ['ci']))
const build = () =>
  once('Building', 'lib', ['src', 'package.json', 'package-lock.json', 'tsdown.config.ts'], () => must('tsdown', []))
const host = () =>
  once('Installing the pinned dsh', 'host/node_modules', ['host/pnpm-lock.yaml'], () =>
    must('pnpm', ['install', '--frozen-lockfile'], at('host')),
  )

function become(script, args) {
  build()
  host()
  handOver(node, [script, ...args])
}

const tasks = {
  build,
  prepare: build,
  check() {
    must('biome', ['ci', '--error-on-warnings', '--colors=off'])
    must('tsc', ['--build', 'src/panel'])
    must('depcruise', ['src'])
    must('knip', [])
  },
  test: (args) => become(at('node_modules', 'vitest', 'vitest.mjs'), ['run', ...args]),
  bench: (args) => become(at('bench', 'main.ts'), args),
  parley: (args) => become(at('lib', 'cli.js'), args),
  dev(args) {
    host()
    develop(at('src'), () => attempt(node, [at('scripts', 'run.mjs'), 'build']), node, [
      at('lib', 'cli.js'),
      'start',
      '--no-open',
      ...args,
    ])
  },
}

if (task === 'parley' || task === 'dev') env.DSH_PARLEY_COMMAND = 'npm run parley --'
// `npm install` prepares as its last step, and `npm ci` would pull its folder from under it.
if (task !== 'prepare' || env.npm_command === 'pack' || !existsSync(at('node_modules', 'tsdown'))) tools()
tasks[task](taskArgs)
