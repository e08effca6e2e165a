import * as z from 'zod'
import en from 'zod/v4/locales/en.js'
import ja from 'zod/v4/locales/ja.js'
import ko from 'zod/v4/locales/ko.js'
import zhCN from 'zod/v4/locales/zh-CN.js'
import zhTW from 'zod/v4/locales/zh-TW.js'
import { type Localized, localize } from '../i18n.ts'
import { strings } from './strings.ts'

const locales = { en, 'zh-TW': zhTW, 'zh-CN': zhCN, ja, ko }

export interface Fault {
  readonly path: readonly PropertyKey[]
  readonly text: Localized
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function sentenceFor({ path, text }: Fault): Localized {
  return strings.at(z.core.toDotPath(path) || '{}', text)
}

function keysAt(schema: z.ZodType, [head, ...rest]: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodPrefault || schema instanceof z.ZodDefault || schema instanceof z.ZodOptional)
    return keysAt(schema.unwrap() as z.ZodType, head === undefined ? [] : [head, ...rest])
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType as z.ZodType, rest)
  if (!(schema instanceof z.ZodObject)) return ['env']
  return head === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[String(head)], rest)
}

function adviceFor(issue: z.core.$ZodIssue): Localized {
  if (issue.code === 'custom' && issue.params?.text) return issue.params.text as Localized
  if (issue.input === undefined) return strings.missing
  if (typeof issue.input === 'number' && issue.input > Number.MAX_SAFE_INTEGER) return strings.tooManyDigits
  if (issue.code === 'invalid_union') return strings.notSecret
  if (issue.code === 'invalid_value') return strings.oneOf(issue.values.join(', '))
  return localize((language) => {
    const text = locales[language]().localeError(issue as z.core.$ZodRawIssue)
    return typeof text === 'string' ? text : issue.message
  })
}

/** The checked value, or each key that is wrong and how to mend it. No fault quotes a value: it may be a secret. */
export function validate<T>(schema: z.ZodType<T>, value: unknown): { value: T; faults?: never } | { faults: Fault[] } {
  // These are read once, so compiling a parser for them would cost more than it saves.
  const result = schema.safeParse(value, { reportInput: true, jitless: true })
  if (result.success) return { value: result.data }
  return {
    faults: result.error.issues.flatMap((issue) => {
      if (issue.code !== 'unrecognized_keys') return { path: issue.path, text: adviceFor(issue) }
      const text = strings.unknown(keysAt(schema, issue.path).join(', '))
      return issue.keys.map((key) => ({ path: [...issue.path, key], text }))
    }),
  }
}
