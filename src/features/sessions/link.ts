import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { digestOfCode, newCode } from '../../core/people/pairing.ts'
import type { Chat } from '../../core/store/tables.ts'
import { literal } from '../../core/text/parse.ts'
import { commands as info } from './commands.ts'
import { strings } from './strings.ts'

const VALID_MS = 10 * MINUTE

/** Joins one person's direct chats. Both must have been let in already, so a code admits nobody. */
export function addLink({ commands, people, chats, shelf, reaches, accounts, outbox, clock }: Bot): void {
  /** By the chat that asked, whose newer code replaces its older. */
  const codes = new Map<number, { digest: string; expiresAt: number }>()
  const nameOf = ({ contact_id, account_id }: Chat): string => {
    const { name, remote_id } = people.get(contact_id)
    return literal(`${name || remote_id} (${accounts.get(account_id)?.name})`)
  }

  commands.add(info.link, ({ chat, args }) => {
    for (const [id, { expiresAt }] of codes) if (expiresAt <= clock.now()) codes.delete(id)
    if (!args) {
      const code = newCode()
      codes.set(chat.id, { digest: digestOfCode(code), expiresAt: clock.now() + VALID_MS })
      return strings.linkCode(code)
    }
    const given = digestOfCode(args)
    const [id] = [...codes].find(([, { digest }]) => digest === given) ?? []
    const other = id === undefined ? undefined : chats.get(id)
    if (!other || !people.roleOf(other, other.contact_id)) return strings.badCode
    const [from, into] = [chat, other].map(({ contact_id }) => people.get(contact_id).person_id)
    if (!from || !into || from === into) return strings.samePerson
    codes.delete(other.id)
    people.link(from, into)
    const reach = reaches.for(chat)
    const current = shelf.active(other, reach)?.dsh_id
    const shared = shelf.list(chat, reach).find(({ dsh_id }) => dsh_id === current)
    if (shared) shelf.activate(shared)
    outbox.post(other, strings.linked(nameOf(chat)))
    return strings.linked(nameOf(other))
  })
}
