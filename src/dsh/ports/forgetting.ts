import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { errorCode } from '../../core/i18n.ts'
import type { Fate, ForgettingPort } from '../../core/ports/forgetting.ts'
import { ownReach } from '../ids.ts'
import type { Session } from '../types.ts'
import type { PortNeeds } from './needs.ts'

type Header = Session['header'] & { readonly id: string }

/** Each member is a probe: dsh has no call that deletes a session, and 0.2 may keep its logs in a database. */
interface Probed {
  sessionPersistence: { locate?(header: Header): { readonly path?: string } | undefined }
  sessionQuery: { listSessions?(): Promise<readonly { readonly header: Header }[]> }
  workspaceRegistry: { archiveSession?(id: string): Promise<unknown> }
}

export function forgettingPort({ ctx, pool, log }: PortNeeds): ForgettingPort {
  const probe = <Name extends keyof Probed>(name: Name): Probed[Name] | undefined => ctx.get(name as never)

  async function removeLog(header: Header): Promise<boolean> {
    // One that the web UI holds open would be written again.
    if (ctx.agents.get(header.id)) return false
    const path = probe('sessionPersistence')?.locate?.(header)?.path
    // A file that is not in a folder of the session's own may hold other sessions too.
    if (path && basename(dirname(path)) === header.id && existsSync(path)) {
      await rm(dirname(path), { recursive: true, force: true })
      return true
    }
    const failure = await ctx
      .get('sessionQuery')
      ?.readSession(header.id)
      .catch((error: unknown) => error)
    return errorCode(failure) === 'SESSION_QUERY_SESSION_NOT_FOUND'
  }

  async function withSubagents(root: Header): Promise<Header[]> {
    const stored = ownReach(root.id) === 'host' ? await probe('sessionQuery')?.listSessions?.() : undefined
    const family = [root]
    for (const { id } of family)
      for (const { header } of stored ?? [])
        if (header.origin === 'subagent' && header.parentSession === id) family.push(header)
    return family
  }

  async function archive(id: string): Promise<Fate> {
    const registry = probe('workspaceRegistry')
    if (!registry?.archiveSession) return 'kept'
    return registry.archiveSession(id).then(
      () => 'archived',
      () => 'kept',
    )
  }

  return {
    isOurs: (sessionId) => ownReach(sessionId) !== undefined,
    async remove(session) {
      try {
        await pool.evict(session.id)
        const removed = await Promise.all((await withSubagents(session)).map(removeLog))
        if (removed.every(Boolean)) return 'removed'
      } catch (error) {
        log.warn(`the log of session ${session.id} could not be removed`, error)
      }
      return archive(session.id)
    },
  }
}
