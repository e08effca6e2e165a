import type { Config } from '../core/config/config.ts'
import type { Desk, DeskSession } from '../core/desk.ts'
import { textOf } from './endings.ts'
import type { Feed } from './feed.ts'
import { isConfined, ownReach, RELAYED, reachOf, rootIdOf } from './ids.ts'
import { botModel, listModels, modelIn } from './models.ts'
import type { Opener } from './opener.ts'
import type { Pool } from './pool.ts'
import { saveSession } from './saving.ts'
import type { Context, SessionEvent } from './types.ts'

/** Each title is read from its session's log. */
const MAX_TITLED = 200

async function listSessions(ctx: Context, filter: { cwd?: string; id?: string } = {}): Promise<DeskSession[]> {
  const query = ctx.get('sessionQuery')
  if (!query) return []
  const archived = new Set(ctx.get('workspaceRegistry')?.archivedSessionIds)
  const headers = (await query.listSessions())
    .map(({ header }) => header)
    .filter(({ id, origin }) => origin !== 'subagent' && !archived.has(id) && !isConfined(ownReach(id)))
    .filter(({ id, cwd }) => cwd && cwd === (filter.cwd ?? cwd) && id === (filter.id ?? id))
    .sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0))
    .slice(0, MAX_TITLED)
  const snapshots = await query.readTitleSnapshots(headers.map(({ id }) => id))
  const titles = new Map(snapshots.map(({ sessionId, value }) => [sessionId, value?.title?.title]))
  return headers.map(({ id, cwd = '' }) => ({ id, cwd, title: titles.get(id) ?? '' }))
}

function lineOf(event: SessionEvent): string[] {
  if (event.type === 'user/message' && ['user', RELAYED].includes(event.data.source.kind))
    return [`User: ${textOf(event.data.content)}`]
  const said = event.type === 'assistant/message' && textOf(event.data.message.content)
  return said ? [`Assistant: ${said}`] : []
}

export function createDesk(
  ctx: Context,
  { config, feed, pool, opener }: { config: Config; feed: Feed; pool: Pool; opener: Opener },
): Desk {
  return {
    sessions: (filter) => listSessions(ctx, filter),
    workspaces: () =>
      ctx
        .get('workspaceRegistry')
        ?.list()
        .map(({ title, path }) => ({ title, path })),
    async addWorkspace(folder) {
      const workspace = await ctx.get('workspaceRegistry')?.create(folder)
      if (!workspace) throw new Error('this dsh profile has no workspaces')
      return { title: workspace.title, path: workspace.path }
    },
    async transcript(sessionId) {
      const { events = [] } = (await ctx.get('sessionQuery')?.readSession(sessionId)) ?? {}
      const hasPictures = events.some(
        (event) => event.type === 'user/message' && event.data.content.some(({ type }) => type === 'image'),
      )
      return { text: events.flatMap(lineOf).join('\n'), hasPictures }
    },
    rootOf(sessionId) {
      const agent = ctx.agents.get(sessionId)
      // What cannot be traced gets none of the rights of a session at the desk.
      return { id: rootIdOf(ctx, sessionId), isOurs: !agent || reachOf(ctx, agent) !== undefined }
    },
    watch(watcher) {
      feed.watcher = watcher
    },
    models: () => listModels(ctx),
    defaultModel: () => botModel(ctx, config),

    modelIn(sessionId) {
      const agent = ctx.agents.get(sessionId)
      return agent && modelIn(ctx, agent)
    },
    retitle: (spec) =>
      pool.use(spec, async ({ session }) => {
        await ctx.get('sessionTitle')?.rename(session, spec.title)
        await saveSession(ctx, session)
      }),
    permission: (spec, name) =>
      pool.use(spec, async ({ session }) => {
        const presets = ctx.get('permissionPresets')
        if (!presets) return undefined
        if (name) {
          presets.set(session, name)
          await saveSession(ctx, session)
        }
        return { names: presets.names, current: presets.current('events' in session ? session.events : session) }
      }),
    compact: (spec, signal) =>
      pool.use(spec, async (agent) => {
        const engine = opener.compactionOf(agent)
        if (!engine) throw new Error('this session has no compaction engine')
        return (await engine.compactNow(agent, signal))?.shadowedTokenCount ?? 0
      }),
  }
}
