import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import type { Chat } from '../../core/store/tables.ts'
import { Library } from './library.ts'
import { addMethods } from './methods.ts'
import { offerOf } from './offer.ts'
import { jokeSettings } from './settings.ts'

const assigned = z.tuple([z.object({ isCharacter: z.boolean() })])

export const jokes: Feature = {
  settings: [jokeSettings],
  start(bot) {
    const { notes, config, methods, store } = bot
    const library = new Library(store)
    addMethods(bot, library)

    const hasCharacter = ({ contact_id }: Chat): boolean =>
      assigned.parse(methods.call('personas.assigned', { contacts: [contact_id] }))[0].isCharacter

    notes.add(({ chat, messages }) => {
      const { offer, perTurn, sources } = config.section(jokeSettings)
      // A scheduled task or a warning is no occasion for one.
      if (offer === 'never' || messages.every(({ origin }) => origin)) return undefined
      if (offer === 'characters' && !hasCharacter(chat)) return undefined
      return offerOf(
        library.list().filter(({ source }) => sources[source]),
        perTurn,
      )
    })
  },
}
