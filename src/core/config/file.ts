import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs'
import { applyEdits, modify, parse, printParseErrorCode, visit } from 'jsonc-parser'
import { errorCode, Problem } from '../i18n.ts'
import { decodeFile, isUndecodable } from '../text/decode.ts'
import { strings } from './strings.ts'
import { isRecord, sentenceFor } from './validate.ts'

const syntax = { allowTrailingComma: true, allowEmptyContent: true }

function readText(path: string): string {
  try {
    return decodeFile(readFileSync(path))
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return ''
    throw isUndecodable(error) ? new Problem(strings.notUtf8) : error
  }
}

/** What word processors and input methods put in the place of JSON's own quotes, punctuation and spaces. */
const TYPOGRAPHIC = /[\u00a0\u2000-\u200f\u2018-\u201f\u202f\u3000「」，：｛｝［］＂]/

const nameOf = (char: string): string => `${char} (U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')})`

/**
 * JSON as people type it: comments and trailing commas are fine, and a key written twice is not. A number too long for
 * a double is an id, and keeps its digits.
 */
function parseConfig(text: string): Record<string, unknown> {
  const seen = new Set<string>()
  let quoted = ''
  let copied = 0
  visit(
    text,
    {
      onLiteralValue(value, offset, length) {
        const digits = text.slice(offset, offset + length)
        if (!/^-?\d+$/.test(digits) || Number.isSafeInteger(value)) return
        quoted += `${text.slice(copied, offset)}"${digits}"`
        copied = offset + length
      },
      onError(code, offset, length, line, column) {
        const odd = TYPOGRAPHIC.exec(text.slice(offset, offset + length))
        if (odd) throw new Problem(strings.typographic(line + 1, column + odd.index + 1, nameOf(odd[0])))
        throw new Problem(strings.syntax(line + 1, column + 1, printParseErrorCode(code)))
      },
      onObjectProperty(key, _offset, _length, _line, _column, parent) {
        const path = [...parent(), key]
        if (seen.has(JSON.stringify(path))) throw new Problem(sentenceFor({ path, text: strings.twice }))
        seen.add(JSON.stringify(path))
      },
    },
    syntax,
  )
  const value: unknown = parse(quoted + text.slice(copied), [], syntax) ?? {}
  if (!isRecord(value)) throw new Problem(sentenceFor({ path: [], text: strings.notObject }))
  return value
}

export function readConfigFile(path: string): Record<string, unknown> {
  return parseConfig(readText(path))
}

/** With no value, it removes the key. */
export interface Edit {
  readonly path: readonly string[]
  readonly value?: unknown
}

export function valueAt(tree: unknown, path: readonly string[]): unknown {
  return path.reduce((node, key) => (isRecord(node) && Object.hasOwn(node, key) ? node[key] : undefined), tree)
}

function edited(path: string, edits: readonly Edit[]): string {
  const before = readText(path)
  parseConfig(before)
  let text = before.trim() ? before : '{}\n'
  for (const { path: keys, value } of edits) {
    if (value === undefined && valueAt(parseConfig(text), keys) === undefined) continue
    text = applyEdits(text, modify(text, [...keys], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }))
  }
  return text
}

/** What the file would hold after `edits`. */
export function previewConfigFile(path: string, edits: readonly Edit[]): Record<string, unknown> {
  return parseConfig(edited(path, edits))
}

/** Makes all of the edits or none, and keeps the rest of the text, comments included. It writes UTF-8. */
export function editConfigFile(path: string, edits: readonly Edit[]): void {
  const text = edited(path, edits)
  const target = existsSync(path) ? realpathSync(path) : path
  writeFileSync(`${target}.new`, text, { mode: 0o600, flush: true })
  renameSync(`${target}.new`, target)
}
