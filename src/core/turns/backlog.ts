import type { Bot } from '../bot.ts'
import type { Remark } from '../channel.ts'
import { refOf } from '../chats.ts'
import { SECOND } from '../clock.ts'
import { clearedAt } from '../scope.ts'
import { db } from '../store/store.ts'
import type { Chat, Message } from '../store/tables.ts'
import { within } from '../tasks.ts'

const MAX_REMARKS = 20

/** What others said in a group between the bot's last turn there and `first`, oldest first. */
export async function backlogOf(bot: Bot, chat: Chat, first: Message): Promise<Remark[]> {
  const { store, accounts, people, clock, tasks } = bot
  const account = accounts.get(chat.account_id)
  const earlier = db.selectFrom('messages').where('chat_id', '=', chat.id).where('messages.id', '<', first.id)
  // A command counts too: what came before `/new` is not to follow the chat into its new session.
  const looked = earlier.where((row) => row.or([row('started_at', 'is not', null), row('reason', '=', '/new')]))
  const last = store.get(looked.select(['id', 'remote_id']).orderBy('id', 'desc').limit(1))
  const stored = (): Remark[] => {
    const ignored = earlier
      .where('messages.id', '>', last?.id ?? 0)
      .where('state', '=', 'ignored')
      .where('text', '!=', '')
    const named = ignored
      .leftJoin('contacts', 'contacts.id', 'messages.contact_id')
      .select(['text', 'sent_at', 'contacts.remote_id as sender'])
    return store
      .all(named.orderBy('messages.id', 'desc').limit(MAX_REMARKS))
      .reverse()
      .map(({ text, sent_at, sender }) => ({ text, sentAt: sent_at, sender: sender ?? undefined }))
  }
  // The platform also knows what was said before the bot was there.
  const { channel } = account ?? {}
  const read = async (): Promise<readonly Remark[] | undefined> =>
    first.remote_id === null
      ? undefined
      : channel?.backlog?.(refOf(chat), {
          after: last?.remote_id ?? undefined,
          before: first.remote_id,
          limit: MAX_REMARKS,
        })
  const remarks = (await within(clock, 2 * SECOND, tasks.signal, read).catch(() => undefined)) ?? stored()
  const cleared = clearedAt(store, chat.contact_id)
  return remarks
    .filter(({ sentAt }) => sentAt >= cleared)
    .filter(({ sender }) => !account || !sender || people.standingOf(account, 'person', sender) !== 'blocked')
    .slice(-MAX_REMARKS)
}
