import type { Bot } from '../../core/bot.ts'
import type { CommandCall } from '../../core/commands.ts'
import { type Localized, localize } from '../../core/i18n.ts'
import { literal } from '../../core/text/parse.ts'
import { snippet } from '../../core/text/words.ts'
import { type Catalog, meansDefault, NAME_LENGTH, numberIn } from './catalog.ts'
import type { Choices } from './choices.ts'
import { personaSettings } from './settings.ts'
import { command, strings } from './strings.ts'

export function addCommand({ commands, config }: Bot, catalog: Catalog, choices: Choices): void {
  const isLocked = ({ role }: CommandCall): boolean => role !== 'owner' && config.section(personaSettings).locked

  function list(call: CommandCall): Localized {
    const [all, current] = [catalog.list(), choices.inForce(call.chat.contact_id)]
    return localize((language) => {
      const lines = all.map(({ id, name, description }, index) => {
        const label = [name[language], description?.[language]].filter(Boolean).join(' – ')
        return `${index + 1}. ${literal(label)}${id === current.id ? ' ✓' : ''}`
      })
      const footer = isLocked(call) ? strings.locked : strings.howToChoose
      return [strings.current(literal(current.name[language]))[language], lines.join('\n'), footer[language]].join(
        '\n\n',
      )
    })
  }

  function run(call: CommandCall): Localized {
    const { args, chat } = call
    if (!args) return list(call)
    if (isLocked(call)) return strings.locked
    const number = numberIn(args)
    const persona = number === undefined ? catalog.find(args) : catalog.list()[number - 1]
    if (!persona && !meansDefault(args)) return strings.notListed(literal(snippet(args, NAME_LENGTH)))
    choices.set(chat.contact_id, persona)
    const { name } = choices.inForce(chat.contact_id)
    return localize(
      (language) => (persona ? strings.chosen : strings.followsDefault)(literal(name[language]))[language],
    )
  }

  // "Persona non grata" is for the agent.
  const takes = (args: string): boolean =>
    meansDefault(args) || Boolean(numberIn(args) !== undefined || catalog.find(args))
  commands.add({ ...command, takes }, (call) =>
    catalog.dafeiyu.isInstalled ? catalog.dafeiyu.refresh().then(() => run(call)) : run(call),
  )
}
