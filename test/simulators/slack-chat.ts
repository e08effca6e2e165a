import { randomUUID } from 'node:crypto'
import type {
  AgentSessionStoppedEvent,
  AppMentionEvent,
  GenericMessageEvent,
  MemberJoinedChannelEvent,
  MessageDeletedEvent,
  SlackEvent,
} from '@slack/types'
import type { BlockActions, SlashCommand } from '../../src/channels/slack/inbound.ts'
import { Phone, TYPICAL } from './server.ts'

/** A direct chat or a channel, with all of its threads. `bubbles` are the bot's final messages. */
export class SlackChat extends Phone {
  /** Everybody's messages, as history gives them. */
  messages = []
  /** Each has `via`, the `views` that it went through, and whether it is `gone`. */
  previews = []
  /** The bot's reactions, by message. */
  reactions = new Map()
  statuses = []
  archived = false

  constructor(platform, { id, channel, name }) {
    super(platform)
    Object.assign(this, { platform, id, channel, name, direct: channel !== id })
  }

  add(fields) {
    const message = { type: 'message', ts: this.platform.nextTs(), ...fields }
    const root = this.messages.find(({ ts }) => ts === message.thread_ts)
    if (root) {
      Object.assign(root, { thread_ts: root.ts, latest_reply: message.ts })
      message.parent_user_id = root.user
    }
    this.messages.push(message)
    return message
  }

  #userOf(from) {
    return from ? this.platform.user(from).id : this.id
  }

  #envelopeOf(event: SlackEvent) {
    const { teamId: team_id, appId: api_app_id } = this.platform
    return ['events_api', { type: 'event_callback', team_id, api_app_id, event_id: `Ev${randomUUID()}`, event }]
  }

  /** Also hands something over again. */
  async deliver(said) {
    await Promise.all(said.envelopes.map(([type, payload]) => this.platform.sockets.deliver(type, payload)))
    return said
  }

  emit(event: SlackEvent) {
    return this.deliver({ envelopes: [this.#envelopeOf(event)] })
  }

  /** `text` is in Slack's own syntax. A leading slash would be swallowed, so it is typed after `/parley`. */
  say(text, { from, thread, ...extra } = {}) {
    if (text.startsWith('/')) return this.slash('/parley', text.slice(1), from)
    const message = this.add({ user: this.#userOf(from), text, ...(thread && { thread_ts: thread }), ...extra })
    const common = { ...message, channel: this.channel, event_ts: message.ts }
    const events: (GenericMessageEvent | AppMentionEvent)[] = [
      { ...common, channel_type: this.direct ? 'im' : 'channel' },
    ]
    if (!this.direct && text.includes(`<@${this.platform.botUser}>`)) events.push({ ...common, type: 'app_mention' })
    return this.deliver({ ts: message.ts, envelopes: events.map((event) => this.#envelopeOf(event)) })
  }

  sendFile({ kind, bytes, name = TYPICAL[kind][1], caption = '', from, ...extra }) {
    const path = `/files-pri/${randomUUID()}`
    this.platform.offers.set(path, bytes)
    const file = {
      name,
      mimetype: TYPICAL[kind][0],
      size: bytes.length,
      url_private_download: this.platform.url + path,
    }
    return this.say(caption, { from, subtype: 'file_share', files: [{ ...file, ...extra }] })
  }

  mention(from, text, extra = {}) {
    return this.say(`<@${this.platform.botUser}> ${text}`, { from, ...extra })
  }

  slash(command, text, from?, channel_id = this.channel) {
    const payload: SlashCommand = { command, text, channel_id, user_id: this.#userOf(from), trigger_id: randomUUID() }
    return this.deliver({ envelopes: [['slash_commands', payload]] })
  }

  tap(bubble, index, from?) {
    const payload: BlockActions = {
      type: 'block_actions',
      trigger_id: randomUUID(),
      user: { id: this.#userOf(from) },
      channel: { id: this.channel },
      message: this.messages.find(({ ts }) => ts === bubble.ts),
      actions: [bubble.buttons[index]],
    }
    return this.deliver({ envelopes: [['interactive', payload]] })
  }

  pressStop(thread_ts, from?) {
    const event: AgentSessionStoppedEvent = {
      type: 'agent_session_stopped',
      channel: this.channel,
      user: this.#userOf(from),
      thread_ts,
      streaming_message_ts: [],
      event_ts: this.platform.nextTs(),
    }
    return this.emit(event)
  }

  invite() {
    const { botUser: user, teamId: team } = this.platform
    const event: MemberJoinedChannelEvent = {
      type: 'member_joined_channel',
      user,
      team,
      channel: this.channel,
      channel_type: 'C',
      event_ts: this.platform.nextTs(),
    }
    return this.emit(event)
  }

  /** Slack tells of every deletion, the bot's own included. */
  unsend({ ts: deleted_ts }) {
    const previous_message = this.messages.find(({ ts }) => ts === deleted_ts)
    this.messages = this.messages.filter((message) => message !== previous_message)
    const ts = this.platform.nextTs()
    const event: MessageDeletedEvent = {
      type: 'message',
      subtype: 'message_deleted',
      hidden: true,
      channel: this.channel,
      channel_type: this.direct ? 'im' : 'channel',
      ts,
      event_ts: ts,
      deleted_ts,
      previous_message,
    }
    return this.emit(event)
  }

  /** Waits until the bot's reactions to a message are exactly `names`. */
  marked({ ts }, ...names) {
    return this.platform.until(() => String([...(this.reactions.get(ts) ?? [])]) === String(names), `${names}`)
  }
}
