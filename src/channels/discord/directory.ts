import { type APIDMChannel, type APIRole, type APIUser, ChannelType, Routes } from 'discord-api-types/v10'
import { Recent } from '../../core/recent.ts'
import type { State } from '../../core/store/state.ts'
import { absent, type DiscordApi } from './api.ts'

/** As much of a channel as every payload that describes one has. */
export interface ChannelData {
  readonly id: string
  readonly type: ChannelType
  readonly name?: string | null
  readonly guild_id?: string
  readonly parent_id?: string | null
  readonly recipients?: readonly Pick<APIUser, 'id'>[]
}

/** One of Discord's channels: a direct chat, a server channel or a thread. */
export interface Place {
  readonly id: string
  readonly name?: string | undefined
  readonly guild?: string | undefined
  /** For a thread, the channel that it is in. */
  readonly parent?: string | undefined
  /** For a direct chat, the other person. */
  readonly user?: string | undefined
  readonly isForum?: boolean
}

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread]
const FORUMS = [ChannelType.GuildForum, ChannelType.GuildMedia]

/** Who and what Discord's ids stand for. It learns from the gateway, and asks about the rest. */
export class Directory {
  readonly #api: DiscordApi
  readonly #state: State
  readonly #places = new Recent<Place>()
  readonly #directs = new Recent<string>()
  readonly #ownRoles = new Recent<string | undefined>()
  #self: string | undefined

  constructor(api: DiscordApi, state: State) {
    this.#api = api
    this.#state = state
  }

  learnSelf(id: string): void {
    this.#self = id
  }

  async self(): Promise<string> {
    this.#self ??= (await this.#api.call<APIUser>('GET', Routes.user())).id
    return this.#self
  }

  learn({ id, type, name, guild_id, parent_id, recipients }: ChannelData, guild = guild_id): Place {
    const user = type === ChannelType.DM ? recipients?.[0]?.id : undefined
    // The parent of any other channel is its category.
    const parent = (THREADS.includes(type) && parent_id) || undefined
    const place = { id, name: name ?? undefined, guild, parent, user, isForum: FORUMS.includes(type) }
    this.#places.set(id, place)
    if (user) this.#directs.set(user, id)
    if (type === ChannelType.PrivateThread) this.#state.set(`private:${id}`, true)
    return place
  }

  isPrivate(thread: string): boolean {
    return this.#state.get(`private:${thread}`) === true
  }

  learnDirect(id: string, user: string): Place {
    return this.learn({ id, type: ChannelType.DM, recipients: [{ id: user }] })
  }

  /** Rejects with a `Refusal` if there is no such channel, or the bot may not see it. */
  async place(id: string): Promise<Place> {
    return this.#places.get(id) ?? this.learn(await this.#api.call<ChannelData>('GET', Routes.channel(id)))
  }

  knownName(id: string): string | undefined {
    return this.#places.get(id)?.name
  }

  /** The channel of the direct chat with `user`. It is stored, because Discord rations opening them. */
  async direct(user: string): Promise<string> {
    const stored = this.#state.get<string>(`direct:${user}`)
    const id =
      this.#directs.get(user) ??
      stored ??
      (await this.#api.call<APIDMChannel>('POST', Routes.userChannels(), { body: { recipient_id: user } })).id
    if (id !== stored) this.#state.set(`direct:${user}`, id)
    this.learnDirect(id, user)
    return id
  }

  /** The role that Discord made for the bot. It has the bot's name, and people often pick it by mistake. */
  async ownRole(guild: string): Promise<string | undefined> {
    if (!this.#ownRoles.has(guild)) {
      const self = await this.self()
      const roles = await this.#api.call<APIRole[]>('GET', Routes.guildRoles(guild)).catch(absent)
      this.#ownRoles.set(guild, roles?.find(({ tags }) => tags?.bot_id === self)?.id)
    }
    return this.#ownRoles.get(guild)
  }

  /** A bot that is invited again gets a new role. */
  forgetRole(guild: string): void {
    this.#ownRoles.delete(guild)
  }
}
