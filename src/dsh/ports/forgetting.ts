import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Fate, ForgettingPort } from '../../core/ports/forgetting.ts'
import { ownReach, parentOf } from '../ids.ts'
import { isMissing } from '../opener.ts'
import type { StoredHeader } from '../types.ts'
import type { PortNeeds } from './needs.ts'

declare module '../types.ts' {
  /** dsh has no call that deletes a session, and 0.2 may keep its logs in a database. */
  interface Services {
    sessionPersistence: { locate?(header: StoredHeader): { readonly path?: string } | undefined }
    spillStore: { readonly root?: string }
  }
}

export function forgettingPort({ ctx, pool, log }: PortNeeds): ForgettingPort {
  async function removeLog(header: StoredHeader): Promise<boolean> {
    // One that the web UI holds open would be written again.
    if (ctx.agents.get(header.id)) return false
    const path = ctx.get('sessionPersistence')?.locate?.(header)?.path
    // A file that is not in a folder of the session's own may hold other sessions too.
    if (path && basename(dirname(path)) === header.id && existsSync(path)) {
      await rm(dirname(path), { recursive: true, force: true })
      return true
    }
    return isMissing(ctx, header.id)
  }

  /** Beside a log, dsh keeps the session's title for its list, and tool results that were too long for the model. */
  async function removeLeftovers({ id }: StoredHeader): Promise<void> {
    await ctx.get('sessionProjectionCache')?.table?.delete?.(id)
    const spills = ctx.get('spillStore')?.root
    const name = `session-${createHash('sha256').update(id).digest('hex').slice(0, 12)}`
    if (spills) await rm(join(spills, name), { recursive: true, force: true })
  }

  async function withSubagents(root: StoredHeader): Promise<StoredHeader[]> {
    const stored = ownReach(root.id) === 'host' ? await ctx.get('sessionQuery')?.listSessions?.() : undefined
    const family = [root]
    for (const { id } of family)
      for (const { header } of stored ?? []) if (parentOf({ header }) === id) family.push(header)
    return family
  }

  async function archive(id: string): Promise<Fate> {
    const registry = ctx.get('workspaceRegistry')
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
