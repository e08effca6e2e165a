import * as z from 'zod'
import { getLocal } from '../../../core/network/local.ts'
import type { QuotaWindow } from '../../../core/ports/billing.ts'

const percent = z.number().optional().catch(undefined)

/** Several plugins share the name dsh-usage-stats, and no field is common to all. */
const answer = z.object({
  account: z.object({
    windows: z.array(
      z.object({
        kind: z.string().catch(''),
        usedPercent: percent,
        remainingPercent: percent,
        resetsAt: z.union([z.string(), z.number()]).optional().catch(undefined),
      }),
    ),
  }),
})

export async function readWindows(port: number, provider: string, signal: AbortSignal): Promise<QuotaWindow[]> {
  const query = new URLSearchParams({ provider, refresh: '1' })
  const body = await getLocal(`http://127.0.0.1:${port}/api/usage-stats/account?${query}`, signal)
  return answer.parse(JSON.parse(body)).account.windows.flatMap(({ kind, usedPercent, remainingPercent, resetsAt }) => {
    const used = usedPercent ?? (remainingPercent === undefined ? undefined : 100 - remainingPercent)
    return used === undefined
      ? []
      : { kind, usedPercent: used, resetsAt: new Date(resetsAt ?? 0).getTime() || undefined }
  })
}
