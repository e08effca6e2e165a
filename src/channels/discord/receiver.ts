import {
  type APIInteraction,
  type APIInteractionResponse,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  type GatewayMessageCreateDispatchData,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  Routes,
} from 'discord-api-types/v10'
import type { CatchUp } from '../../core/catch-up.ts'
import { type ChannelEnv, type InboundEvent, SendError } from '../../core/channel.ts'
import { backoff, sleep } from '../../core/clock.ts'
import { Queues } from '../../core/queues.ts'
import { onceThereIsRoom } from '../../core/room.ts'
import type { DiscordApi } from './api.ts'
import type { Directory } from './directory.ts'
import { type Inbound, nameOf } from './inbound.ts'
import { menuOf } from './menu.ts'
import { NOBODY } from './outbound.ts'
import { timeOf } from './snowflake.ts'
import type { Threads } from './threads.ts'

const MAX_TRIES = 20

/** Acts on what the gateway sends. */
export class Receiver {
  readonly #env: ChannelEnv
  readonly #api: DiscordApi
  readonly #directory: Directory
  readonly #threads: Threads
  readonly #inbound: Inbound
  readonly #catchUp: CatchUp
  readonly #queues = new Queues<string>()
  #hasMenu = false

  constructor(
    env: ChannelEnv,
    api: DiscordApi,
    directory: Directory,
    threads: Threads,
    inbound: Inbound,
    catchUp: CatchUp,
  ) {
    this.#env = env
    this.#api = api
    this.#directory = directory
    this.#threads = threads
    this.#inbound = inbound
    this.#catchUp = catchUp
  }

  dispatch({ t, d }: GatewayDispatchPayload): void {
    const directory = this.#directory
    switch (t) {
      case GatewayDispatchEvents.Ready:
        directory.learnSelf(d.user.id)
        this.#env.spawn('publishing commands', () => this.#publishMenu(d.application.id))
        break
      case GatewayDispatchEvents.GuildCreate:
        directory.forgetRole(d.id)
        if (!d.unavailable) for (const channel of [...d.channels, ...d.threads]) directory.learn(channel, d.id)
        break
      case GatewayDispatchEvents.ChannelCreate:
      case GatewayDispatchEvents.ChannelUpdate:
      case GatewayDispatchEvents.ThreadCreate:
        directory.learn(d)
        break
      case GatewayDispatchEvents.ThreadDelete:
        this.#inOrder(d.id, async () => [{ type: 'left', keys: [], chat: this.#threads.chatAt(directory.learn(d)) }])
        break
      case GatewayDispatchEvents.MessageCreate:
        this.#inOrder(d.channel_id, () => this.#created(d))
        break
      case GatewayDispatchEvents.MessageDelete:
        this.#inOrder(d.channel_id, () => this.#deleted(d.channel_id, [d.id]))
        break
      case GatewayDispatchEvents.MessageDeleteBulk:
        this.#inOrder(d.channel_id, () => this.#deleted(d.channel_id, d.ids))
        break
      case GatewayDispatchEvents.InteractionCreate:
        this.#env.spawn('an interaction', () => this.#interact(d))
        break
    }
  }

  /** Reading an event may take a call to Discord, and the channel's later events must not overtake it. */
  #inOrder(channel: string, read: () => Promise<InboundEvent[]>): void {
    this.#env.spawn('receiving', () =>
      this.#queues
        .run(channel, async () => this.#catchUp.receive(await this.#persist(read)))
        .catch((error: unknown) => this.#env.log.warn(`${this.#env.name}: an event was not stored`, error)),
    )
  }

  async #persist<T>(work: () => Promise<T>): Promise<T> {
    const { clock, signal } = this.#env
    for (let tries = 1; ; tries++) {
      try {
        return await onceThereIsRoom(this.#env, work)
      } catch (error) {
        const passing = error instanceof SendError && error.kind !== 'rejected' && error.kind !== 'login'
        if (!passing || tries === MAX_TRIES) throw error
        await sleep(clock, error.retryAfterMs ?? backoff(tries), signal)
        signal.throwIfAborted()
      }
    }
  }

  async #created(message: GatewayMessageCreateDispatchData): Promise<InboundEvent[]> {
    const { channel_id, guild_id, author } = message
    if (author.id === (await this.#directory.self())) return []
    const place = guild_id
      ? await this.#directory.place(channel_id)
      : this.#directory.learnDirect(channel_id, author.id)
    const event = await this.#inbound.read(message, place)
    return event ? [event] : []
  }

  async #deleted(channel: string, ids: readonly string[]): Promise<InboundEvent[]> {
    const place = await this.#directory.place(channel)
    // A message that began a thread is filed under that thread.
    const begun = place.user || place.parent ? [] : this.#env.knownChats()
    return ids.map((id) => ({
      type: 'unsent',
      keys: [],
      id,
      chat: begun.find(({ thread }) => thread === id) ?? this.#threads.chatAt(place),
      sender: place.user,
    }))
  }

  /** It waits for nothing else: Discord tells the person that it failed unless it is answered within three seconds. */
  async #interact(interaction: APIInteraction): Promise<void> {
    const { id, channel, guild_id } = interaction
    const user = interaction.member?.user ?? interaction.user
    if (!user || !channel) return
    const place = guild_id ? this.#directory.learn(channel, guild_id) : this.#directory.learnDirect(channel.id, user.id)
    const chat = this.#threads.chatAt(place)
    const chatName = this.#directory.knownName(chat.id)
    const base = { keys: [id], chat, chatName, sender: user.id, senderName: nameOf(user), sentAt: timeOf(id) }
    if (interaction.type === InteractionType.MessageComponent) {
      await this.#env.receive([{ ...base, type: 'tap', value: interaction.data.custom_id }])
      await this.#answer(interaction, { type: InteractionResponseType.DeferredMessageUpdate })
    } else if (interaction.type === InteractionType.ApplicationCommand) {
      const text = `/${interaction.data.name}`
      // A command leaves no message, so its echo stands in: for the others to see, and to be replied and reacted to.
      const echo = await this.#answer(interaction, {
        type: InteractionResponseType.ChannelMessageWithSource,
        data: { content: text, flags: MessageFlags.SuppressNotifications, allowed_mentions: NOBODY },
      })
      await this.#env.receive([{ ...base, type: 'message', id: echo, text, inThread: Boolean(place.parent) }])
    }
  }

  /** Returns the id of the message that the answer made, if any. */
  async #answer({ id, token }: APIInteraction, body: APIInteractionResponse): Promise<string | undefined> {
    try {
      const result = await this.#api.call<RESTPostAPIInteractionCallbackWithResponseResult>(
        'POST',
        Routes.interactionCallback(id, token),
        { body, auth: false, query: new URLSearchParams({ with_response: 'true' }) },
      )
      return result.interaction.response_message_id
    } catch (error) {
      this.#env.log.warn(`${this.#env.name}: could not acknowledge an interaction`, error)
      return undefined
    }
  }

  async #publishMenu(application: string): Promise<void> {
    const env = this.#env
    if (this.#hasMenu) return
    try {
      const body = menuOf(env.commands(), env.language)
      await this.#persist(() => this.#api.call('PUT', Routes.applicationCommands(application), { body }))
      this.#hasMenu = true
    } catch (error) {
      env.log.warn(`${env.name}: could not publish the commands`, error)
    }
  }
}
