import * as z from 'zod'
import type { Usage } from '../../core/harness.ts'

export const dailyInput = z.object({ days: z.int().min(1).max(366).default(30) })
export type DailyInput = z.input<typeof dailyInput>

export interface DayOfUsage extends Usage {
  /** `YYYY-MM-DD`, in the configured time zone. */
  readonly day: string
  /** Those that people addressed to the bot. */
  readonly messages: number
  /** The cached share of all input, from 0 to 1. */
  readonly cacheHitRate: number
}

/** `usage.daily`: oldest first, ending today, with no day left out. */
export type DailyOutput = readonly DayOfUsage[]
