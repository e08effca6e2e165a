import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { resolve } from 'node:path'
import { type Localized, Problem } from '../../core/i18n.ts'
import { isProgram, pathFolders } from '../../core/programs.ts'
import { say } from '../output.ts'
import { strings } from './strings.ts'

const windows = process.platform === 'win32'

export type Argv = readonly [command: string, ...args: string[]]

export function onPath(name: string): string[] {
  const names = windows ? [`${name}.exe`, `${name}.cmd`] : [name]
  return pathFolders()
    .flatMap((folder) => names.map((file) => resolve(folder, file)))
    .filter(isProgram)
}

function launch([command, ...args]: Argv, options: SpawnOptions): ChildProcess {
  // npx passes its own flags down, where they would apply to every npm and pnpm that we run.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(dry_run|json|global|omit|package|call)$/i.test(name),
  )
  const all = { ...options, env: { ...Object.fromEntries(inherited), ...options.env } }
  if (!windows || command.endsWith('.exe')) return spawn(command, args, all)
  const program = onPath(command)[0] ?? command
  return spawn([program, ...args].map((word) => `"${word}"`).join(' '), { ...all, shell: true })
}

export interface Outcome {
  readonly ok: boolean
  readonly stdout: string
  /** Both streams. */
  readonly output: string
}

export function attempt(argv: Argv, options: SpawnOptions = {}): Promise<Outcome> {
  return new Promise((done) => {
    const child = launch(argv, { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
    let [stdout, output] = ['', '']
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      stdout += text
      output += text
    })
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      output += text
    })
    child.on('error', ({ message }) => done({ ok: false, stdout, output: message }))
    child.on('close', (code) => done({ ok: code === 0, stdout, output }))
  })
}

/** Resolves with the standard output. */
export async function run(argv: Argv, options?: SpawnOptions): Promise<string> {
  const { ok, stdout, output } = await attempt(argv, options)
  if (!ok) throw new Problem(strings.failed(argv.join(' '), output.trim().slice(-2000)))
  return stdout
}

/** Gives a program the terminal and our signals, and ends with its exit code. */
export function handOver(argv: Argv, env: NodeJS.ProcessEnv = {}): void {
  const child = launch(argv, { env, stdio: 'inherit' })
  process.on('SIGTERM', () => child.kill('SIGTERM'))
  // A terminal sends Ctrl-C to both of us.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'))
  child.on('error', ({ message }) => {
    console.error(say(strings.failed(argv.join(' '), message)))
    process.exit(1)
  })
  child.on('exit', (code) => process.exit(code ?? 1))
}

/** Shows that slow work is going on: with the seconds so far on a terminal, and as one line elsewhere. */
export async function step<T>(label: Localized, work: () => Promise<T>): Promise<T> {
  const { stderr } = process
  const started = Date.now()
  const draw = (): boolean => stderr.write(`\r${say(label)} ${Math.round((Date.now() - started) / 1000)}s`)
  const ticker = stderr.isTTY ? setInterval(draw, 1000) : undefined
  stderr.write(`${say(label)}${ticker ? '' : '\n'}`)
  try {
    return await work()
  } finally {
    clearInterval(ticker)
    if (ticker) stderr.write('\n')
  }
}
