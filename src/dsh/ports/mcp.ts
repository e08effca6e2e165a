import type { McpPort } from '../../core/ports/mcp.ts'
import type { PortNeeds } from './needs.ts'

export function mcpPort(_needs: PortNeeds): McpPort {
  return {}
}
