import type { ChatRef } from '../../core/channel.ts'
import type { State } from '../../core/store/state.ts'
import type { SlackApi } from './api.ts'
import { Refusal, unlessFinal } from './failures.ts'
import { type Identity, identityOf } from './identity.ts'

export const isDirect = (channel: string): boolean => channel.startsWith('D')

/** Who the bot is, and where its chats are. A direct chat goes by its person's id, which is not its channel's. */
export class Workspace {
  readonly #api: SlackApi
  readonly #state: State
  identity: Identity | undefined

  constructor(api: SlackApi, state: State) {
    this.#api = api
    this.#state = state
  }

  async verify(): Promise<Identity> {
    this.identity = await identityOf(this.#api)
    return this.identity
  }

  async self(): Promise<Identity> {
    return this.identity ?? this.verify()
  }

  remember(user: string, channel: string): void {
    if (this.#state.get(`dm:${user}`) !== channel) this.#state.set(`dm:${user}`, channel)
  }

  async channelOf({ kind, id }: ChatRef): Promise<string> {
    const known = kind === 'group' ? id : this.#state.get<string>(`dm:${id}`)
    if (known) return known
    const { channel } = await this.#api.call('conversations.open', (client) => client.conversations.open({ users: id }))
    if (!channel?.id) throw new Refusal('rejected', 'channel_not_found')
    this.remember(id, channel.id)
    return channel.id
  }

  /** Asking about the channel itself would take a scope that nothing else needs. */
  async personAt(channel: string, people: readonly string[]): Promise<string | undefined> {
    for (const id of people)
      if ((await this.channelOf({ kind: 'direct', id }).catch(unlessFinal)) === channel) return id
    return undefined
  }

  async nameOf(chat: ChatRef, user: string | undefined): Promise<string | undefined> {
    if (!user) {
      const found = this.#api.call('conversations.info', (client) => client.conversations.info({ channel: chat.id }))
      return (await found.catch(unlessFinal))?.channel?.name
    }
    const found = await this.#api.call('users.info', (client) => client.users.info({ user })).catch(unlessFinal)
    return found?.user?.profile?.display_name || found?.user?.real_name || found?.user?.name
  }
}
