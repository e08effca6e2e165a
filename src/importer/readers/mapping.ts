import { isDeepStrictEqual } from 'node:util'
import { isRecord } from '../../core/config/validate.ts'
import { CODE, loose } from '../files.ts'
import type { Binding, Found } from '../found.ts'
import type { Row } from '../home.ts'
import { strings } from '../strings.ts'

/** Our key, or null if we have none; the old plugin's default; and how a number is converted. */
type Rule = readonly [to: string | null, initial?: unknown, convert?: (value: number) => unknown]
export type Rules = Readonly<Record<string, Rule>>

export const minutesOf = (ms: number): number => Math.ceil(ms / 60_000)

function flatten(row: Row, prefix = ''): [string, unknown][] {
  return Object.entries(row).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  )
}

/** Only what the user changed is carried: the old plugin's defaults were not their choice. `taken` was read already. */
export function carry(found: Found, row: Row, rules: Rules, taken: RegExp): void {
  const unmatched: string[] = []
  for (const [from, value] of flatten(row)) {
    const [to, initial, convert] = Object.hasOwn(rules, from) ? (rules[from] as Rule) : [null]
    if (taken.test(from) || [initial, String(initial), '', null, []].some((unset) => isDeepStrictEqual(value, unset)))
      continue
    if (!to) unmatched.push(from)
    else if (value === CODE) found.leave('setting', from, strings.code)
    else found.settings.push({ from, to, value: convert ? convert(Number(value)) : value })
  }
  if (unmatched.length > 0) found.leave('setting', unmatched.join(', '), strings.noEquivalent)
}

export function modelIn(row: Row): Binding['model'] {
  const [provider, model, reasoningEffort] = [row.provider, row.model, row.reasoningEffort].map((v) => loose.parse(v))
  return provider && model ? { provider, model, ...(reasoningEffort && { reasoningEffort }) } : undefined
}
