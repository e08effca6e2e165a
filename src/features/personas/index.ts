import type { Feature } from '../../core/bot.ts'
import { Catalog } from './catalog.ts'
import { Choices } from './choices.ts'
import { addCommand } from './command.ts'
import { addMethods } from './methods.ts'
import { personaNote } from './note.ts'
import { personaSettings, tiebaSettings } from './settings.ts'
import { startTieba } from './tieba/index.ts'

export const personas: Feature = {
  settings: [personaSettings, tiebaSettings],
  start(bot) {
    const catalog = new Catalog(bot)
    const choices = new Choices(bot, catalog)
    bot.notes.addStanding('persona', personaNote(bot, catalog, choices))
    addCommand(bot, catalog, choices)
    addMethods(bot, catalog, choices)
    startTieba(bot, catalog, choices)
    bot.events.on('config', () =>
      bot.tasks.run('checking the default persona', async () => {
        const isKnown = (): boolean => Boolean(catalog.resolve(bot.config.section(personaSettings).default))
        if (!isKnown()) await catalog.dafeiyu.refresh()
        if (!isKnown()) bot.log.warn('personas.default names no persona, so the plain assistant is the default')
      }),
    )
  },
}
