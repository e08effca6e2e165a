import type { Feature } from '../../core/bot.ts'
import { SECOND } from '../../core/clock.ts'
import { localize } from '../../core/i18n.ts'
import { labelOf } from '../../core/shelf.ts'
import type { Chat, Message } from '../../core/store/tables.ts'
import { lines } from '../../core/text/lines.ts'
import { literal } from '../../core/text/parse.ts'
import { commands as info } from './commands.ts'
import { strings } from './strings.ts'

export const basics: Feature = {
  start({ commands, chats, conversations, messages, outbox, accounts, clock, reaches, shelf }) {
    // A command that is waiting at its menu is no work of the agent's.
    const workIn = (chat: Chat): Message[] => messages.open(chat).filter(({ session_id }) => session_id !== null)

    commands.add(info.help, ({ role, chat }) =>
      lines([
        ...commands
          .list(role, chat.kind)
          .map(({ name, summary }) => localize((language) => `/${name} – ${summary[language]}`)),
        strings.helpFooter,
      ]),
    )

    commands.add(info.steer, ({ chat, message, args }) => {
      if (!args) return strings.howToSteer
      if (conversations.steer(chat, { ...message, text: args })) return strings.steered
      return conversations.enqueueFrom(chat, message, args)
    })

    commands.add(info.stop, ({ chat }) => (conversations.stop(chat) ? strings.stopped : strings.nothingToStop))

    commands.add(info.status, ({ chat, role, message }) => {
      const open = workIn(chat)
      const session = shelf.active(chat, reaches.for(chat, message.contact_id))
      const model = shelf.modelName(session)
      const since = open.find(({ state }) => state === 'running')?.started_at
      const waiting = open.filter(({ state }) => state === 'queued').length
      const atHost = role === 'owner' && chat.kind === 'direct'
      const { channel, settings } = accounts.get(chat.account_id) ?? {}
      return lines([
        since ? strings.working(Math.round((clock.now() - since) / SECOND)) : strings.idle,
        ...(waiting > 0 ? [strings.waiting(waiting)] : []),
        strings.role[role],
        ...(settings?.agent === false ? [strings.agentOff] : []),
        ...(session ? [strings.session(literal(labelOf(session)))] : []),
        ...(model ? [strings.model(literal(model))] : []),
        // What concerns the owner's machine and money is for an owner's direct chat.
        ...(atHost ? [strings.folder(literal(chats.cwdOf(chat))), ...(channel?.notes?.() ?? [])] : []),
      ])
    })

    commands.add(info.retry, ({ chat, role, message }) => {
      if (outbox.doubts.resend(chat)) return undefined
      if (workIn(chat).length > 0) return strings.busy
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
