import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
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
  sessionProjectionCache: { readonly table?: { delete?(id: string): unknown } }
  spillStore: { readonly root?: string }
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

  /** Beside a log, dsh keeps the session's title for its list, and tool results that were too long for the model. */
  async function removeLeftovers({ id }: Header): Promise<void> {
    await probe('sessionProjectionCache')?.table?.delete?.(id)
    const spills = probe('spillStore')?.root
    const name = `session-${createHash('sha256').update(id).digest('hex').slice(0, 12)}`
    if (spills) await rm(join(spills, name), { recursive: true, force: true })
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
        const family = await withSubagents(session)
        if ((await Promise.all(family.map(removeLog))).every(Boolean)) {
          await Promise.all(family.map(removeLeftovers))
          return 'removed'
        }
      } catch (error) {
        log.warn(`the log of session ${session.id} could not be removed`, error)
      }
      return archive(session.id)
    },
  }
}
