import type { Feature } from '../../core/bot.ts'
import { HOUR } from '../../core/clock.ts'
import type { CommandCall } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'
import { type Contact, reaches } from '../../core/store/tables.ts'
import { lines } from '../../core/text/lines.ts'
import { literal } from '../../core/text/parse.ts'
import { fold } from '../../core/text/words.ts'
import { commands as info, strings } from './strings.ts'

/** A flood of strangers must not become a flood of paid pushes. `/requests` has the rest. */
const NOTICES_PER_HOUR = 5
const MAX_LISTED = 30

/** Letting people and groups in, and setting a chat's reach, from a chat. */
export const access: Feature = {
  start(bot) {
    const { commands, people, accounts, clock } = bot
    const labelOf = ({ name, remote_id, account_id }: Contact): string =>
      literal(`${name ? `${name} ` : ''}(${accounts.get(account_id)?.name ?? '?'}, ${remote_id})`)

    let noticed: number[] = []
    people.onRequest((contact) => {
      noticed = noticed.filter((at) => at > clock.now() - HOUR)
      if (noticed.length >= NOTICES_PER_HOUR) return
      noticed.push(clock.now())
      people.tellOwner(contact.account_id, strings.request[contact.kind](labelOf(contact), contact.id), (language) => [
        { label: strings.approve[language], value: `/approve ${contact.id}` },
        { label: strings.deny[language], value: `/deny ${contact.id}` },
      ])
    })

    const listing = (): Localized => {
      const rows = people
        .pending()
        .slice(-MAX_LISTED)
        .map((contact) => `\\#${contact.id} ${labelOf(contact)}`)
      return rows.length === 0 ? strings.none : lines([...rows, '', strings.howToDecide])
    }

    /** A request's number is its contact's, so it means the same person however the list has changed. */
    const decide =
      (standing: 'member' | 'denied') =>
      ({ args }: CommandCall): Localized => {
        const contact = people.pending().find(({ id }) => String(id) === fold(args).replace('#', ''))
        const account = contact && accounts.get(contact.account_id)
        if (!contact || !account) return args ? strings.noSuchRequest : listing()
        people.decide(account, contact, standing)
        return strings.decided[standing](labelOf(contact))
      }
    commands.add(info.requests, listing)
    commands.add(info.approve, decide('member'))
    commands.add(info.deny, decide('denied'))

    commands.add(info.reach, async ({ chat, args }) => {
      const contact = people.get(chat.contact_id)
      const wanted = reaches.find((reach) => reach === fold(args))
      if (!wanted) return strings.reachIs(bot.reaches.of(contact))
      const obstacle = await bot.reaches.obstacleTo(wanted)
      if (obstacle) return obstacle
      bot.reaches.set(contact, wanted)
      return strings.reachSet[chat.kind](wanted)
    })
  },
}
