import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { errorCode } from '../../core/i18n.ts'
import { bytesIn, locate, Refusal } from './folder.ts'

/** Below the size at which dsh moves a result to a file, which this agent could not open. */
const PAGE = 15_000

/** The files of an agent that has no shell: its chat's folder, and nothing else. */
export const files: Feature = ({ harness, chats, config }) => {
  async function inFolder(
    session: string,
    path: string,
    work: (target: string, folder: string) => Promise<string>,
  ): Promise<string> {
    const chat = chats.ofSession(session)
    if (!chat) throw new Refusal('This conversation has no folder.')
    try {
      const folder = chats.folderOf(chat)
      return await work(await locate(folder, path), folder)
    } catch (error) {
      // The system's own message would show where the folder is on the owner's machine.
      throw error instanceof Refusal ? error : new Refusal(`Could not use ${path} (${errorCode(error) ?? 'error'}).`)
    }
  }

  harness.addTool({
    name: 'parley_read',
    description: "Read a text file in this chat's folder, or list a directory there.",
    parameters: z.object({ path: z.string().default('.'), offset: z.number().min(0).default(0) }),
    reaches: ['chat'],
    repeatable: true,
    run: ({ path, offset }, { session }) =>
      inFolder(session, path, async (target) => {
        const text = (await stat(target)).isDirectory()
          ? (await readdir(target, { withFileTypes: true }))
              .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
              .join('\n')
          : await readFile(target, 'utf8')
        const more = text.length > offset + PAGE ? `\n[More follows at offset ${offset + PAGE}.]` : ''
        return (text.slice(offset, offset + PAGE).toWellFormed() || '[Empty.]') + more
      }),
  })

  harness.addTool({
    name: 'parley_write',
    description: "Write a text file in this chat's folder, or append to one.",
    parameters: z.object({ path: z.string(), content: z.string(), append: z.boolean().default(false) }),
    reaches: ['chat'],
    repeatable: false,
    run: ({ path, content, append }, { session }) =>
      inFolder(session, path, async (target, folder) => {
        const replaced = append ? 0 : ((await stat(target).catch(() => undefined))?.size ?? 0)
        const total = (await bytesIn(folder)) - replaced + Buffer.byteLength(content)
        if (total > config.settings.limits.folderBytes) throw new Refusal("This chat's folder is full.")
        await mkdir(dirname(target), { recursive: true, mode: 0o700 })
        await writeFile(target, content, { flag: append ? 'a' : 'w', mode: 0o600 })
        return `Saved ${path}.`
      }),
  })
}
