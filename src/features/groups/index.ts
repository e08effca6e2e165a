import type { Feature } from '../../core/bot.ts'
import { Joining } from './joining.ts'
import { addMethods } from './methods.ts'
import { section } from './settings.ts'

export const groups: Feature = {
  settings: [section],
  start(bot) {
    addMethods(bot, new Joining(bot))
  },
}
