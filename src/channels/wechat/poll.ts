import type { ChannelEnv, Health } from '../../core/channel.ts'
import { backoff, HOUR, MINUTE, SECOND, sleep } from '../../core/clock.ts'
import { describe } from '../../core/i18n.ts'
import { within } from '../../core/tasks.ts'
import { type Ilink, IlinkError } from './api.ts'
import { cursorOf, saveCursor } from './cursor.ts'
import { toEvent } from './inbound.ts'
import { strings } from './strings.ts'

const LONG_POLL_MS = 35 * SECOND
/** A healthy server answers a long poll before our own patience ends. */
const SLACK_MS = 10 * SECOND
/** A poll that is held open this long without complaint is working. */
const SETTLED_MS = 500

/** Receives until the signal aborts. */
export async function poll(
  api: Ilink,
  env: ChannelEnv,
  login: string,
  report: (health: Health) => void,
): Promise<void> {
  const { signal, clock, state, log } = env
  let cursor = cursorOf(state, login)
  let holdMs = LONG_POLL_MS
  let failures = 0
  let timeouts = 0
  /** How long the last fault took to show. The next poll has to outlast that before it counts as working. */
  let faultMs = 0
  while (!signal.aborted) {
    const started = clock.now()
    const settleMs = SETTLED_MS + 2 * faultMs
    const unsettle = timeouts === 0 ? clock.after(settleMs, () => report({ state: 'receiving' })) : undefined
    try {
      const body = await within(clock, holdMs + SLACK_MS, signal, (own) =>
        api.post('getupdates', { get_updates_buf: cursor }, own),
      ).finally(unsettle)
      const events = (Array.isArray(body.msgs) ? body.msgs : []).flatMap((raw) => toEvent(raw) ?? [])
      const next = typeof body.get_updates_buf === 'string' && body.get_updates_buf ? body.get_updates_buf : cursor
      // The next poll is what acknowledges these, so it waits until they are stored.
      await env.receive(events, () => {
        if (next !== cursor) saveCursor(state, login, next)
        for (const { chat, grant } of events) if (grant?.token) state.set(`context:${chat.id}`, grant.token)
      })
      cursor = next
      holdMs = Math.min(Number(body.longpolling_timeout_ms) || holdMs, 5 * MINUTE)
      failures = timeouts = faultMs = 0
      report({ state: 'receiving' })
      if (events.length === 0 && clock.now() - started < 50) await sleep(clock, 50, signal)
    } catch (error) {
      if (signal.aborted) return
      // One dropped connection says nothing about the next.
      if (error instanceof IlinkError || failures > 0) faultMs = clock.now() - started
      if (error instanceof DOMException && error.name === 'TimeoutError') {
        // One is an empty result. Two in a row are a connection that has gone dead.
        if (++timeouts > 1) report({ state: 'reconnecting', problem: strings.stalled })
      } else if (error instanceof IlinkError && error.isStaleLogin) {
        report({ state: 'failed', problem: strings.scanAgain })
        await sleep(clock, HOUR, signal)
      } else if (error instanceof IlinkError && error.status === 403) {
        report({ state: 'failed', problem: strings.secondPoller })
        await sleep(clock, 30 * SECOND, signal)
      } else {
        report({ state: 'reconnecting', problem: strings.unreachable(log.redact(describe(error))) })
        await sleep(clock, backoff(++failures), signal)
      }
    }
  }
}
