import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Account } from './accounts.ts'
import type { Bot } from './bot.ts'
import type { ChatRef } from './channel.ts'
import { DAY } from './clock.ts'
import type { Language } from './i18n.ts'
import { expand, privateFolder } from './paths.ts'
import { db, prepared } from './store/store.ts'
import type { Chat, Contact, Reach, Session } from './store/tables.ts'

const KNOWN_FOR_MS = 30 * DAY
/** Each costs a call to the platform, whose rate is limited. */
const MAX_KNOWN = 200

const chatById = prepared((id: number) => db.selectFrom('chats').selectAll().where('id', '=', id))
const chatByKey = prepared((key: Pick<Chat, 'account_id' | 'remote_id' | 'thread'>) =>
  db
    .selectFrom('chats')
    .selectAll()
    .where((row) => row.and(key)),
)
const newChat = prepared((chat: Omit<Chat, 'id' | 'gone'>) => db.insertInto('chats').values(chat).returningAll())
const sessionById = prepared((id: number) => db.selectFrom('sessions').selectAll().where('id', '=', id))
const sessionByDshId = prepared((dshId: string) =>
  db
    .selectFrom('sessions')
    .selectAll()
    .where('dsh_id', '=', dshId)
    .where((row) => row.or([row('bound', '=', 0), row('removed', '=', 0)]))
    .orderBy('used_at', 'desc')
    .orderBy('id'),
)
const deactivate = prepared((chatId: number, reach: Reach) =>
  db.updateTable('sessions').set({ active: 0 }).where('chat_id', '=', chatId).where('reach', '=', reach),
)

export function refOf(chat: Chat): ChatRef {
  return { kind: chat.kind, id: chat.remote_id, ...(chat.thread ? { thread: chat.thread } : {}) }
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false
}

/** Chats, their folders and their sessions. */
export class Chats {
  readonly #bot: Bot
  readonly #unopened = new Set<string>()

  constructor(bot: Bot) {
    this.#bot = bot
    bot.harness.guard({
      hidden: () => [this.root],
      folderOf: (dshId) => {
        const chat = this.ofSession(dshId)
        return chat && this.folderOf(chat, 'host')
      },
      secretVariables: () => bot.accounts.secretVariables,
    })
  }

  get(id: number): Chat {
    return this.#bot.store.one(chatById(id))
  }

  with(contact: Contact): Chat[] {
    return this.#bot.store.all(db.selectFrom('chats').selectAll().where('contact_id', '=', contact.id))
  }

  ensure(account: Account, ref: ChatRef, contact: Contact): Chat {
    const { store } = this.#bot
    const key = { account_id: account.id, remote_id: ref.id, thread: ref.thread ?? '' }
    // The folder's name reaches the model and dsh's web UI, so it holds no id of the platform's.
    const fresh = () => ({
      ...key,
      contact_id: contact.id,
      kind: ref.kind,
      folder: `${account.settings.platform}-${randomUUID().slice(-12)}`,
    })
    return store.get(chatByKey(key)) ?? store.one(newChat(fresh()))
  }

  /** Where the bot may have been spoken to while it was away, most recently used first. */
  known(account: Account): ChatRef[] {
    const { store, clock } = this.#bot
    const spoken = db
      .selectFrom('messages')
      .innerJoin('chats', 'chats.id', 'messages.chat_id')
      .where('account_id', '=', account.id)
      .where('gone', '=', 0)
    const lately = spoken
      .where('received_at', '>', clock.now() - KNOWN_FOR_MS)
      .where('state', 'not in', ['refused', 'ignored'])
    const chats = store.all(
      lately
        .selectAll('chats')
        .groupBy('chats.id')
        .orderBy((row) => row.fn.max('messages.id'), 'desc')
        .limit(MAX_KNOWN),
    )
    const groups = [
      ...chats.filter(({ kind }) => kind === 'group').map(({ remote_id }) => remote_id),
      ...account.settings.groups,
    ]
    const refs = [...chats.map(refOf), ...groups.map((id): ChatRef => ({ kind: 'group', id }))]
    return [...new Map(refs.map((ref) => [`${ref.id} ${ref.thread}`, ref])).values()]
  }

