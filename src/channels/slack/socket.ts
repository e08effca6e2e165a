import { SocketModeClient } from '@slack/socket-mode'
import type { ChannelEnv } from '../../core/channel.ts'
import { SECOND } from '../../core/clock.ts'
import { within } from '../../core/tasks.ts'
import { clientOptions, type Route, silence } from './api.ts'
import { blameAppToken } from './identity.ts'

export interface Envelope {
  readonly envelope_id?: string
  readonly type: string
  readonly body: unknown
  ack(): Promise<void>
}

interface Frame {
  readonly type?: string
  readonly num_connections?: number
  readonly reason?: string
}

const CONNECT_MS = 20 * SECOND
/** The SDK pings three times in this long, and closes a socket that has answered none. */
const PONG_MS = 9 * SECOND

/** One Socket Mode connection. It does not reconnect: the SDK's way of doing so rejects where nobody can catch it. */
export class Socket {
  readonly #client: SocketModeClient
  readonly #env: ChannelEnv
  /** How many connections the app had when this one opened, itself included. */
  connections = 1
  /** Why Slack asked for it to be closed, if it did. */
  farewell: string | undefined
  readonly closed: Promise<void>

  constructor(appToken: string, route: Route, env: ChannelEnv, take: (envelope: Envelope) => Promise<void>) {
    const client = new SocketModeClient({
      appToken,
      logger: silence,
      autoReconnectEnabled: false,
      clientPingTimeout: PONG_MS,
      clientOptions: clientOptions(route),
      dispatcher: route.network.dispatcher,
    })
    // The SDK's listener rejects on an odd frame, unheard, and keeps what `hello` and `disconnect` say to itself.
    const listeners = client.listeners('ws_message')
    client.removeAllListeners('ws_message')
    client.on('ws_message', (data: unknown, ...rest: unknown[]) => {
      const read = async (): Promise<unknown> => {
        if (typeof data === 'string') this.#note(JSON.parse(data) as Frame)
        return Promise.all(listeners.map((listener) => listener(data, ...rest)))
      }
      // Not the error itself, which may quote what somebody wrote.
      read().catch(() => env.log.warn(`${env.name}: skipped a frame that could not be read`))
    })
    client.on('slack_event', (envelope: Envelope) => {
      if (envelope.envelope_id) env.spawn('receiving', () => take(envelope))
    })
    this.closed = new Promise((resolve) => client.once('disconnected', () => resolve()))
    this.#client = client
    this.#env = env
  }

  #note({ type, num_connections, reason }: Frame): void {
    if (type === 'hello') this.connections = num_connections ?? 1
    if (type === 'disconnect') this.farewell = reason
  }

  async open(): Promise<void> {
    await within(this.#env.clock, CONNECT_MS, this.#env.signal, () => this.#client.start()).catch((error: unknown) =>
      blameAppToken(error ?? new Error('The socket closed before Slack said hello')),
    )
  }

  close(): Promise<void> {
    return this.#client.disconnect()
  }
}
