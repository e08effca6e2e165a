import { type APIUser, Routes } from 'discord-api-types/v10'
import { CatchUp } from '../../core/catch-up.ts'
import type { Channel, ChannelEnv } from '../../core/channel.ts'
import { DAY, SECOND } from '../../core/clock.ts'
import { bytesOf, trusted } from '../../core/media/transfer.ts'
import { absent, DiscordApi } from './api.ts'
import { Directory } from './directory.ts'
import { Gateway } from './gateway.ts'
import { History } from './history.ts'
import { Inbound, nameOf } from './inbound.ts'
import { markup } from './markup.ts'
import { Outbound } from './outbound.ts'
import { reactions } from './reactions.ts'
import { Receiver } from './receiver.ts'
import { API_URL, type Settings } from './settings.ts'
import { Threads } from './threads.ts'

const MEDIA_URL = 'https://media.discordapp.net'
const DOMAINS = ['discordapp.com', 'discordapp.net']

export async function openDiscord(settings: Settings, env: ChannelEnv): Promise<Channel> {
  const api = new DiscordApi(await env.reveal('token', settings.token), settings.apiUrl, env)
  const directory = new Directory(api, env.state)
  const threads = new Threads(env, api, directory)
  const inbound = new Inbound(directory, threads)
  const history = new History(api, directory, threads, inbound)
  const outbound = new Outbound(env, api, directory, threads, history)
  const catchUp = new CatchUp(env, (chat, since) => history.missed(chat, since))
  const receiver = new Receiver(env, api, directory, threads, inbound, catchUp)
  const gateway = new Gateway(env, api, catchUp, (payload) => receiver.dispatch(payload))

  return {
    text: { markup, maxLength: 2000, bubbleSize: 2000, partsPerSend: 1 },
    // By its nonce at first, and then by a look at the channel's history.
    repeatableMs: DAY,
    // A channel takes about five messages in five seconds, and the preview may have been one.
    pace: { burst: 4, gapMs: SECOND },
    buttons: { max: 25 },
    files: {
      maxBytes: 10 * 2 ** 20,
      async download({ url, sticker }, signal) {
        const { apiUrl } = settings
        const address = url ?? new URL(`/stickers/${sticker}`, apiUrl === API_URL ? MEDIA_URL : apiUrl).href
        return bytesOf(await env.network.fetch(trusted(address, DOMAINS, [apiUrl]), { signal }))
      },
    },
    typing: {
      everyMs: 8 * SECOND,
      async show(chat) {
        await api.call('POST', Routes.channelTyping(await threads.open(chat)))
      },
    },
    preview: {
      timing: () => ({ firstMs: 600, everyMs: 1200 }),
      show: (chat, view, handle) => outbound.showPreview(chat, view, handle),
      remove: (chat, handle) => outbound.removePreview(chat, handle),
    },
    run: () => gateway.run(),
    send: (chat, send, signal) => outbound.send(chat, send, signal),
    mark: reactions(api, threads),
    backlog: (chat, range) => history.backlog(chat, range),
    isPrivate: (thread) => directory.isPrivate(thread),
    async personAt(address, people) {
      const place = await directory.place(address).catch(absent)
      return people.find((id) => id === place?.user)
    },
    nameOf: (chat, user) =>
      (user
        ? api.call<APIUser>('GET', Routes.user(user)).then(nameOf)
        : directory.place(chat.id).then(({ name }) => name)
      ).catch(absent),
  }
}
