import {
  CloseCodes,
  Encoding,
  type IContextFetchingStrategy,
  type SessionInfo,
  WebSocketShard,
  WebSocketShardDestroyRecovery,
  WebSocketShardEvents,
} from '@discordjs/ws'
import {
  type APIGatewayBotInfo,
  type GatewayDispatchPayload,
  GatewayIntentBits,
  GatewayVersion,
} from 'discord-api-types/v10'
import type { ChannelEnv } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { describe } from '../../core/i18n.ts'
import { ambientNetwork } from '../../core/network/network.ts'
import { socketLifetime } from './socket.ts'

const INTENTS =
  GatewayIntentBits.Guilds |
  GatewayIntentBits.GuildMessages |
  GatewayIntentBits.DirectMessages |
  GatewayIntentBits.MessageContent
const STEP_TIMEOUT_MS = 15 * SECOND
/** The SDK calls these private methods without awaiting them, so a frame that it cannot read would end the process. */
const UNAWAITED = ['internalConnect', 'onMessage', 'onClose', 'heartbeat']

export interface Dial {
  readonly token: string
  readonly info: APIGatewayBotInfo
  /** The session to resume. Without one, a new one is started. */
  readonly session: SessionInfo | null
  identifying(): void
  dispatch(payload: GatewayDispatchPayload): void
}

export interface Ending {
  /** Discord's close code, if it closed the socket. */
  readonly code: number | undefined
  readonly detail: string
  /** What can still be resumed. */
  readonly session: SessionInfo | null
}

/** Holds one gateway socket until it ends, or the account does. It never rejects and never reconnects. */
export async function connect(env: ChannelEnv, dial: Dial): Promise<Ending> {
  const { promise: ended, resolve } = Promise.withResolvers<Ending>()
  let { session } = dial
  let code: number | undefined
  let fault: string | undefined
  const end = (detail: string, resumable = true): void => resolve({ code, detail, session: resumable ? session : null })
  const strategy: IContextFetchingStrategy = {
    options: {
      token: dial.token,
      intents: INTENTS,
      gatewayInformation: dial.info,
      shardCount: 1,
      version: GatewayVersion,
      encoding: Encoding.JSON,
      compression: null,
      useIdentifyCompression: false,
      identifyProperties: { os: process.platform, browser: 'dsh-parley', device: 'dsh-parley' },
      initialPresence: null,
      largeThreshold: null,
      handshakeTimeout: STEP_TIMEOUT_MS,
      helloTimeout: STEP_TIMEOUT_MS,
      readyTimeout: STEP_TIMEOUT_MS,
    },
    retrieveSessionInfo: () => session,
    updateSessionInfo(_shard, latest) {
      session = latest
    },
    waitForIdentify: async () => dial.identifying(),
  }

  const shard = new WebSocketShard(strategy, 0)
  const destroy = shard.destroy.bind(shard)
  // Left to itself, the SDK reconnects twice a second for ever, and cannot be stopped between two tries.
  shard.destroy = async ({ reason, recover } = {}) =>
    end(fault ?? reason ?? `close code ${code}`, recover === WebSocketShardDestroyRecovery.Resume)
  for (const name of UNAWAITED) {
    const method = Reflect.get(shard, name) as (...args: unknown[]) => Promise<void>
    Reflect.set(shard, name, (...args: unknown[]) => method.apply(shard, args).catch((error) => end(describe(error))))
  }
  const note = (error: Error): void => {
    fault = describe(error)
  }
  shard.on(WebSocketShardEvents.Error, note).on(WebSocketShardEvents.SocketError, note)
  shard.on(WebSocketShardEvents.Dispatch, (payload) => env.spawn('an event', () => dial.dispatch(payload)))
  shard.on(WebSocketShardEvents.Closed, (closedWith) => {
    code = closedWith
    // The SDK takes this code for its own doing, and would wait for ever.
    if (code === CloseCodes.Resuming) end(`close code ${code}`)
  })

  const stop = (): void => end('stopped', false)
  const lifetime = new AbortController()
  env.signal.addEventListener('abort', stop)
  // It rejects only after an `error` event, and an ending follows each of those.
  ambientNetwork.run(env.network, () => socketLifetime.run(lifetime.signal, () => shard.connect())).catch(() => {})
  const ending = await ended
  env.signal.removeEventListener('abort', stop)
  // A normal close would make Discord forget the session.
  destroy({ code: ending.session ? CloseCodes.Resuming : CloseCodes.Normal }).catch(() => {})
  lifetime.abort()
  return ending
}
