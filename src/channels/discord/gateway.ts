import { once } from 'node:events'
import type { SessionInfo } from '@discordjs/ws'
import {
  type APIGatewayBotInfo,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  Routes,
} from 'discord-api-types/v10'
import type { CatchUp } from '../../core/catch-up.ts'
import type { ChannelEnv } from '../../core/channel.ts'
import { backoff, MINUTE, SECOND, sleep } from '../../core/clock.ts'
import { describe, type Localized } from '../../core/i18n.ts'
import { type DiscordApi, isBadToken } from './api.ts'
import { connect, type Ending } from './connection.ts'
import { strings } from './strings.ts'

/** Discord allows one new session in five seconds. The gap doubles while sessions do not last. */
const IDENTIFY_GAP_MS = 5 * SECOND
const MAX_IDENTIFY_GAP_MS = 5 * MINUTE
const LASTING_MS = 2 * MINUTE
/** Discord resets the token of a bot that uses up its day's sessions, so these are left alone. */
const SPARE_SESSIONS = 20

const FATAL: Readonly<Record<number, Localized>> = {
  [GatewayCloseCodes.AuthenticationFailed]: strings.badToken,
  [GatewayCloseCodes.InvalidShard]: strings.tooManyServers,
  [GatewayCloseCodes.ShardingRequired]: strings.tooManyServers,
  [GatewayCloseCodes.InvalidAPIVersion]: strings.outdated,
  [GatewayCloseCodes.InvalidIntents]: strings.outdated,
  [GatewayCloseCodes.DisallowedIntents]: strings.needsIntent,
}

/** Keeps the account connected to the gateway, within Discord's limits on new sessions. */
export class Gateway {
  readonly #env: ChannelEnv
  readonly #api: DiscordApi
  readonly #catchUp: CatchUp
  readonly #dispatch: (payload: GatewayDispatchPayload) => void
  #info: APIGatewayBotInfo | undefined
  #failures = 0
  #identifies = 0
  #identifyAt = 0

  constructor(env: ChannelEnv, api: DiscordApi, catchUp: CatchUp, dispatch: (payload: GatewayDispatchPayload) => void) {
    this.#env = env
    this.#api = api
    this.#catchUp = catchUp
    this.#dispatch = dispatch
  }

  /** It returns only when the account stops: after any other return the core would connect again. */
  async run(): Promise<void> {
    const env = this.#env
    const { clock, signal } = env
    let session: SessionInfo | null = null
    while (!signal.aborted) {
      const ending: Ending = await this.#connect(session)
      this.#catchUp.disconnected()
      session = ending.session
      const fatal = FATAL[ending.code ?? 0]
      if (fatal) {
        env.report({ state: 'failed', problem: fatal })
        if (ending.code === GatewayCloseCodes.DisallowedIntents) await this.#intentSwitchedOn()
        else if (!signal.aborted) await once(signal, 'abort')
      } else {
        env.report({ state: 'reconnecting', problem: strings.disconnected(ending.detail) })
        await sleep(clock, backoff(++this.#failures), signal)
      }
    }
  }

  async #connect(session: SessionInfo | null): Promise<Ending> {
    const env = this.#env
    try {
      this.#info = (session && this.#info) ?? (await this.#mayIdentify())
      env.signal.throwIfAborted()
    } catch (error) {
      const code = isBadToken(error) ? GatewayCloseCodes.AuthenticationFailed : undefined
      return { code, detail: describe(error), session }
    }
    const started = env.clock.now()
    const ending = await connect(env, {
      token: this.#api.token,
      info: this.#info,
      session,
      identifying: () => {
        this.#identifyAt = env.clock.now() + Math.min(IDENTIFY_GAP_MS * 2 ** this.#identifies++, MAX_IDENTIFY_GAP_MS)
      },
      dispatch: (payload) => {
        this.#dispatch(payload)
        if (payload.t !== GatewayDispatchEvents.Ready && payload.t !== GatewayDispatchEvents.Resumed) return
        this.#catchUp.connected()
        env.report({ state: 'receiving' })
      },
    })
    if (env.clock.now() - started > LASTING_MS) {
      this.#failures = 0
      this.#identifies = 0
    }
    return ending
  }

  async #mayIdentify(): Promise<APIGatewayBotInfo> {
    const env = this.#env
    const { clock, signal } = env
    if (this.#identifyAt > clock.now()) await sleep(clock, this.#identifyAt - clock.now(), signal)
    for (;;) {
      const info = await this.#api.call<APIGatewayBotInfo>('GET', Routes.gatewayBot(), { signal })
      const { remaining, reset_after } = info.session_start_limit
      if (remaining > SPARE_SESSIONS) return info
      env.report({ state: 'reconnecting', problem: strings.sessionsSpent(Math.ceil(reset_after / MINUTE)) })
      await sleep(clock, Math.max(reset_after, IDENTIFY_GAP_MS), signal)
    }
  }

  /** The switch is in Discord's portal, so no change of config will tell us. Asking costs no session. */
  async #intentSwitchedOn(): Promise<void> {
    const { clock, signal } = this.#env
    for (;;) {
      await sleep(clock, MINUTE, signal)
      if (signal.aborted || (await this.#api.application().catch(() => undefined))?.readsContent) return
    }
  }
}
