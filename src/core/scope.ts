import * as z from 'zod'
import type { Bot } from './bot.ts'
import { Problem } from './i18n.ts'
import { isAbove } from './reach.ts'
import { State } from './store/state.ts'
import { db, prepared, type Store } from './store/store.ts'
import { type Chat, type Contact, type Reach, reaches } from './store/tables.ts'

/** What a conversation may remember: what was said with these contacts, at these reaches. */
export interface Scope {
  readonly contacts: readonly number[]
  readonly reaches: readonly Reach[]
}

const contactsOf = prepared((personId: number) =>
  db.selectFrom('contacts').select('id').where('person_id', '=', personId),
)

/** A group by itself, or all the linked identities of one person. Nothing comes down from a higher reach. */
export function scopeOf(store: Store, { id, person_id }: Contact, reach: Reach): Scope {
  return {
    contacts: person_id === null ? [id] : store.all(contactsOf(person_id)).map((contact) => contact.id),
    reaches: reaches.filter((other) => !isAbove(other, reach)),
  }
}

const clearings = (store: Store): State => new State(store, 'cleared')

/** When a person's or a group's memory was last cleared. What a platform has kept from before is not read again. */
export function clearedAt(store: Store, contactId: number): number {
  return clearings(store).get<number>(String(contactId)) ?? 0
}

export function markCleared({ store, clock }: Bot, contactId: number): void {
  clearings(store).set(String(contactId), clock.now())
}

/** What is said in a private thread must not come back in the rest of its group. */
export function isSecluded({ accounts }: Bot, { account_id, thread }: Chat): boolean {
  const channel = accounts.get(account_id)?.channel
  return thread !== '' && (!channel || Boolean(channel.isPrivate?.(thread)))
}

/** How an admin method names a person or a group: our number, or an account's name with the platform's id. */
export const contactRef = z.union([z.int(), z.object({ account: z.string(), id: z.string().min(1) })])

const unknownContact = {
  en: 'There is no such person or group.',
  'zh-TW': '找不到這個人或群組。',
  'zh-CN': '找不到这个人或群组。',
  ja: 'そのユーザーまたはグループは見つかりません。',
  ko: '그런 사용자나 그룹이 없습니다.',
}

export function contactOf({ accounts, people }: Bot, ref: z.output<typeof contactRef>): Contact {
  const find = (): Contact | undefined => {
    if (typeof ref === 'number') return people.numbered(ref)
    const account = accounts.named(ref.account)
    if (!account) return undefined
    const kind = (['group', 'person'] as const).find(
      (each) => people.find(account, each, ref.id) || people.standingOf(account, each, ref.id) !== 'none',
    )
    return kind && people.ensure(account, kind, ref.id)
  }
  const contact = find()
  if (!contact) throw new Problem(unknownContact)
  return contact
}
