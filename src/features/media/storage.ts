import { createWriteStream } from 'node:fs'
import { constants, copyFile, lstat, mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Generated, Selectable } from 'kysely'
import type { Bot } from '../../core/bot.ts'
import { DAY, HOUR } from '../../core/clock.ts'
import { bytesIn, locate } from '../../core/folders.ts'
import { Problem } from '../../core/i18n.ts'
import { lean } from '../../core/media/lean.ts'
import { freeName } from '../../core/media/names.ts'
import { SHELF_MS, shelfOf, unshelve } from '../../core/media/shelf.ts'
import { stagingOf, unstage } from '../../core/media/stage.ts'
import { type Bytes, TooLarge } from '../../core/media/transfer.ts'
import { fileOf } from '../../core/outbox/bubbles.ts'
import { isWithin, privateFolder } from '../../core/paths.ts'
import { db } from '../../core/store/store.ts'
import type { Chat, Reach, Tables } from '../../core/store/tables.ts'
import { section } from './settings.ts'
import { strings } from './strings.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    /** Files that we have put in chats' folders. */
    media_files: {
      id: Generated<number>
      chat_id: number
      /** Says which of the chat's folders it is in. */
      reach: Reach
      /** For one that was received: its message, and its place among the attachments. */
      message_id: number | null
      position: number | null
      /** Relative to the folder. */
      path: string
      media_type: string
      size: number
      modified_at: number
      /** Its description or transcript, which is paid for only once. */
      words: string | null
      created_at: number
    }
  }
}

export type Kept = Selectable<Tables['media_files']>
type About = Pick<Kept, 'reach' | 'message_id' | 'position' | 'media_type'>

const MIGRATIONS = [
  `CREATE TABLE media_files (
    id INTEGER PRIMARY KEY, chat_id INTEGER NOT NULL, reach TEXT NOT NULL, message_id INTEGER, position INTEGER,
    path TEXT NOT NULL, media_type TEXT NOT NULL, size INTEGER NOT NULL, modified_at INTEGER NOT NULL, words TEXT,
    created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX media_files_chat ON media_files (chat_id, message_id);`,
  // An id is never used twice, or a description that arrives after its file has gone would land on another's.
  `ALTER TABLE media_files RENAME TO old_media_files;
  CREATE TABLE media_files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, chat_id INTEGER NOT NULL, reach TEXT NOT NULL, message_id INTEGER,
    position INTEGER, path TEXT NOT NULL, media_type TEXT NOT NULL, size INTEGER NOT NULL, modified_at INTEGER NOT NULL,
    words TEXT, created_at INTEGER NOT NULL
  ) STRICT;
  INSERT INTO media_files SELECT * FROM old_media_files;
  DROP TABLE old_media_files;
  CREATE INDEX media_files_chat ON media_files (chat_id, message_id);`,
]

/** A file that did not arrive is kept this long for `/retry`. */
const STAGED_MS = 7 * DAY
const files = db.selectFrom('media_files').selectAll().orderBy('id')

/** Writes a stream to `path`, and stops as soon as it is over `limit`. `seen` hears of each piece's size. */
export async function save(
  bytes: Bytes | Uint8Array[],
  path: string,
  limit: number,
  seen?: (size: number) => void,
): Promise<number> {
  let size = 0
  async function* counted(): Bytes {
    for await (const chunk of lean(bytes)) {
      size += chunk.length
      seen?.(chunk.length)
      if (size > limit) throw new TooLarge(limit)
      yield chunk
    }
  }
  await pipeline(counted, createWriteStream(path, { mode: 0o600 }))
  return size
}

