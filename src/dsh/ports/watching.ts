import { homedir } from 'node:os'
import type { WatchingPort } from '../../core/ports/watching.ts'
import { rulesFor } from '../walls/map.ts'
import { withWalls } from '../walls/runners.ts'
import { capture, sealedShell } from '../walls/shell.ts'
import type { PortNeeds } from './needs.ts'

const NO_SANDBOX = 'This machine has no sandbox that can run a command read-only, so commands cannot be watched.'

export function watchingPort({ ctx, walls }: PortNeeds): WatchingPort {
  /** Whatever the permission preset: nobody is there to see what it does. */
  async function walled(command: string, cwd: string, folder: string): Promise<string[] | undefined> {
    const shell = ['bash', '-c', 'exec bash -c "$0" 2>&1', command]
    const confined = await ctx.get('sandbox')?.confine?.(shell, { mode: 'read-only', workspaceRoot: cwd })
    const common = walls.rules()
    const paths = (hidden: boolean): string[] =>
      common.flatMap(({ path, access }) => ((access === 'hidden') === hidden ? path : []))
    return confined && withWalls(confined.argv, rulesFor(paths(true), [...paths(false), cwd, folder], []), [])
  }

  return {
    async run(command, { reach, folder, cwd, signal }) {
      if (reach === 'sandbox') {
        const shell = await sealedShell(ctx, walls)
        if (!shell) throw new Error(NO_SANDBOX)
        // The limit is for its private /tmp.
        return shell.run(command, { folder, maxFileBytes: 10 * 1024 * 1024, signal, readOnly: true })
      }
      const [program, ...args] = (await walled(command, cwd, folder).catch(() => undefined)) ?? []
      if (!program) throw new Error(NO_SANDBOX)
      return capture(program, args, { cwd, home: homedir(), signal })
    },
  }
}
