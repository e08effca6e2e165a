import * as z from 'zod'
import type { Feature } from '../../core/bot.ts'
import { sendInput } from './methods.ts'
import { Route, section } from './route.ts'
import { send } from './send.ts'
import { sessionMap } from './sessions.ts'
import { addTools } from './tools.ts'

/** Lets plugins, scripts and the owner's agents write to a chat. */
export const push: Feature = {
  settings: [section],
  start(bot) {
    const { methods, events, tasks } = bot
    methods.add('push.send', sendInput, ({ to, text }) => send(bot, to, text))
    methods.add('push.sessions', z.object({}), () => sessionMap(bot))
    addTools(bot)
    const route = new Route(bot)
    const apply = (): void => tasks.run('the push route', () => route.apply())
    events.on('config', apply)
    tasks.signal.addEventListener('abort', apply)
  },
}
