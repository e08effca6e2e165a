import type { BillingPort } from '../../core/ports/billing.ts'
import type { PortNeeds } from './needs.ts'

export function billingPort(_needs: PortNeeds): BillingPort {
  return {}
}
