import type { CatchUp } from '../../core/catch-up.ts'
import type { ChannelEnv } from '../../core/channel.ts'
import { backoff, MINUTE, SECOND, sleep } from '../../core/clock.ts'
import { describe, Problem } from '../../core/i18n.ts'
import { failureOf } from './failures.ts'
import type { Socket } from './socket.ts'
import { strings } from './strings.ts'
import type { Workspace } from './workspace.ts'

/** Slack goes on counting a connection of ours that died, so another is believed only when it is still there later. */
const CONFIRM_MS = MINUTE
const RECOUNT_MS = 10 * MINUTE
/** A connection that ends sooner than this counts as a failed try. */
const STEADY_MS = 10 * SECOND

/** Keeps one socket open, and says how that is going. */
export class Receiver {
  readonly #env: ChannelEnv
  readonly #workspace: Workspace
  readonly #catchUp: CatchUp
  readonly #newSocket: () => Socket
  #renew = new AbortController()
  #crowded = false

  constructor(env: ChannelEnv, workspace: Workspace, catchUp: CatchUp, newSocket: () => Socket) {
    this.#env = env
    this.#workspace = workspace
    this.#catchUp = catchUp
    this.#newSocket = newSocket
    env.signal.addEventListener('abort', () => this.renew())
  }

  /** Connects afresh, which checks both tokens again. */
  renew(): void {
    this.#renew.abort()
  }

  async run(): Promise<void> {
    const { clock, signal } = this.#env
    for (let failures = 0; !signal.aborted;) {
      const began = clock.now()
      let asked: number | undefined
      try {
        await this.#listen()
      } catch (error) {
        if (error instanceof Problem) throw error
        asked = failureOf(error).retryAfterMs
        this.#env.report({ state: 'reconnecting', problem: strings.unreachable(describe(error)) })
      }
      failures = clock.now() - began > STEADY_MS ? 1 : failures + 1
      await sleep(clock, asked ?? backoff(failures), signal)
    }
  }

  async #listen(): Promise<void> {
    const { clock, signal } = this.#env
    await this.#workspace.verify()
    const renew = new AbortController()
    this.#renew = renew
    const socket = this.#newSocket()
    let cancelRecount: (() => void) | undefined
    try {
      await socket.open()
      const crowded = socket.connections > 1
      const confirmed = crowded && this.#crowded
      this.#crowded = crowded
      this.#env.report(confirmed ? { state: 'failed', problem: strings.secondCopy } : { state: 'receiving' })
      // The count comes only with a new connection.
      if (crowded) cancelRecount = clock.after(confirmed ? RECOUNT_MS : CONFIRM_MS, () => renew.abort())
      this.#catchUp.connected()
      if (signal.aborted || renew.signal.aborted) return
      await Promise.race([socket.closed, new Promise((resolve) => renew.signal.addEventListener('abort', resolve))])
      if (socket.farewell === 'link_disabled') throw new Problem(strings.socketModeOff)
      if (!socket.farewell && !renew.signal.aborted) {
        this.#crowded = false
        this.#env.report({ state: 'reconnecting', problem: strings.connectionLost })
      }
    } finally {
      cancelRecount?.()
      this.#catchUp.disconnected()
      await socket.close()
    }
  }
}
