import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { whole, word } from '../../core/config/schema.ts'
import type { DeskSession, Workspace } from '../../core/desk.ts'
import { type SessionView, viewOf } from '../../core/session-view.ts'
import { db } from '../../core/store/store.ts'
import { type Chat, reaches } from '../../core/store/tables.ts'
import { type Binder, target } from './binder.ts'

export interface ChatSessions {
  readonly chat: number
  readonly account: string | null
  /** The platform's id for the chat. */
  readonly to: string
  readonly active: string | null
  readonly sessions: readonly SessionView[]
}

const chat = whole(1)
const inputs = {
  /** Pages by chat: `after` is the last `chat` of the page before. */
  list: z
    .object({
      chat: chat.optional(),
      to: word.optional(),
      after: whole(0).default(0),
      limit: whole(1, 1000).default(100),
    })
    .prefault({}),
  bind: target.extend({ chat }),
  reset: z.object({ chat }),
  addWorkspace: z.object({ name: z.string() }),
}

export interface SessionMethods {
  'sessions.list': { input: z.input<typeof inputs.list>; output: ChatSessions[] }
  'sessions.available': { input: undefined; output: { sessions: DeskSession[]; workspaces: Workspace[]; root: string } }
  'sessions.bind': { input: z.input<typeof inputs.bind>; output: SessionView }
  'sessions.reset': { input: z.input<typeof inputs.reset>; output: ChatSessions }
  'sessions.addWorkspace': { input: z.input<typeof inputs.addWorkspace>; output: Workspace }
}

export function addMethods(bot: Bot, binder: Binder): void {
  const { methods, store, shelf, accounts, people, chats, harness } = bot
  const sessionsOf = (of: Chat): ChatSessions => ({
    chat: of.id,
    account: accounts.get(of.account_id)?.name ?? null,
    to: of.remote_id,
    active: shelf.active(of, bot.reaches.of(people.get(of.contact_id)))?.dsh_id ?? null,
    sessions: reaches.flatMap((reach) => shelf.list(of, reach)).map(viewOf),
  })

  methods.add('sessions.list', inputs.list, ({ chat: id, to, after, limit }) => {
    let wanted = db.selectFrom('chats').selectAll().where('id', '>', after)
    if (id) wanted = wanted.where('id', '=', id)
    if (to) wanted = wanted.where('remote_id', '=', to)
    return store.all(wanted.orderBy('id').limit(limit)).map(sessionsOf)
  })
  methods.add('sessions.available', z.unknown(), async () => ({
    sessions: await binder.sessions(),
    workspaces: harness.desk.workspaces() ?? [],
    root: binder.root,
  }))
  methods.add('sessions.bind', inputs.bind, async (input) => viewOf(await binder.bind(binder.chat(input.chat), input)))
  methods.add('sessions.reset', inputs.reset, (input) => {
    const of = binder.chat(input.chat)
    for (const reach of reaches) chats.leaveSession(of, reach)
    return sessionsOf(of)
  })
  methods.add('sessions.addWorkspace', inputs.addWorkspace, ({ name }) => binder.addWorkspace(name))
}
