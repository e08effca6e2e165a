import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { isFolder } from '../../core/chats.ts'
import { type Section, word } from '../../core/config/schema.ts'
import type { DeskSession, Workspace } from '../../core/desk.ts'
import { Problem } from '../../core/i18n.ts'
import { expand } from '../../core/paths.ts'
import { db } from '../../core/store/store.ts'
import type { Chat, Session } from '../../core/store/tables.ts'
import { literal } from '../../core/text/parse.ts'
import { fold } from '../../core/text/words.ts'
import { faultOf, isFolderName } from './names.ts'
import { strings } from './strings.ts'

export const workspacesRoot: Section<string> = {
  key: 'workspacesRoot',
  schema: word.default('proj').describe('Where workspaces made from a chat go. Relative to the dsh home.'),
}

export const target = z.object({ session: word.optional(), workspace: word.optional(), name: word.optional() })

/** Puts an owner's chat into dsh's sessions and workspaces, for the commands, the tools and the panel alike. */
export class Binder {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
  }

  get root(): string {
    return expand(this.#bot.config.section(workspacesRoot), this.#bot.paths.home)
  }

  chat(id: number): Chat {
    const chat = this.#bot.store.get(db.selectFrom('chats').selectAll().where('id', '=', id))
    if (!chat) throw new Problem(strings.noChat)
    return chat
  }

  ensureAtDesk(chat: Chat): void {
    if (!this.#bot.shelf.isAtDesk(chat)) throw new Problem(strings.notAtDesk)
  }

  /** A member's or a group's session is left out: what an owner said in it would come to them. */
  async sessions(filter?: { cwd?: string; id?: string }): Promise<DeskSession[]> {
    const { harness, store, shelf } = this.#bot
    const holders = db.selectFrom('sessions').innerJoin('chats', 'chats.id', 'sessions.chat_id').selectAll('chats')
    return (await harness.desk.sessions(filter)).filter(({ id }) =>
      store.all(holders.where('dsh_id', '=', id).where('bound', '=', 0)).every((chat) => shelf.isAtDesk(chat)),
    )
  }

  workspaces(): Workspace[] {
    const all = this.#bot.harness.desk.workspaces()
    if (!all) throw new Problem(strings.noRegistry)
    return all
  }

  workspace(said: string): Workspace {
    const all = this.workspaces()
    const found = all.find(({ path }) => path === said) ?? all.find(({ title }) => fold(title) === fold(said))
    if (!found) throw new Problem(strings.noWorkspaces)
    return found
  }

  /** A folder that is there already is registered as it is. */
  async addWorkspace(name: string): Promise<Workspace> {
    this.workspaces()
    if (!isFolderName(name)) throw new Problem(strings.badFolder)
    const path = join(this.root, name)
    await mkdir(path, { recursive: true }).catch(() => Promise.reject(new Problem(strings.noFolder(literal(path)))))
    return this.#bot.harness.desk.addWorkspace(path)
  }

  /** To an existing session, or else to a new one in a workspace. */
  async bind(chat: Chat, { session: id, workspace, name }: z.output<typeof target>): Promise<Session> {
    const { chats, shelf, conversations, harness } = this.#bot
    const [found] = id ? await this.sessions({ id }) : []
    this.ensureAtDesk(chat)
    if (found) return shelf.bind(chat, found)
    if (id || !workspace) throw new Problem(strings.noSessions)
    const { path: cwd } = this.workspace(workspace)
    if (!isFolder(cwd)) throw new Problem(strings.noFolder(literal(cwd)))
    const fault = name !== undefined && faultOf(this.#bot, chat, 'host', name)
    if (fault) throw new Problem(fault)
    const session = chats.newSession(chat, 'host', { cwd, ...(name && { name }) })
    await conversations.inSession(session, harness.desk.retitle)
    return session
  }
}
