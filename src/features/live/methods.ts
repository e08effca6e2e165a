import type { Check } from '../../core/checkup.ts'
import type { Localized } from '../../core/i18n.ts'

export const chatSteps = ['text', 'long', 'picture', 'file', 'question'] as const
export type ChatStep = (typeof chatSteps)[number]

export interface Plan {
  /** What would be sent and spent. It names the owners. */
  readonly lines: readonly Localized[]
  /** The accounts that can be tried, and the steps for each in order. */
  readonly accounts: readonly string[]
  readonly steps: readonly ChatStep[]
  /** Why each of the others cannot. */
  readonly obstacles: readonly Check[]
}
