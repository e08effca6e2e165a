import type { WatchingPort } from '../../core/ports/watching.ts'
import type { PortNeeds } from './needs.ts'

export function watchingPort(_needs: PortNeeds): WatchingPort {
  return {}
}
