import { isConfined, ownReach } from './ids.ts'
import type { Context } from './types.ts'

/** Past this many sessions, further confined ones go untitled in the web UI's list until they are opened. */
const MAX_CACHED = 300

/**
 * For its session list, the web profile rewrites one JSON file that holds every session, after every turn of any.
 * With thousands of chats that would be most of what the process does. So a confined session is put there just
 * once, for its title, when it is released. There is no setting for this; a host of another shape is left alone.
 */
export function spareListCache(ctx: Context): void {
  ctx.inject(['sessionProjectionCache'], (scope) => {
    const cache = scope.get('sessionProjectionCache')
    const write = cache?.write
    if (!cache?.markClean || !cache.table || !write) return
    scope.effect(() => {
      cache.write = function (session) {
        const { table } = this
        const wanted = !ctx.sessions.get(session.id) && table && table.size < MAX_CACHED && !table.get(session.id)
        if (wanted || !isConfined(ownReach(session.id))) return write.call(this, session)
        this.markClean?.(session)
        return Promise.resolve()
      }
      return () => delete cache.write
    })
  })
}
