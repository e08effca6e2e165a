import type { ForgettingPort } from '../../core/ports/forgetting.ts'
import type { PortNeeds } from './needs.ts'

export function forgettingPort(_needs: PortNeeds): ForgettingPort {
  return {}
}
