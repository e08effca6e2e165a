import type { Bot } from '../../core/bot.ts'
import { localTime } from '../../core/clock.ts'
import type { CommandCall } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'
import { labelOf, modelOf } from '../../core/shelf.ts'
import type { Reach, Session } from '../../core/store/tables.ts'
import { lines } from '../../core/text/lines.ts'
import { literal } from '../../core/text/parse.ts'
import { commands as info } from './commands.ts'
import { faultOf, looksLikeName, onOrOff } from './names.ts'
import { strings } from './strings.ts'

const MAX_LISTED = 30

/** The commands about a chat's own sessions. Each sender sees those at their own reach. */
export function addNamedSessions(bot: Bot): void {
  const { commands, chats, shelf, conversations, reaches, people, harness } = bot
  const reachIn = ({ chat, message }: CommandCall): Reach => reaches.for(chat, message.contact_id)

  commands.add(info.new, (call) => {
    const { chat, message, args } = call
    const reach = reachIn(call)
    if (!looksLikeName(args)) {
      const before = shelf.active(chat, reach)
      chats.leaveSession(chat, reach)
      if (!args) return strings.fresh
      const refusal = conversations.enqueueFrom(chat, message, args)
      if (refusal && before) shelf.activate(before)
      return refusal
    }
    const fault = faultOf(bot, chat, reach, args)
    if (!fault) chats.newSession(chat, reach, { name: args })
    return fault ?? strings.created(literal(args))
  })

  const listing = (call: CommandCall): Localized => {
    const all = shelf.list(call.chat, reachIn(call))
    const zone = people.timeZoneOf(call.message.contact_id)
    const lineOf = (session: Session): string => {
      const { number, name, title, active, used_at, created_at } = session
      const facts = [name ?? title, localTime(used_at || created_at, zone), modelOf(session)?.model]
      return literal(`/${number} ${facts.filter(Boolean).join(' · ')}${active ? ' ←' : ''}`)
    }
    const shown = all.filter(({ active }, index) => active || index < MAX_LISTED)
    const rest = all.length > shown.length ? [strings.more(all.length - shown.length)] : []
    return all.length === 0 ? strings.none : lines([...shown.map(lineOf), '', ...rest, strings.listFooter])
  }
  commands.add(info.list, listing)

  commands.add(info.use, (call) => {
    if (!call.args) return listing(call)
    const session = shelf.find(call.chat, reachIn(call), call.args)
    return session ? strings.switched(literal(labelOf(shelf.activate(session)))) : strings.noSuch
  })

  commands.add(info.rename, (call) => {
    const { chat, args: name } = call
    const reach = reachIn(call)
    const fault = faultOf(bot, chat, reach, name, shelf.active(chat, reach))
    if (fault) return fault
    const session = shelf.update(chats.activeSession(chat, reach).session, { name })
    const done = strings.renamed(literal(name))
    // A bound session's title is the desk's to change.
    if (session.bound || !session.used) return done
    return conversations.inSession(session, harness.desk.retitle).then(
      () => done,
      () => done,
    )
  })

  commands.add(info.del, (call) => {
    const session = call.args ? shelf.find(call.chat, reachIn(call), call.args) : undefined
    if (!session) return strings.noSuch
    if (conversations.isBusy(session)) return strings.busy
    shelf.update(session, { removed: 1, active: 0 })
    return strings.removed(literal(labelOf(session)))
  })

  commands.add(info.tag, ({ chat, args }) => {
    const on = onOrOff(args)
    if (on === undefined) return strings.onOrOff('tag')
    shelf.turn(chat, 'tag', on)
    return on ? strings.tagOn : strings.tagOff
  })
}
