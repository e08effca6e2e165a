import { type IncomingMessage, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { SECOND } from '../../core/clock.ts'
import type { PersonasPort } from '../../core/ports/personas.ts'
import { within } from '../../core/tasks.ts'
import type { PortNeeds } from './needs.ts'

const PACKAGE = 'dsh-persona-dafeiyu'
const ENTRY = 'persona-dafeiyu'
/** A turn waits for these calls. */
const CALL_MS = 3 * SECOND
/** Looking walks through all of dsh's plugins, and a turn asks several times. */
const SEEN_MS = SECOND
const RELOAD_MS = 15 * SECOND

export function personasPort({ ctx, tasks }: PortNeeds): PersonasPort {
  const plugin = (): { restart(): Promise<void> } | undefined => {
    for (const entry of ctx.get('loader')?.entries?.() ?? [])
      if ((entry.options.id === ENTRY || entry.options.name === PACKAGE) && !entry.disabled) return entry.fiber
    return undefined
  }
  const port = (): number | undefined => ctx.get('webServer')?.port

  let seen = { at: 0, isThere: false }

  return {
    hasDafeiyu() {
      const at = tasks.clock.now()
      if (Math.abs(at - seen.at) > SEEN_MS) seen = { at, isThere: Boolean(port() && plugin()) }
      return seen.isThere
    },

    callDafeiyu: (route, body) =>
      within(tasks.clock, CALL_MS, tasks.signal, async (signal) => {
        if (!port()) throw new Error('this dsh profile has no web server')
        // Not `fetch`, which follows dsh's proxy.
        const response = await new Promise<IncomingMessage>((resolve, reject) => {
          const headers = { 'content-type': 'application/json' }
          const options = { method: body ? 'POST' : 'GET', headers, agent: false, signal }
          request(`http://127.0.0.1:${port()}/api/${PACKAGE}${route}`, options, resolve)
            .on('error', reject)
            .end(body && JSON.stringify(body))
        })
        const answer = (await json(response).catch(() => null)) as { ok?: boolean; value?: unknown; error?: unknown }
        if (answer?.ok) return answer.value
        throw new Error(typeof answer?.error === 'string' ? answer.error : `HTTP ${response.statusCode}`)
      }),

    reloadDafeiyu: () =>
      within(tasks.clock, RELOAD_MS, tasks.signal, async () => {
        const fiber = plugin()
        if (!fiber) throw new Error(`${PACKAGE} is not loaded`)
        await fiber.restart()
      }),
  }
}
