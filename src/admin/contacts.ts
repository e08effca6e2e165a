import { join } from 'node:path'
import { sql } from 'kysely'
import type { Bot } from '../core/bot.ts'
import { db } from '../core/store/store.ts'
import type { Contact } from '../core/store/tables.ts'
import { entryOf, type PersonEntry } from './people.ts'

export interface ContactEntry extends PersonEntry {
  readonly contact: number
  /** Absent until they have written. A group's threads are chats of their own, and this is the group's first. */
  readonly chat: number | undefined
  readonly folder: string | undefined
  readonly messages: number
  readonly lastAt: number | null
}

function describe(bot: Bot, contact: Contact): ContactEntry[] {
  const { accounts, store } = bot
  const account = accounts.get(contact.account_id)
  if (!account) return []
  const chats = db.selectFrom('chats').where('chats.contact_id', '=', contact.id)
  const chat = store.get(chats.select(['id', 'folder']).orderBy('thread').orderBy('id'))
  const counts = store.one(
    chats
      .innerJoin('messages', 'messages.chat_id', 'chats.id')
      .where('messages.origin', 'is', null)
      .select((row) => [
        row.fn.countAll<number>().as('messages'),
        row.fn.max<number | null>('received_at').as('lastAt'),
      ]),
  )
  const folder = chat && join(bot.chats.root, chat.folder)
  return [{ ...entryOf(bot, account, contact), ...counts, contact: contact.id, chat: chat?.id, folder }]
}

/** Requests first, then whoever wrote last. Only the page's own rows are counted, so it stays quick at any size. */
export function pageOfContacts(
  bot: Bot,
  { search, offset, count }: { search: string; offset: number; count: number },
): { total: number; entries: ContactEntry[] } {
  const { accounts, people, store } = bot
  for (const account of accounts.all()) people.enlist(account)
  const running = accounts.all().map(({ id }) => id)
  const matching = db
    .selectFrom('contacts')
    .where('account_id', 'in', running)
    .where(sql<boolean>`instr(lower(coalesce(name, '') || ' ' || remote_id), lower(${search.trim()})) > 0`)
  const newest = sql`(SELECT max((SELECT max(id) FROM messages WHERE chat_id = chats.id)) FROM chats WHERE contact_id = contacts.id)`
  const page = matching.selectAll().orderBy(sql`standing = 'pending'`, 'desc').orderBy(newest, 'desc').orderBy('id')
  return {
    total: store.one(matching.select((row) => row.fn.countAll<number>().as('total'))).total,
    entries: store.all(page.limit(count).offset(offset)).flatMap((contact) => describe(bot, contact)),
  }
}
