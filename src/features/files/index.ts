import { mkdir, stat, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { bytesIn, locate, Refusal } from '../../core/folders.ts'
import { within } from '../../core/tasks.ts'
import { Reader } from './reader.ts'

const SHELL_MS = 2 * MINUTE

/** What a confined agent has of the machine: its chat's folder, and at `sandbox` reach a shell sealed inside it. */
export const files: Feature = {
  start({ harness, folders, config, clock }) {
    const reader = new Reader(clock)
    harness.addTool({
      name: 'parley_read',
      description: 'Read a text, PDF, Word, Excel or PowerPoint file, or list a directory.',
      parameters: z.object({ path: z.string().default('.'), offset: z.number().min(0).default(0) }),
      reaches: ['chat', 'sandbox', 'host'],
      repeatable: true,
      run: ({ path, offset }, { session, signal }) =>
        folders.read(session, path, (file) => reader.read(file, Math.floor(offset), signal)),
    })

    harness.addTool({
      name: 'parley_write',
      description: "Write a text file in this chat's folder, or append to one.",
      parameters: z.object({ path: z.string(), content: z.string(), append: z.boolean().default(false) }),
      reaches: ['chat', 'sandbox'],
      repeatable: false,
      run: ({ path, content, append }, { session }) =>
        folders.use(session, path, async (folder) => {
          const target = await locate(folder, path)
          const replaced = append ? 0 : ((await stat(target).catch(() => undefined))?.size ?? 0)
          await folders.ensureRoom(folder, Buffer.byteLength(content) - replaced)
          await mkdir(dirname(target), { recursive: true, mode: 0o700 })
          await writeFile(target, content, { flag: append ? 'a' : 'w', mode: 0o600 })
          return `Saved ${path}.`
        }),
    })

    harness.addTool({
      name: 'parley_shell',
      description:
        "Run a bash command in this chat's folder. It has no network and sees no other files, and it ends after two minutes.",
      parameters: z.object({ command: z.string() }),
      reaches: ['sandbox'],
      repeatable: false,
      run: ({ command }, { session, signal }) =>
        folders.use(session, 'the shell', async (folder) => {
          const shell = await harness.sealedShell()
          if (!shell) throw new Refusal('This machine cannot seal a shell off, so there is none.')
          // With a full folder it still runs, so that it can delete.
          const maxFileBytes = Math.max(0, config.settings.limits.folderBytes - (await bytesIn(folder)))
          let running: ReturnType<typeof shell.run> | undefined
          await within(clock, SHELL_MS, signal, (own) => {
            running = shell.run(command, { folder, maxFileBytes, signal: own })
            return running
          }).catch(() => {})
          const { code = null, output = '' } = (await running) ?? {}
          return (
            (output || '[No output.]') + (code === 0 ? '' : code === null ? '\n[Stopped.]' : `\n[Exit code ${code}.]`)
          )
        }),
    })
  },
}
