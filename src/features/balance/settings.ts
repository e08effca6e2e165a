import * as z from 'zod'
import { count, id, rule, url, word } from '../../core/config/schema.ts'
import type { Balance } from '../../core/ports/billing.ts'
import { parseTimeOfDay } from '../../core/text/times.ts'
import { strings } from './strings.ts'

const time = word.refine((text) => parseTimeOfDay(text) !== undefined, rule(strings.notTime))

export const section = {
  key: 'balance',
  schema: z
    .strictObject({
      enabled: z
        .boolean()
        .default(true)
        .describe("Tell an owner's agent the DeepSeek balance, and warn when it is low."),
      threshold: z.number().min(0).default(10).describe('A balance in yuan is low below this.'),
      thresholdUsd: z.number().min(0).default(1.5).describe('A balance in dollars is low below this.'),
      cooldownHours: count(12).describe('The least time between two warnings.'),
      quietStart: time.default('00:30').describe("No warning from this time, in the owner's zone."),
      quietEnd: time
        .default('09:30')
        .describe('A warning that waited goes at this time. Equal times mean no quiet hours.'),
      notify: z.array(id).default([]).describe('The owners to warn, by id. If empty, one owner is warned.'),
      apiUrl: url
        .optional()
        .describe('Where to ask for `/user/balance`, if the model is reached through a gateway. It gets the API key.'),
    })
    .prefault({}),
}

/** Only when every wallet is: DeepSeek draws on whichever has money. */
export function isLow(balance: Balance, { threshold, thresholdUsd }: z.output<typeof section.schema>): boolean {
  return (
    balance.state === 'known' &&
    balance.wallets.every(({ currency, amount }) => amount < (currency === 'USD' ? thresholdUsd : threshold))
  )
}
