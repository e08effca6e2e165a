import type { Feature } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { type Localized, localize } from '../../core/i18n.ts'
import { literal } from '../../core/text/parse.ts'
import { commands as info } from './commands.ts'
import { strings } from './strings.ts'

const lines = (texts: readonly Localized[]): Localized =>
  localize((language) => texts.map((text) => text[language]).join('\n'))

export const basics: Feature = {
  start({ commands, chats, conversations, messages, outbox, accounts, harness, clock, reaches, config }) {
    commands.add(info.help, ({ role, chat }) =>
      lines([
        ...commands
          .list(role, chat.kind)
          .map(({ name, summary }) => localize((language) => `/${name} – ${summary[language]}`)),
        strings.helpFooter,
      ]),
    )

    commands.add(info.new, ({ chat, message, args }) => {
      if (args && messages.open(chat).length >= config.settings.limits.waitingPerChat) return strings.busy
      chats.leaveSession(chat, reaches.for(chat, message.contact_id))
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
      const atHost = role === 'owner' && chat.kind === 'direct'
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

    commands.add(info.retry, ({ chat, role, message }) => {
      if (messages.open(chat).length > 0) return strings.busy
      const turn = messages.lastTurn(chat)
      const last = turn.at(-1)
      if (!last) return strings.nothingToRetry
      if (last.state === 'answered') return outbox.resend(chat, last.id) ? undefined : strings.nothingToRetry
      // A request runs with its sender's reach, so nobody but an owner may set off another's.
      const again = turn.filter(
        ({ reason, contact_id }) =>
          reason !== 'unsent' && reason !== 'revoked' && (role === 'owner' || contact_id === message.contact_id),
      )
      if (again.length === 0) return strings.nothingToRetry
      conversations.enqueue(chat, again)
      return undefined
    })

    // Writing anything releases what is held. While an answer is on its way, the send that this brings is kept for it.
    commands.add(info.more, ({ chat }) =>
      outbox.hasUnsent(chat) || messages.open(chat).length > 0 ? undefined : strings.nothingHeld,
    )
  },
}
