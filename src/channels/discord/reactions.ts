import { Routes } from 'discord-api-types/v10'
import type { Channel, Mark } from '../../core/channel.ts'
import { Recent } from '../../core/recent.ts'
import type { DiscordApi } from './api.ts'
import type { Threads } from './threads.ts'

const EMOJI: Readonly<Record<Mark, string>> = { taken: '👀', done: '✅', failed: '❌', stopped: '🛑', quiet: '🫡' }

/** Discord keeps every reaction, so the one before is taken away by name. */
export function reactions(api: DiscordApi, threads: Threads): NonNullable<Channel['mark']> {
  const shown = new Recent<Mark>()
  return async (chat, messageId, mark) => {
    const channel = await threads.channelHolding(chat, messageId)
    const react = (method: 'PUT' | 'DELETE', which: Mark): Promise<unknown> =>
      api.call(method, Routes.channelMessageOwnReaction(channel, messageId, encodeURIComponent(EMOJI[which])))
    // A turn that ends after a restart was taken before it.
    const before = shown.get(messageId) ?? (mark === 'quiet' ? mark : 'taken')
    await react('PUT', mark)
    shown.set(messageId, mark)
    if (before !== mark) await react('DELETE', before)
  }
}
