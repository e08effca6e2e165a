import type { Feature } from '../../core/bot.ts'
import { Binder, workspacesRoot } from './binder.ts'
import { applyBindings, bindings } from './bindings.ts'
import { addCompact } from './compact.ts'
import { addLink } from './link.ts'
import { addMethods } from './methods.ts'
import { addNamedSessions } from './named.ts'
import { addSwitching } from './switching.ts'
import { addTools } from './tools.ts'
import { addWatch } from './watch.ts'

/** A bound session keeps the desk's system prompt, which says nothing of chats. */
const FROM_THE_PHONE =
  '[Messages that begin with a bracketed send time come from a chat app on a phone. Keep your answers to them short.]'

export const sessions: Feature = {
  settings: [workspacesRoot, bindings],
  start(bot) {
    const binder = new Binder(bot)
    addNamedSessions(bot)
    addCompact(bot)
    addLink(bot)
    addSwitching(bot, binder)
    addWatch(bot)
    addTools(bot, binder)
    addMethods(bot, binder)
    applyBindings(bot, binder)
    bot.events.on('forget', (chat) => bot.shelf.clear(chat))
    bot.notes.addStanding('bound', ({ session }) => (session.bound ? FROM_THE_PHONE : undefined))
  },
}
