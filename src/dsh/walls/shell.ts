import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { SealedShell } from '../../core/harness.ts'
import type { Context } from '../types.ts'
import { realPathOf } from './map.ts'
import { runnerOf, SEALED_FOLDER, sealed } from './runners.ts'
import type { Walls } from './walls.ts'

const MAX_OUTPUT = 15_000

/** The runner that dsh's sandbox has found to work here, if any. */
async function sandboxProgram(ctx: Context): Promise<string | undefined> {
  try {
    return (await ctx.get('sandbox')?.confine?.(['true'], { mode: 'read-only', workspaceRoot: process.cwd() }))?.argv[0]
  } catch {
    return undefined
  }
}

/** Nothing where the system cannot seal a shell off. Landlock cannot, as it leaves this machine's ports open. */
export async function sealedShell(ctx: Context, walls: Walls): Promise<SealedShell | undefined> {
  const program = await sandboxProgram(ctx)
  if (!program || !sealed(program, '/', [], [])) return undefined
  return {
    seenAs: runnerOf([program]) === 'bwrap' ? SEALED_FOLDER : undefined,
    async run(command, { folder, maxFileBytes, signal, readOnly }) {
      const limits = `ulimit -f ${Math.ceil(maxFileBytes / 1024)} -c 0; ulimit -d 2097152 2>/dev/null; exec bash -c "$0" 2>&1`
      const [, ...args] =
        sealed(
          program,
          realPathOf(folder),
          walls.rules(),
          ['env', 'PATH=/usr/local/bin:/usr/bin:/bin', 'bash', '-c', limits, command],
          readOnly,
        ) ?? []
      return capture(program, args, { cwd: folder, home: folder, signal })
    },
  }
}

/** Runs a sandbox's runner to its end, or until `signal` aborts. */
export async function capture(
  program: string,
  args: readonly string[],
  { cwd, home, signal }: { cwd: string; home: string; signal: AbortSignal },
): ReturnType<SealedShell['run']> {
  // The runner's own environment is readable from inside, so it gets nothing but the way to find itself.
  const child = spawn(program, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8' },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  let output = ''
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    if (output.length <= MAX_OUTPUT) output += text
  })
  const kill = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL')
    } catch {
      // It has ended already.
    }
  }
  signal.addEventListener('abort', kill)
  child.on('exit', kill)
  try {
    const [code] = (await once(child, 'close')) as [number | null]
    return {
      code,
      output: output.length > MAX_OUTPUT ? `${output.slice(0, MAX_OUTPUT).toWellFormed()}\n[Cut here.]` : output,
    }
  } finally {
    signal.removeEventListener('abort', kill)
  }
}
