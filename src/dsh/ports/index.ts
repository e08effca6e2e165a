import type { Ports } from '../../core/ports/index.ts'
import { backgroundPort } from './background.ts'
import { billingPort } from './billing.ts'
import { forgettingPort } from './forgetting.ts'
import { mcpPort } from './mcp.ts'
import { mediaPort } from './media.ts'
import type { PortNeeds } from './needs.ts'
import { personasPort } from './personas.ts'
import { setupPort } from './setup.ts'
import { watchingPort } from './watching.ts'

export function createPorts(needs: PortNeeds): Ports {
  return {
    background: backgroundPort(needs),
    billing: billingPort(needs),
    forgetting: forgettingPort(needs),
    mcp: mcpPort(needs),
    media: mediaPort(needs),
    personas: personasPort(needs),
    setup: setupPort(needs),
    watching: watchingPort(needs),
  }
}
