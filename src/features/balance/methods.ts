import * as z from 'zod'
import type { Localized } from '../../core/i18n.ts'
import type { Balance } from '../../core/ports/billing.ts'

export const getInput = z.object({ refresh: z.boolean().default(false) })
export type GetInput = z.input<typeof getInput>

/** `balance.get`. `text` gives the amount, or says why there is none. */
export type GetOutput = Balance & { readonly isLow: boolean; readonly text: Localized }
