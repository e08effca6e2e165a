import type { Feature } from '../core/bot.ts'
import { access } from './access/index.ts'
import { alerts } from './alerts/index.ts'
import { approvals } from './approvals/index.ts'
import { basics } from './basics/index.ts'
import { files } from './files/index.ts'
import { housekeeping } from './housekeeping/index.ts'
import { quiet } from './quiet/index.ts'

export const features: readonly Feature[] = [basics, quiet, files, approvals, access, alerts, housekeeping]
