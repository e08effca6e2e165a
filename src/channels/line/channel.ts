import { once } from 'node:events'
import { HTTPFetchError, type messagingApi, validateSignature, type webhook } from '@line/bot-sdk'
import { type Channel, type ChannelEnv, type ChatRef, type Send, SendError } from '../../core/channel.ts'
import { DAY, SECOND } from '../../core/clock.ts'
import { plainText } from '../../core/text/markup.ts'
import type { WebhookHandler } from '../../core/webhooks.ts'
import { LineApi, statusOf } from './api.ts'
import { endpointOf } from './endpoint.ts'
import { toEvent } from './inbound.ts'
import { download, fileMessage } from './media.ts'
import { failureOf, toMessage, withButtons } from './outbound.ts'
import { isRoom, Quota, RECHECK_MS } from './quota.ts'
import type { Settings } from './settings.ts'
import { strings } from './strings.ts'

type Sent = { sentMessages?: messagingApi.SentMessage[] } | null

function webhookHandler(secret: string, env: ChannelEnv): WebhookHandler {
  const convert = (event: webhook.Event) => {
    try {
      return toEvent(event) ?? []
    } catch (error) {
      // One odd event must not take the others in its request with it.
      env.log.warn(`${env.name}: skipped an event that could not be read`, error)
      return []
    }
  }
  return async (body, headers) => {
    const signature = headers['x-line-signature']
    if (typeof signature !== 'string' || !validateSignature(body, secret, signature)) return 401
    let events: unknown
    try {
      events = JSON.parse(body.toString()).events
    } catch {
      return 400
    }
    if (!Array.isArray(events)) return 400
    await env.receive(events.flatMap(convert))
    return 200
  }
}

export async function openLine(settings: Settings, env: ChannelEnv): Promise<Channel> {
  const { clock, signal, log } = env
  const channelSecret = await env.reveal('channelSecret', settings.channelSecret)
  const accessToken = settings.accessToken && (await env.reveal('accessToken', settings.accessToken))
  const api = new LineApi(
    { apiUrl: settings.apiUrl, channelId: settings.channelId, channelSecret, accessToken },
    env,
    (token) => log.hide(token),
  )
  const quota = new Quota(api, clock, settings.pushReservePercent)
  let listening = false
  const reportLogin = (error?: unknown): void => {
    const refused = error instanceof SendError && error.kind === 'login'
    if (refused) env.report({ state: 'failed', problem: accessToken ? strings.badToken : strings.badCredentials })
    else if (listening) env.report({ state: 'receiving' })
  }

  async function deliver(chat: ChatRef, send: Send): Promise<Sent> {
    const { parts, key, token } = send
    // Among other parts, a sentence takes the file's place and they still go.
    if (!send.publish && parts.every(({ file }) => file)) throw new SendError('rejected', 'there is no public address')
    const messages = await Promise.all(
      parts.map(async (part) =>
        part.file ? withButtons(await fileMessage(part.file, send, env), part) : toMessage(part),
      ),
    )
    if (token) return api.call((client) => client.replyMessage({ replyToken: token, messages }))
    try {
      const sent = await api.call((client) => client.pushMessage({ to: chat.id, messages }, key))
      quota.spent(chat)
      return sent
    } catch (error) {
      // An earlier try with this retry key got through.
      if (error instanceof HTTPFetchError && error.status === 409) return JSON.parse(error.body || '{}') as Sent
      throw error
    }
  }

  return {
    text: { markup: plainText, maxLength: 5000, bubbleSize: 5000, partsPerSend: 5 },
    // A retry key is good for a day, and a reply token works only once.
    repeatableMs: DAY,
    pace: { burst: 1, gapMs: 0 },
    budget: {
      renewal: 'adds',
      retryMs: [],
      paid: { affordable: (chat) => quota.affordable(chat), recheckMs: RECHECK_MS },
    },
    buttons: { max: 13 },
    endpoint: endpointOf(api),
    files: {
      maxBytes: 200e6,
      download: (source, own) => download({ api, dataApiUrl: settings.dataApiUrl, env }, source, own),
    },
    typing: {
      // The animation ends with our next message, so it is renewed well before its time is up.
      everyMs: 15 * SECOND,
      async show(chat) {
        if (settings.loadingAnimation && chat.kind === 'direct')
          await api.call((client) => client.showLoadingAnimation({ chatId: chat.id, loadingSeconds: 20 }))
      },
    },
    notes: () => quota.notes(),

    async run() {
      await env.serveWebhook(webhookHandler(channelSecret, env))
      listening = true
      // This also proves the credentials. Messages are taken even if they are wrong, and answered once they are mended.
      await quota.refresh().then(() => reportLogin(), reportLogin)
      if (!signal.aborted) await once(signal, 'abort')
    },

    async send(chat, send) {
      try {
        const sent = await deliver(chat, send)
        reportLogin()
        return { ids: sent?.sentMessages?.map(({ id }) => id) ?? [] }
      } catch (error) {
        const failure = failureOf(error)
        if (failure.kind === 'login') reportLogin(failure)
        if (failure.kind === 'budget') quota.refused()
        throw failure
      }
    },

    nameOf: (chat, user) =>
      api
        .call(async (client) => {
          if (!user) return isRoom(chat) ? undefined : (await client.getGroupSummary(chat.id)).groupName
          if (chat.kind === 'direct') return (await client.getProfile(user)).displayName
          return (
            await (isRoom(chat)
              ? client.getRoomMemberProfile(chat.id, user)
              : client.getGroupMemberProfile(chat.id, user))
          ).displayName
        })
        .catch((error: unknown) => (statusOf(error) === 404 ? undefined : Promise.reject(error))),
  }
}
