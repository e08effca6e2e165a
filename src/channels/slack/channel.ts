import { CatchUp } from '../../core/catch-up.ts'
import type { Channel, ChannelEnv, ChatRef } from '../../core/channel.ts'
import { DAY, MINUTE, SECOND } from '../../core/clock.ts'
import { SlackApi } from './api.ts'
import { failureOf } from './failures.ts'
import { Files } from './files.ts'
import { History } from './history.ts'
import { Intake } from './intake.ts'
import { markdown } from './markup.ts'
import { Sender } from './outbound.ts'
import { Previews } from './previews.ts'
import { Reactions } from './reactions.ts'
import { Receiver } from './receiver.ts'
import type { Settings } from './settings.ts'
import { Socket } from './socket.ts'
import { strings } from './strings.ts'
import { Workspace } from './workspace.ts'

export async function openSlack(settings: Settings, env: ChannelEnv): Promise<Channel> {
  const route = { apiUrl: settings.apiUrl, clock: env.clock, network: env.network }
  const token = await env.reveal('botToken', settings.botToken)
  const api = new SlackApi(token, route)
  const appToken = await env.reveal('appToken', settings.appToken)
  const workspace = new Workspace(api, env.state)
  const history = new History(api, workspace, env.clock)
  const catchUp = new CatchUp(env, (chat, since) => history.since(chat, since))
  const intake = new Intake(env, workspace, history, catchUp)
  const sender = new Sender(api, workspace, history)
  const files = new Files({ env, api, apiUrl: settings.apiUrl, token, workspace, history })
  const reactions = new Reactions(api, workspace)
  const receiver = new Receiver(
    env,
    workspace,
    catchUp,
    () => new Socket(appToken, route, env, (envelope) => intake.take(envelope)),
  )

  /** Only threads have a status. */
  async function setStatus(chat: ChatRef, status: 'processing' | 'active'): Promise<void> {
    if (!chat.thread) return
    const session = { channel_id: await workspace.channelOf(chat), thread_ts: chat.thread, status }
    await api.call('agents.sessions.setStatus', (client) => client.agents.sessions.setStatus(session))
  }

  return {
    text: { markup: markdown, maxLength: 12_000, bubbleSize: 4000, partsPerSend: 1 },
    repeatableMs: DAY,
    pace: { burst: 3, gapMs: SECOND },
    buttons: { max: 25 },
    files: { maxBytes: 1e9, download: (source, signal) => files.download(source, signal) },
    swallowsSlashes: true,
    typing: {
      everyMs: MINUTE,
      show: (chat) => setStatus(chat, 'processing'),
      hide: (chat) => setStatus(chat, 'active'),
    },
    preview: new Previews(api, workspace),
    run: () => receiver.run(),
    mark: (chat, messageId, mark) => reactions.set(chat, messageId, mark),
    backlog: (chat, range) => history.backlog(chat, range),
    nameOf: (chat, user) => workspace.nameOf(chat, user),
    personAt: (address, people) => workspace.personAt(address, people),

    notes() {
      const lacking = workspace.identity?.lacking ?? []
      return lacking.length > 0 ? [strings.missingScopes(lacking.join(', '))] : []
    },

    send(chat, send, signal) {
      const file = send.parts[0]?.file
      return (file ? files.send(chat, file, send, signal) : sender.send(chat, send, signal)).catch((error: unknown) => {
        if (failureOf(error).kind === 'login') receiver.renew()
        throw error
      })
    },
  }
}
