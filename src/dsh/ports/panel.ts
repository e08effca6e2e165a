import type { PanelPort } from '../../core/ports/panel.ts'
import type { PortNeeds } from './needs.ts'

export function panelPort(_needs: PortNeeds): PanelPort {
  return {}
}
