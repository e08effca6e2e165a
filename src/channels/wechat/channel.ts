import { join } from 'node:path'
import { type Channel, type ChannelEnv, type ChatRef, type Health, SendError } from '../../core/channel.ts'
import { DAY, MINUTE, SECOND } from '../../core/clock.ts'
import { transportFailure } from '../../core/http.ts'
import { Problem } from '../../core/i18n.ts'
import { tryLock } from '../../core/lock.ts'
import { sharedFolder } from '../../core/paths.ts'
import { within } from '../../core/tasks.ts'
import { flatText } from '../../core/text/markup.ts'
import { Ilink, IlinkError, REFUSED } from './api.ts'
import { loginOf } from './cursor.ts'
import { markup } from './markup.ts'
import { Cdn } from './media.ts'
import { poll } from './poll.ts'
import type { Settings } from './settings.ts'
import { strings } from './strings.ts'

const TYPING = { on: 1, off: 2 }

function failureOf(error: unknown): SendError {
  if (error instanceof SendError) return error
  if (!(error instanceof IlinkError)) return transportFailure(error)
  if (error.isStaleLogin) return new SendError('login', error.message)
  if (error.codes.includes(REFUSED)) return new SendError('budget', error.message)
  // -1 is "system busy" throughout Tencent's APIs.
  if (error.status >= 500 || error.codes.includes(-1)) return new SendError('faulted', error.message)
  return new SendError([403, 408, 429].includes(error.status) ? 'retry' : 'rejected', error.message)
}

export async function openWeChat(settings: Settings, env: ChannelEnv): Promise<Channel> {
  const { clock, signal, state } = env
  const token = await env.reveal('token', settings.token)
  const api = new Ilink(env.network, settings.apiUrl, settings.clientVersion, token)
  const cdn = new Cdn(api, env.network, settings)
  const login = loginOf(settings.apiUrl, token)
  const call = (path: string, fields: object): Promise<Record<string, unknown>> =>
    within(clock, 10 * SECOND, signal, (own) => api.post(path, fields, own))
  const contextOf = (chat: ChatRef): string | undefined => state.get<string>(`context:${chat.id}`)

  /** Tencent's client makes no call at all with a token that has been called stale. */
  let stale = false
  const report = (health: Health): void => {
    stale = 'problem' in health && health.problem === strings.scanAgain
    env.report(health)
  }

  async function setTyping(chat: ChatRef, status: number): Promise<void> {
    if (stale) return
    const key = `typing:${chat.id}`
    let ticket = state.get<{ login: string; value: unknown; until: number }>(key)
    if (ticket?.login !== login || ticket.until < clock.now()) {
      const { typing_ticket } = await call('getconfig', { ilink_user_id: chat.id, context_token: contextOf(chat) })
      if (!typing_ticket) return
      ticket = { login, value: typing_ticket, until: clock.now() + DAY }
      state.set(key, ticket)
    }
    await call('sendtyping', { ilink_user_id: chat.id, typing_ticket: ticket.value, status }).catch(() =>
      state.delete(key),
    )
  }

  return {
    // Tencent's client splits at 4,000, but whether the server counts characters or bytes is not known.
    text: {
      markup: settings.markdown === 'flat' ? flatText : markup,
      maxLength: 4000,
      bubbleSize: 2000,
      partsPerSend: 1,
    },
    // Only the first message with a given `client_id` is shown.
    repeatableMs: DAY,
    pace: { burst: 2, gapMs: 2 * SECOND },
    budget: { renewal: 'replaces', retryMs: [20 * SECOND, 2 * MINUTE], aheadAbove: 6 },
    files: { maxBytes: 100 * 2 ** 20, download: (source, own) => cdn.download(source, own) },
    typing: {
      everyMs: 5 * SECOND,
      show: (chat) => setTyping(chat, TYPING.on),
      hide: (chat) => setTyping(chat, TYPING.off),
    },

    async run() {
      // Two pollers may take each other's messages with no error, so one on this machine is kept out by a lock.
      const unlock = tryLock(join(sharedFolder(), `wechat-${login}.lock`))
      if (!unlock) throw new Problem(strings.secondPoller)
      try {
        call('msg/notifystart', {}).catch(() => {})
        await poll(api, env, login, report)
        if (!stale) await api.post('msg/notifystop', {}, AbortSignal.timeout(SECOND)).catch(() => {})
      } finally {
        unlock()
      }
    },

    async send(chat, { parts, key }, own) {
      if (stale) throw new SendError('login', 'the login has expired')
      const msg = {
        from_user_id: '',
        to_user_id: chat.id,
        client_id: `parley-${key}`,
        message_type: 2,
        message_state: 2,
        context_token: contextOf(chat),
      }
      try {
        const item_list = await Promise.all(
          parts.map(({ text, file }) => (file ? cdn.upload(chat, file, own) : { type: 1, text_item: { text } })),
        )
        const { message_id } = await api.post('sendmessage', { msg: { ...msg, item_list } }, own)
        return message_id ? { ids: [String(message_id)] } : { ids: [], unconfirmed: true }
      } catch (error) {
        const failure = failureOf(error)
        if (failure.kind === 'login') report({ state: 'failed', problem: strings.scanAgain })
        throw failure
      }
    },
  }
}
