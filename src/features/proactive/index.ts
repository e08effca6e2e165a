import type { Feature } from '../../core/bot.ts'
import { Audience } from './audience.ts'
import { addMethods } from './methods.ts'
import { proactiveSettings } from './settings.ts'
import { Speaker } from './speaker.ts'

/** The agent starts a conversation now and then, with people who talk to it. */
export const proactive: Feature = {
  settings: [proactiveSettings],
  start(bot) {
    const audience = new Audience(bot)
    addMethods(bot, audience, new Speaker(bot, audience))
  },
}
