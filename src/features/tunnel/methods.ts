import type { Localized } from '../../core/i18n.ts'

/** How one account's platform was last found to reach us. */
export interface WebhookReport {
  readonly account: string
  readonly url: string
  readonly state: 'checking' | 'working' | 'failed'
  readonly problem?: Localized
}

export interface TunnelStatus {
  /** `own`: `webhook.publicUrl` is set, so no tunnel runs. */
  readonly mode: 'off' | 'quick' | 'named' | 'own'
  readonly state: 'off' | 'downloading' | 'starting' | 'ready' | 'failed'
  readonly url?: string
  readonly problem?: Localized
  readonly webhooks: readonly WebhookReport[]
}

/** The admin methods, as input and output. */
export interface TunnelMethods {
  'tunnel.status': [Record<string, never>, TunnelStatus]
  /** Switches a quick tunnel on, now and at later starts. It returns at once: poll `tunnel.status`. */
  'tunnel.startQuick': [Record<string, never>, TunnelStatus]
  /** With `conflict`, nothing was switched on: ask the operator, and call again with `replace`. */
  'tunnel.startNamed': [
    { apiToken: string; hostname: string; replace?: boolean },
    TunnelStatus & { conflict?: Localized },
  ]
  'tunnel.stop': [Record<string, never>, TunnelStatus]
  /** These two wait for the result. */
  'tunnel.setWebhook': [Record<string, never>, TunnelStatus]
  'tunnel.testWebhook': [Record<string, never>, TunnelStatus]
}
