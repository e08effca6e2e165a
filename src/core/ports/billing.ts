export type BillingPort = Record<string, never>
