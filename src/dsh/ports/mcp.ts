import type { McpMount, McpPort, McpServer } from '../../core/ports/mcp.ts'
import type { Agent, Context, DshTool, Fiber } from '../types.ts'
import type { PortNeeds } from './needs.ts'

const CLIENT = '@deepseek-ai/dsh-mcp-client'

const prefixOf = (server: string): string => `mcp__${server}__`

function toolsOf(ctx: Context, server: string): string[] {
  const schemas = ctx.get('tools')?.schemas?.() ?? []
  return schemas.map(({ name }) => name).filter((name) => name.startsWith(prefixOf(server)))
}

async function plug(ctx: Context, { name, timeoutMs, ...way }: McpServer): Promise<{ fiber: Fiber }> {
  const client = await ctx.get('loader')?.import(CLIENT)
  if (!client) throw new Error('this dsh has no MCP client')
  const config = {
    ...way,
    transport: 'url' in way ? 'streamable-http' : 'stdio',
    serverName: name,
    toolCallTimeoutMs: timeoutMs,
    failOnStartupError: true,
  }
  return { fiber: ctx.plugin(client.default ?? client, config) }
}

export function mcpPort({ ctx, policy }: PortNeeds): McpPort {
  /** Only these are lent. A server of the same name in the owner's own dsh profile is not ours to share. */
  const mounted = new Set<string>()
  const loans = new WeakMap<Agent, Map<string, { definition: DshTool; end: unknown }>>()

  return {
    mount(server): McpMount {
      const plugged = plug(ctx, server)
      return {
        ready: plugged.then(({ fiber }) => fiber).then(() => void mounted.add(server.name)),
        tools: () => toolsOf(ctx, server.name).map((name) => name.slice(prefixOf(server.name).length)),
        async close() {
          mounted.delete(server.name)
          await (await plugged.catch(() => undefined))?.fiber.dispose?.()
          // It may have connected in the meantime.
          mounted.delete(server.name)
        },
      }
    },

    grants(serversOf) {
      const granted = ({ session }: Agent): string[] =>
        mounted.size === 0 ? [] : serversOf(session.id).filter((server) => mounted.has(server))
      policy.lender = {
        allows: (agent, tool) => granted(agent).some((server) => tool.startsWith(prefixOf(server))),
        lend(agent, tools) {
          const names = granted(agent).flatMap((server) => toolsOf(ctx, server))
          const wanted = new Map(names.map((name) => [name, ctx.get('tools')?.get?.(name)]))
          const lent = loans.get(agent) ?? new Map()
          // A server that has reconnected has new definitions under the old names.
          for (const [name, { definition, end }] of lent) {
            if (wanted.get(name) === definition) continue
            if (typeof end === 'function') end()
            lent.delete(name)
          }
          for (const [name, definition] of wanted)
            if (definition && !lent.has(name)) lent.set(name, { definition, end: tools.register(definition) })
          if (lent.size > 0) loans.set(agent, lent)
        },
      }
    },
  }
}
