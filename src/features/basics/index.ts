import type { Feature } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { type Localized, localize } from '../../core/i18n.ts'
import { literal } from '../../core/text/parse.ts'
import { commands as info } from './commands.ts'
import { strings } from './strings.ts'

const lines = (texts: readonly Localized[]): Localized =>
  localize((language) => texts.map((text) => text[language]).join('\n'))

export const basics: Feature = ({ commands, chats, conversations, messages, outbox, accounts, harness, clock }) => {
  commands.add(info.help, ({ role }) =>
    lines([
      ...commands.list(role).map(({ name, summary }) => localize((language) => `/${name} – ${summary[language]}`)),
      strings.helpFooter,
    ]),
  )

  commands.add(info.new, ({ chat, message, args }) => {
    chats.leaveSession(chat)
    if (!args) return strings.fresh
    messages.update(message, { text: args })
    conversations.enqueue(chat, [message])
    return undefined
  })

  commands.add(info.stop, ({ chat }) => (conversations.stop(chat) ? strings.stopped : strings.nothingToStop))

  commands.add(info.status, ({ chat, role }) => {
    const open = messages.open(chat)
    const since = open.find(({ state }) => state === 'running')?.started_at
    const waiting = open.filter(({ state }) => state === 'queued').length
    const atHost = chats.reachOf(chat) === 'host'
    const channel = accounts.get(chat.account_id)?.channel
    return lines([
      since ? strings.working(Math.round((clock.now() - since) / SECOND)) : strings.idle,
      ...(waiting > 0 ? [strings.waiting(waiting)] : []),
      strings.role[role],
      strings.model(literal(harness.model())),
      // What concerns the owner's machine and money is for an owner's direct chat.
      ...(atHost ? [strings.folder(literal(chats.cwdOf(chat))), ...(channel?.notes?.() ?? [])] : []),
    ])
  })

  commands.add(info.retry, ({ chat }) => {
    const turn = messages.lastTurn(chat)
    const last = turn.at(-1)
    if (!last) return strings.nothingToRetry
    if (last.state === 'answered') return outbox.resend(chat, last.id) ? undefined : strings.nothingToRetry
    const again = turn.filter(({ state, reason }) => state !== 'refused' && reason !== 'unsent')
    if (again.length === 0) return strings.nothingToRetry
    conversations.enqueue(chat, again)
    return undefined
  })

  // Writing anything releases what is held. While an answer is on its way, the send that this brings is kept for it.
  commands.add(info.more, ({ chat }) =>
    outbox.hasUnsent(chat) || messages.open(chat).length > 0 ? undefined : strings.nothingHeld,
  )
}
