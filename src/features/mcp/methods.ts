import type * as z from 'zod'
import type { Localized } from '../../core/i18n.ts'
import type { server } from './settings.ts'

/** `mcp.list` takes nothing and gives one of these for each server. The other methods give the same list. */
export interface McpServerView {
  readonly name: string
  readonly state: 'off' | 'connecting' | 'connected' | 'failed'
  readonly problem?: Localized
  readonly transport: 'stdio' | 'http'
  /** The command without its arguments, or the URL's origin. The rest may hold a key. */
  readonly target: string
  /** The names of its environment variables or headers. */
  readonly secrets: readonly string[]
  readonly timeoutSeconds: number
  readonly tools: readonly string[]
  /** The people and groups that it is granted to, by contact id. */
  readonly contacts: readonly number[]
}

/** `mcp.remove` and `mcp.reconnect`. */
export interface McpName {
  readonly name: string
}

/** `mcp.save` adds a server or changes one. A key that is left out keeps its value, and `null` removes it. */
export interface McpSave extends McpName {
  readonly settings: { readonly [Key in keyof z.input<typeof server>]?: z.input<typeof server>[Key] | null }
}

/** `mcp.grant`. */
export interface McpGrant extends McpName {
  readonly contact: number
  readonly granted: boolean
}