  setGone(chat: Chat, gone: boolean): void {
    if (chat.gone !== Number(gone))
      this.#bot.store.run(
        db
          .updateTable('chats')
          .set({ gone: Number(gone) })
          .where('id', '=', chat.id),
      )
  }

  languageOf(chat: Chat): Language {
    const { accounts, config } = this.#bot
    return accounts.get(chat.account_id)?.settings.language ?? config.settings.language
  }

  get root(): string {
    return expand(this.#bot.config.settings.chatsRoot, this.#bot.paths.data)
  }

  /**
   * The chat's own folder, made if need be. In a group the full agent has one apart: it takes files in its folder
   * as instructions, and members can write to theirs.
   */
  folderOf(chat: Chat, reach: Reach = 'chat'): string {
    return privateFolder(
      join(this.root, chat.kind === 'group' && reach === 'host' ? `${chat.folder}-host` : chat.folder),
    )
  }

  /** The account's `workingFolder`, whether it exists or not. */
  workingFolderOf(chat: Chat): string | undefined {
    const written = this.#bot.accounts.get(chat.account_id)?.settings.workingFolder
    return written && expand(written, this.#bot.paths.home)
  }

  /** Where an owner's agent works now, or will when it is next spoken to. */
  cwdOf(chat: Chat): string {
    return this.#bot.shelf.active(chat, 'host')?.cwd ?? this.#workplace(chat)
  }

  session(id: number): Session {
    return this.#bot.store.one(sessionById(id))
  }

  /** The chat that a dsh session belongs to. Of several, the one that last began a turn in it. */
  ofSession(dshId: string): Chat | undefined {
    const session = this.byDshId(dshId)
    return session && this.get(session.chat_id)
  }

  byDshId(dshId: string): Session | undefined {
    return this.#bot.store.get(sessionByDshId(dshId))
  }

  /** A session keeps the reach that it began with, so what one reach has seen never comes to another. */
  activeSession(chat: Chat, reach: Reach): { session: Session; isNew: boolean } {
    const active = this.#bot.shelf.active(chat, reach)
    return { session: active ?? this.newSession(chat, reach), isNew: !active }
  }

  /** It becomes the active one. dsh learns of it when it is first used. */
  newSession(chat: Chat, reach: Reach, given: { name?: string; cwd?: string } = {}): Session {
    const { shelf } = this.#bot
    return shelf.activate(shelf.add(chat, { reach, ...this.#place(chat, reach, given.cwd), name: given.name ?? null }))
  }

  /** True once, for a session begun by this process. That spares looking for it on disk. */
  takeUnopened({ dsh_id }: Session): boolean {
    return this.#unopened.delete(dsh_id)
  }

  /** Whether the agent has ever been spoken to there. */
  isEngaged(chat: Chat): boolean {
    return this.#bot.store.get(db.selectFrom('sessions').select('id').where('chat_id', '=', chat.id)) !== undefined
  }

  /** The next message at this reach begins a new session. The old one stays in dsh. */
  leaveSession(chat: Chat, reach: Reach): void {
    this.#bot.store.run(deactivate(chat.id, reach))
  }

  /** Puts a fresh dsh session in the place of one that is lost. What is left of the old one stays on disk. */
  replaceSession(chat: Chat, { id, dsh_id, reach, cwd }: Session): Session {
    // Off the list, where clearing the chat's memory still finds it.
    this.#bot.shelf.add(chat, { dsh_id, reach, cwd, removed: 1 })
    const fresh = { ...this.#place(chat, reach, isFolder(cwd) ? cwd : undefined), used: 0 }
    return this.#bot.store.one(db.updateTable('sessions').set(fresh).where('id', '=', id).returningAll())
  }

  #workplace(chat: Chat): string {
    const working = this.workingFolderOf(chat)
    return working && isFolder(working) ? working : this.folderOf(chat, 'host')
  }

  #place(chat: Chat, reach: Reach, workspace?: string): { dsh_id: string; cwd: string } {
    const { harness, paths } = this.#bot
    this.folderOf(chat)
    // dsh searches every distinct working directory, one by one, each time it opens a session. A confined agent
    // reaches its folder through our tools alone, so all of them share one empty directory and opening stays quick.
    const cwd = reach === 'host' ? (workspace ?? this.#workplace(chat)) : privateFolder(paths.confined)
    const dsh_id = harness.newSessionId(reach)
    this.#unopened.add(dsh_id)
    return { dsh_id, cwd }
  }
}
