import { lstat, mkdir, readdir, realpath, stat, writeFile } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import type { Bot } from './bot.ts'
import { errorCode, Problem } from './i18n.ts'
import { freeName, safeName } from './media/names.ts'
import { expand, isWithin } from './paths.ts'
import { Queues } from './queues.ts'
import type { Chat, Reach } from './store/tables.ts'

/** Its message is fit for a confined agent to read. */
export class Refusal extends Error {}

/** The place that `path` names in `folder`. It is refused if `..` or a link anywhere along it leads outside. */
export async function locate(folder: string, path: string): Promise<string> {
  const root = await realpath(folder)
  const target = resolve(root, path)
  const outside = new Refusal("That is outside this chat's folder. Use a path relative to it.")
  if (!isWithin(root, target)) throw outside
  let existing = target
  while (!(await lstat(existing).catch(() => undefined))) existing = dirname(existing)
  // A link that leads nowhere has no real path, and writing through it would create its target.
  const real = await realpath(existing).catch(() => undefined)
  if (real === undefined || !isWithin(root, real)) throw outside
  const entry = await stat(real)
  // Opening a pipe would wait for ever.
  if (!entry.isFile() && !entry.isDirectory()) throw new Refusal('That is not an ordinary file.')
  return join(real, relative(existing, target))
}

/** Links are not followed. Each entry counts as at least one disk block, so that empty files cannot be made without end. */
export async function bytesIn(folder: string): Promise<number> {
  let total = 0
  for (const name of await readdir(folder)) {
    const entry = await lstat(join(folder, name))
    total += Math.max(entry.size, 4096) + (entry.isDirectory() ? await bytesIn(join(folder, name)) : 0)
  }
  return total
}

/** The way for a confined agent's tools into their chat's folder. */
export class Folders {
  readonly #bot: Bot
  readonly #queues = new Queues<number>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /**
   * One tool at a time per folder: a shell running beside a file tool could swap a checked path for a link.
   * `what` names the thing being used, for the error.
   */
  use<T>(session: string, what: string, work: (folder: string) => Promise<T>): Promise<T> {
    const { chats } = this.#bot
    const chat = chats.ofSession(session)
    if (!chat) return Promise.reject(new Refusal('This conversation has no folder.'))
    return this.enter(chat, 'chat', work).catch((error: unknown) => {
      if (error instanceof Problem) throw new Refusal(error.message)
      // The system's own message would show where the folder is on the owner's machine.
      throw error instanceof Refusal ? error : new Refusal(`Could not use ${what} (${errorCode(error) ?? 'error'}).`)
    })
  }

  /** The same turn-taking for the bot's own work in a chat's folder. Its errors are not fit for an agent. */
  enter<T>(chat: Chat, reach: Reach, work: (folder: string) => Promise<T>): Promise<T> {
    return this.#queues.run(chat.id, () => work(this.#bot.chats.folderOf(chat, reach)))
  }

  /** Runs `work` on the file that an agent names, at any reach, if that agent may read it. */
  async read<T>(session: string, path: string, work: (file: string) => Promise<T>): Promise<T> {
    const { chats, harness } = this.#bot
    const own = chats.byDshId(session)
    if (own?.reach !== 'host') return this.use(session, path, async (folder) => work(await locate(folder, path)))
    const file = await realpath(expand(path, own.cwd))
    if (!harness.mayRead(session, file)) throw new Refusal(`${path} is out of reach.`)
    return work(file)
  }

  /**
   * Stores a new file for an agent at any reach, beside any of the same name. `then` runs before another tool can
   * touch it. Returns the path by which that agent can name it.
   */
  keep(
    session: string,
    subfolder: string,
    name: string,
    bytes: Uint8Array,
    then?: (file: string) => Promise<unknown>,
  ): Promise<string> {
    const { chats } = this.#bot
    return this.use(session, name, async (shared) => {
      const chat = chats.byDshId(session)?.reach === 'host' && chats.ofSession(session)
      const folder = chat ? chats.folderOf(chat, 'host') : shared
      if (!chat) await this.ensureRoom(folder, bytes.length)
      const place = await locate(folder, subfolder)
      await mkdir(place, { recursive: true, mode: 0o700 })
      const free = await freeName(place, safeName(name))
      await writeFile(join(place, free), bytes, { flag: 'wx', mode: 0o600 })
      await then?.(join(place, free))
      return chat ? join(place, free) : `${subfolder}/${free}`
    })
  }

  async ensureRoom(folder: string, bytes: number): Promise<void> {
    if ((await bytesIn(folder)) + bytes > this.#bot.config.settings.limits.folderBytes)
      throw new Refusal("This chat's folder is full.")
  }
}
