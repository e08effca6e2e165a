import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { labelOf } from '../../core/shelf.ts'
import type { Chat } from '../../core/store/tables.ts'
import { literal } from '../../core/text/parse.ts'
import type { Binder } from './binder.ts'
import { strings } from './strings.ts'
import { yesOrNo } from './switching.ts'

const MAX_LISTED = 50

export function addTools(bot: Bot, binder: Binder): void {
  const { harness, chats, shelf, accounts, people, questions, outbox } = bot

  /** The chat whose agent is calling. None for a session at the desk. */
  function callerOf(session: string): Chat | undefined {
    const chat = chats.ofSession(harness.desk.rootOf(session).id)
    if (chat) binder.ensureAtDesk(chat)
    return chat
  }
  const nameOf = ({ contact_id, remote_id }: Chat): string => people.get(contact_id).name || remote_id
  const bindable = (): Chat[] =>
    accounts
      .all()
      .flatMap((account) => people.ownersOf(account))
      .flatMap((owner) => chats.with(owner))
      .filter((chat) => shelf.isAtDesk(chat))

  harness.addTool({
    name: 'parley_sessions',
    description: "List dsh's sessions and workspaces, and the owner's chats.",
    parameters: z.object({}),
    reaches: ['desk'],
    repeatable: true,
    async run(_args, { session }) {
      callerOf(session)
      return JSON.stringify({
        thisSession: harness.desk.rootOf(session).id,
        sessions: (await binder.sessions()).slice(0, MAX_LISTED),
        workspaces: harness.desk.workspaces() ?? [],
        chats: bindable().map((chat) => ({
          chat: chat.id,
          account: accounts.get(chat.account_id)?.name,
          with: nameOf(chat),
          session: shelf.active(chat, 'host')?.dsh_id,
        })),
      })
    },
  })

  harness.addTool({
    name: 'parley_bind',
    description: "Move an owner's chat to a session, or to a new one in a workspace. Ids come from parley_sessions.",
    parameters: z.object({ chat: z.number(), session: z.string().optional(), workspace: z.string().optional() }),
    reaches: ['desk'],
    repeatable: false,
    async run({ chat: id, ...wanted }, { session, signal }) {
      const caller = callerOf(session)
      const chat = binder.chat(id)
      binder.ensureAtDesk(chat)
      if (!wanted.session && !wanted.workspace) throw new Error('Give a session or a workspace.')
      // The other session may have wider permissions, so a chat's agent does not get there by itself.
      if (caller) {
        const language = chats.languageOf(caller)
        const [found] = wanted.session ? await binder.sessions({ id: wanted.session }) : []
        const place = found?.title || wanted.session || wanted.workspace || ''
        const text = strings.confirmBind(literal(nameOf(chat)), literal(place))[language]
        const answer = await questions.ask(caller, {
          text,
          options: yesOrNo(language),
          otherwise: 'reminder',
          answerers: [],
          signal,
        })
        if (answer?.chosen[0] !== 0) throw new Error('The user did not allow it.')
      }
      const bound = await binder.bind(chat, wanted)
      if (chat.id !== caller?.id) outbox.post(chat, strings.switched(literal(labelOf(bound))))
      return `Chat ${id} now goes to session ${bound.dsh_id}.`
    },
  })
}
