import type { PersonasPort } from '../../core/ports/personas.ts'
import type { PortNeeds } from './needs.ts'

export function personasPort(_needs: PortNeeds): PersonasPort {
  return {}
}
