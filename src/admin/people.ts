import type { Account } from '../core/accounts.ts'
import type { Bot } from '../core/bot.ts'
import { Problem } from '../core/i18n.ts'
import type { Contact, Reach, Standing } from '../core/store/tables.ts'
import { strings } from './strings.ts'

export interface PersonEntry {
  readonly account: string
  readonly id: string
  readonly kind: Contact['kind']
  readonly name: string | null
  readonly standing: Standing
  readonly reach: Reach
}

export function entryOf({ people, reaches }: Bot, account: Account, contact: Contact): PersonEntry {
  const { kind, remote_id, name, standing } = contact
  return {
    account: account.name,
    id: remote_id,
    kind,
    name: name || null,
    reach: reaches.of(contact),
    standing: people.standingOf(account, kind, remote_id, standing),
  }
}

/** Those who have only been seen in a group, and have no standing of their own, are listed too, so that they can be blocked. */
export function listPeople(bot: Bot): PersonEntry[] {
  return bot.accounts
    .all()
    .flatMap((account) => bot.people.of(account).map((contact) => entryOf(bot, account, contact)))
}

interface Target {
  readonly id: string
  readonly account?: string | undefined
}

function find(bot: Bot, { id, account: name }: Target): { account: Account; contact: Contact } {
  const matches = bot.accounts
    .all()
    .filter((account) => name === undefined || account.name === name)
    .flatMap((account) =>
      bot.people.of(account).flatMap((contact) => (contact.remote_id === id.trim() ? { account, contact } : [])),
    )
  const [match, other] = matches
  if (!match) throw new Problem(strings.nobody(id))
  if (other) throw new Problem(strings.ambiguous(id, matches.map(({ account }) => account.name).join(', ')))
  return match
}

export async function setReach(bot: Bot, { reach, ...target }: Target & { reach: Reach }): Promise<PersonEntry> {
  const { account, contact } = find(bot, target)
  const obstacle = await bot.reaches.obstacleTo(reach)
  if (obstacle) throw new Problem(obstacle)
  bot.reaches.set(contact, reach)
  return entryOf(bot, account, bot.people.get(contact.id))
}

export function decide(bot: Bot, { standing, ...target }: Target & { standing: Standing }): PersonEntry {
  const { account, contact } = find(bot, target)
  if (contact.kind === 'group' && standing === 'owner') throw new Problem(strings.groupAsOwner)
  if (bot.people.standingOf(account, contact.kind, contact.remote_id, standing) !== standing)
    throw new Problem(strings.listed(target.id, account.name))
  bot.people.decide(account, contact, standing)
  return entryOf(bot, account, bot.people.get(contact.id))
}