/** The media on disk. */
export class Storage {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    bot.store.migrate('media', MIGRATIONS)
  }

  get #scratch(): string {
    return join(this.#bot.paths.media, 'scratch')
  }

  /** Runs `work` in a folder that no agent can reach, and that goes when it ends. */
  async withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(privateFolder(this.#scratch), 'work-'))
    return work(folder).finally(() => rm(folder, { recursive: true, force: true }))
  }

  of(chatId: number, messageId?: number): Kept[] {
    const mine = files.where('chat_id', '=', chatId)
    return this.#bot.store.all(messageId === undefined ? mine : mine.where('message_id', '=', messageId))
  }

  /** Copies a file into the chat's folder, beside any that has its name already. */
  async keep(chat: Chat, from: string, name: string, about: About): Promise<Kept> {
    const { folders, store, clock, config, tasks } = this.#bot
    const { size } = await stat(from)
    const kept = await folders.enter(chat, about.reach, async (folder) => {
      if (about.reach !== 'host') await this.#makeRoom(chat, folder, size)
      const area = about.message_id === null ? 'generated' : 'received'
      const place = await locate(folder, area)
      await mkdir(place, { recursive: true, mode: 0o700 })
      const free = await freeName(place, name)
      await copyFile(from, join(place, free), constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE)
      const modified_at = Math.floor((await stat(join(place, free))).mtimeMs)
      const row = { ...about, chat_id: chat.id, path: `${area}/${free}`, size, modified_at, created_at: clock.now() }
      return store.one(db.insertInto('media_files').values(row).returningAll())
    })
    if (this.keptBytes > config.section(section).totalBytes) tasks.run('sweeping media', () => this.sweep())
    return kept
  }

  /** A member has no way to delete a file, so the oldest of ours give way to a new one. */
  async #makeRoom(chat: Chat, folder: string, size: number): Promise<void> {
    const { config, clock } = this.#bot
    let over = (await bytesIn(folder)) + size - config.settings.limits.folderBytes
    const old = this.of(chat.id).filter(({ reach, created_at }) => reach !== 'host' && created_at < clock.now() - HOUR)
    const couldFit = old.reduce((sum, kept) => sum + kept.size, 0) >= over && !config.isInDoubt('limits', 'folderBytes')
    for (const kept of couldFit ? old : []) if (over > 0 && (await this.#unlink(folder, kept))) over -= kept.size
    if (over > 0) throw new Problem(strings.folderFull)
  }

  /** Runs `work` on the file, while no confined agent can swap it. */
  use<T>(kept: Kept, work: (path: string) => Promise<T>): Promise<T> {
    const { folders, chats } = this.#bot
    return folders.enter(chats.get(kept.chat_id), kept.reach, async (folder) => work(await locate(folder, kept.path)))
  }

  remember({ id }: Kept, words: string): void {
    this.#bot.store.run(db.updateTable('media_files').set({ words }).where('id', '=', id))
  }

  /** One that has been changed since is somebody's work, and stays. */
  async #unlink(folder: string, kept: Kept): Promise<boolean> {
    this.#bot.store.run(db.deleteFrom('media_files').where('id', '=', kept.id))
    const path = await locate(folder, kept.path).catch(() => '')
    const entry = await lstat(path).catch(() => undefined)
    const isOurs = entry?.size === kept.size && Math.floor(entry.mtimeMs) === kept.modified_at
    if (isOurs) await rm(path, { force: true })
    return isOurs
  }

  async remove(all: readonly Kept[]): Promise<void> {
    const { folders, chats } = this.#bot
    for (const kept of all)
      await folders.enter(chats.get(kept.chat_id), kept.reach, (folder) => this.#unlink(folder, kept))
  }

  /** Removes the copies of what was sent to a chat, or was still to be. */
  removeSent(chat: Chat): void {
    const { store, tasks, paths } = this.#bot
    const bubbles = db.selectFrom('outbox').select('file').where('chat_id', '=', chat.id).where('file', 'is not', null)
    const sent = store.all(bubbles).flatMap((bubble) => fileOf(bubble) ?? [])
    const remove = async (): Promise<void> => {
      for (const file of sent) await unstage(file)
      await unshelve(
        paths,
        sent.map(({ path }) => path),
      )
    }
    store.afterCommit(() => tasks.run('removing sent files', remove))
  }

  get keptBytes(): number {
    const total = db.selectFrom('media_files').select((row) => row.fn.sum<number | null>('size').as('bytes'))
    return this.#bot.store.get(total)?.bytes ?? 0
  }

  /** Removes what is too old, and then the oldest until the rest is within the total. */
  async sweep(): Promise<void> {
    const { store, config, clock, paths, outbox } = this.#bot
    const inForce = (key: 'keepDays' | 'totalBytes'): number =>
      config.isInDoubt(section.key, key) ? Number.POSITIVE_INFINITY : config.section(section)[key]
    const [keepDays, totalBytes] = [inForce('keepDays'), inForce('totalBytes')]
    const items = store.all(files).map((kept) => ({
      at: kept.created_at,
      size: kept.size,
      lifeMs: keepDays * DAY,
      remove: () => this.remove([kept]),
    }))
    const waiting = outbox.unsentFiles()
    const areas = [
      [shelfOf(paths), SHELF_MS],
      [stagingOf(paths), STAGED_MS],
      [this.#scratch, DAY],
    ] as const
    for (const [root, lifeMs] of areas) {
      for (const name of await readdir(root).catch(() => [])) {
        const folder = join(root, name)
        const [entry, size] = await Promise.all([stat(folder), bytesIn(folder)]).catch(() => [undefined, 0] as const)
        const inUse = waiting.some(({ path }) => isWithin(folder, path)) || clock.now() - (entry?.mtimeMs ?? 0) < HOUR
        if (entry && !inUse)
          items.push({ at: entry.mtimeMs, size, lifeMs, remove: () => rm(folder, { recursive: true, force: true }) })
      }
    }
    let total = 0
    for (const { at, size, lifeMs, remove } of items.sort((a, b) => b.at - a.at)) {
      const isNewest = total === 0
      if (clock.now() - at <= lifeMs) total += size
      if (clock.now() - at > lifeMs || (total > totalBytes && !isNewest)) await remove()
    }
  }
}
