import { Commands } from '../../src/core/commands.ts'
import { features } from '../../src/features/index.ts'

/** Every feature's chat commands, with no bot behind them. */
export function allCommands() {
  const commands = new Commands({})
  // Features only register things at first, so every other part of the bot can be a blank.
  const blank = new Proxy(() => {}, { get: () => blank, apply: () => blank })
  for (const feature of features) feature.start(new Proxy({ commands }, { get: (bot, part) => bot[part] ?? blank }))
  return commands
}
