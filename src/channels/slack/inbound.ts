import type { SlackEvent } from '@slack/types'
import type { InboundEvent } from '../../core/channel.ts'
import type { CommandInfo } from '../../core/commands.ts'
import { fold } from '../../core/text/words.ts'
import type { Identity } from './identity.ts'
import { chatAt, chatOf, decode, isOwn, type Posted, parentOf, toMessage } from './messages.ts'

/** Neither SDK types these two. */
export interface BlockActions {
  readonly type: string
  readonly trigger_id: string
  readonly user: { readonly id: string }
  readonly channel?: { readonly id: string }
  readonly message?: Posted
  readonly actions?: readonly { readonly value?: string }[]
}

export interface SlashCommand {
  readonly command: string
  readonly text: string
  readonly trigger_id: string
  readonly user_id: string
  readonly channel_id: string
}

function unsent(channel: string, message: Posted, self: Identity): InboundEvent | undefined {
  const { ts, user } = message
  if (!ts || !user || isOwn(message, self)) return undefined
  return { type: 'unsent', keys: [`deleted:${channel}:${ts}`], chat: chatOf(channel, message), sender: user, id: ts }
}

/** Nothing for an event that asks nothing of us, unknown types included. */
export function fromEvent(event: SlackEvent, self: Identity): InboundEvent | undefined {
  switch (event.type) {
    case 'app_mention':
      return toMessage(event.channel, event, self)
    case 'message': {
      if (event.subtype === 'message_deleted')
        return unsent(event.channel, { ...(event.previous_message as Posted), ts: event.deleted_ts }, self)
      if (event.subtype !== 'message_changed') return toMessage(event.channel, event as Posted, self)
      // A deleted message that has replies is replaced, not removed.
      const deleted = (event.message as Posted).subtype === 'tombstone'
      return deleted ? unsent(event.channel, event.previous_message as Posted, self) : undefined
    }
    case 'agent_session_stopped': {
      const { channel, user, thread_ts, event_ts } = event
      const chat = chatAt(channel, user, thread_ts)
      return { type: 'tap', keys: [`stopped:${channel}:${event_ts}`], chat, sender: user, value: '/stop' }
    }
    case 'member_joined_channel': {
      const { channel, user, event_ts } = event
      if (user !== self.user) return undefined
      return { type: 'joined', keys: [`joined:${channel}:${event_ts}`], chat: { kind: 'group', id: channel } }
    }
    default:
      return undefined
  }
}

export function fromAction({
  type,
  trigger_id,
  user,
  channel,
  message,
  actions,
}: BlockActions): InboundEvent | undefined {
  const value = actions?.[0]?.value
  if (type !== 'block_actions' || !channel || !value) return undefined
  const chat = chatAt(channel.id, user.id, message && parentOf(message))
  return { type: 'tap', keys: [`trigger:${trigger_id}`], chat, sender: user.id, value }
}

/** `/parley new` is `/new`, and so is a `/new` that the operator has added to the app. Other words are for the agent. */
export function fromCommand(slash: SlashCommand, commands: readonly CommandInfo[]): InboundEvent {
  const names = commands.flatMap(({ name, aliases = {} }) => [
    name,
    ...Object.values<readonly string[]>(aliases).flat(),
  ])
  const isCommand = (words: string): boolean => names.includes(fold(words.split(/\s/, 1)[0] ?? ''))
  const words = decode(slash.text).trim()
  const command = [`${slash.command.slice(1)} ${words}`.trim(), words || 'help'].find(isCommand)
  return {
    type: 'message',
    keys: [`trigger:${slash.trigger_id}`],
    chat: chatAt(slash.channel_id, slash.user_id, undefined),
    sender: slash.user_id,
    text: command ? `/${command}` : words,
    mentionsBot: true,
  }
}
