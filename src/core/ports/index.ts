import type { BackgroundPort } from './background.ts'
import type { BillingPort } from './billing.ts'
import type { ForgettingPort } from './forgetting.ts'
import type { McpPort } from './mcp.ts'
import type { MediaPort } from './media.ts'
import type { PersonasPort } from './personas.ts'
import type { SetupPort } from './setup.ts'
import type { WatchingPort } from './watching.ts'

/** What single features need of dsh, beyond the way of a message. */
export interface Ports {
  readonly background: BackgroundPort
  readonly billing: BillingPort
  readonly forgetting: ForgettingPort
  readonly mcp: McpPort
  readonly media: MediaPort
  readonly personas: PersonasPort
  readonly setup: SetupPort
  readonly watching: WatchingPort
}
