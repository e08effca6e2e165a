import type { Account } from '../core/accounts.ts'
import type { Bot } from '../core/bot.ts'
import { Problem } from '../core/i18n.ts'
import type { Contact, Standing } from '../core/store/tables.ts'
import { strings } from './strings.ts'

export interface PersonEntry {
  readonly account: string
  readonly id: string
  readonly kind: Contact['kind']
  readonly name: string | null
  readonly standing: Standing
}

function entryOf({ people }: Bot, account: Account, { kind, remote_id, name, standing }: Contact): PersonEntry {
  return {
    account: account.name,
    id: remote_id,
    kind,
    name: name || null,
    standing: people.standingOf(account, kind, remote_id, standing),
  }
}

/** Those who have only been seen in a group, and have no standing of their own, are listed too, so that they can be blocked. */
export function listPeople(bot: Bot): PersonEntry[] {
  return bot.accounts
    .all()
    .flatMap((account) => bot.people.of(account).map((contact) => entryOf(bot, account, contact)))
}

export function decide(
  bot: Bot,
  { id, account: name, standing }: { id: string; account?: string | undefined; standing: Standing },
): PersonEntry {
  const matches = bot.accounts
    .all()
    .filter((account) => name === undefined || account.name === name)
    .flatMap((account) =>
      bot.people.of(account).flatMap((contact) => (contact.remote_id === id.trim() ? { account, contact } : [])),
    )
  const [match, other] = matches
  if (!match) throw new Problem(strings.nobody(id))
  if (other) throw new Problem(strings.ambiguous(id, matches.map(({ account }) => account.name).join(', ')))
  const { account, contact } = match
  if (contact.kind === 'group' && standing === 'owner') throw new Problem(strings.groupAsOwner)
  if (bot.people.standingOf(account, contact.kind, contact.remote_id, standing) !== standing)
    throw new Problem(strings.listed(id, account.name))
  bot.people.decide(account, contact, standing)
  return entryOf(bot, account, bot.people.get(contact.id))
}
