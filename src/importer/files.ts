import { readdirSync, readFileSync, statSync } from 'node:fs'
import { parse as parseJsonc, visit } from 'jsonc-parser'
import { parse, YAMLParseError } from 'yaml'
import * as z from 'zod'
import { id, whole } from '../core/config/schema.ts'
import { isRecord } from '../core/config/validate.ts'
import { errorCode, type Localized } from '../core/i18n.ts'
import { decodeFile, isUndecodable } from '../core/text/decode.ts'
import type { Item } from './methods.ts'
import { strings } from './strings.ts'

/** Stands for a `!!js` expression, which is never evaluated. */
export const CODE = Symbol('code')

/** The old plugins write an empty string or null for "not set". */
export const optional = <T>(schema: z.ZodType<T>) =>
  z.preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional())
export const maybe = optional(id)
/** For what is a nicety, or may be code: a bad one counts as absent. */
export const loose = maybe.catch(undefined)
/** Milliseconds, or 0 for never. One in seconds would pass for a day in 1970. */
export const moment = whole(0).refine((at) => at === 0 || at > 1e11)
export const record = z.record(z.string(), z.unknown())
export const list = z.array(z.unknown())

export function namesIn(folder: string, ending = ''): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith(ending))
      .sort()
  } catch {
    return []
  }
}

class Unparsed extends Error {
  readonly line: number

  constructor(line: number) {
    super()
    this.line = line
  }
}

/** Comments and trailing commas are fine, as in our own config. */
function parseJson(text: string): unknown {
  const syntax = { allowTrailingComma: true }
  const onError = (_code: unknown, _offset: number, _length: number, line: number): never => {
    throw new Unparsed(line + 1)
  }
  visit(text, { onError }, syntax)
  return parseJsonc(text, [], syntax)
}

function lineOf(error: unknown): number | undefined {
  if (error instanceof YAMLParseError) return error.linePos?.[0].line
  return error instanceof Unparsed ? error.line : undefined
}

function parseYaml(text: string): unknown {
  // Discord's ids are too long for a number, and people type them without quotes.
  const exact = (_key: unknown, value: unknown): unknown =>
    typeof value !== 'bigint' ? value : Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
  const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: () => CODE }]
  return parse(text, exact, { customTags, intAsBigInt: true, merge: true, logLevel: 'error' }) ?? undefined
}

/** Reads, and never writes. What is there but cannot be understood is noted, and the rest goes on. */
export class Files {
  readonly faults: Item[] = []

  /** A parser's own message is left out, because it quotes the file, which may hold secrets. */
  #fail(what: string, note: Localized): undefined {
    if (!this.faults.some((fault) => fault.what === what))
      this.faults.push({ kind: 'file', what, outcome: 'failed', note })
    return undefined
  }

  text(path: string): string | undefined {
    try {
      if (!statSync(path).isFile()) return this.#fail(path, strings.unreadable('EISDIR'))
      const text = decodeFile(readFileSync(path))
      return text.includes('\0') ? this.#fail(path, strings.malformed('UTF-8')) : text.replace(/\r\n?/g, '\n')
    } catch (error) {
      const code = errorCode(error)
      if (code === 'ENOENT' || code === 'ENOTDIR') return undefined

      return this.#fail(path, isUndecodable(error) ? strings.malformed('UTF-8') : strings.unreadable(String(code)))
    }
  }

  #parsed<T>(path: string, schema: z.ZodType<T>, format: string, read: (text: string) => unknown): T | undefined {
    const text = this.text(path)
    let value: unknown
    try {
      value = text?.trim() ? read(text) : undefined
    } catch (error) {
      return this.#fail([path, lineOf(error) ?? []].flat().join(':'), strings.malformed(format))
    }
    return value === undefined || value === null ? undefined : this.check(path, schema, value)
  }

  json<T>(path: string, schema: z.ZodType<T>): T | undefined {
    return this.#parsed(path, schema, 'JSON', parseJson)
  }

  yaml<T>(path: string, schema: z.ZodType<T>): T | undefined {
    return this.#parsed(path, schema, 'YAML', parseYaml)
  }

  check<T>(where: string, schema: z.ZodType<T>, value: unknown): T | undefined {
    const { data, error } = schema.safeParse(value)
    if (!error) return data
    const path = z.core.toDotPath(error.issues[0]?.path ?? [])
    return this.#fail(path ? `${where}: ${path}` : where, strings.misshapen)
  }

  /** The entries of a list or a map, each by itself, so that a damaged one costs no other. */
  each<T>(where: string, schema: z.ZodType<T>, all: unknown): [key: string, value: T][] {
    if (all === undefined || all === null) return []
    if (!isRecord(all) && !Array.isArray(all)) return this.#fail(where, strings.misshapen) ?? []
    return Object.entries(all).flatMap(([key, given]): [string, T][] => {
      const value = this.check(`${where}[${key}]`, schema, given)
      return value === undefined ? [] : [[key, value]]
    })
  }

  /** A list of ids, or a single one. */
  ids(where: string, all: unknown): string[] {
    return this.each(where, id, [all ?? []].flat()).map(([, value]) => value)
  }
}
