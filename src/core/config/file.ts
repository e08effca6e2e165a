import { readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs'
import { applyEdits, modify, parse, printParseErrorCode, visit } from 'jsonc-parser'
import { errorCode, Problem } from '../i18n.ts'
import { strings } from './strings.ts'
import { isRecord, sentenceFor } from './validate.ts'

const syntax = { allowTrailingComma: true, allowEmptyContent: true }

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return ''
    throw errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? new Problem(strings.notUtf8) : error
  }
}

/** JSON as people type it: comments and trailing commas are fine, and a key written twice is not. */
function parseConfig(text: string): Record<string, unknown> {
  const seen = new Set<string>()
  visit(
    text,
    {
      onError(code, _offset, _length, line, column) {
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
  const value: unknown = parse(text, [], syntax) ?? {}
  if (!isRecord(value)) throw new Problem(sentenceFor({ path: [], text: strings.notObject }))
  return value
}

export function readConfigFile(path: string): Record<string, unknown> {
  return parseConfig(readText(path))
}

/** Sets the given keys under `parent`, and keeps every other byte, comments included. `undefined` removes a key. */
export function editConfigFile(path: string, parent: readonly string[], values: Record<string, unknown>): void {
  const before = readText(path)
  parseConfig(before)
  let text = before.trim() ? before : '{}\n'
  for (const [key, value] of Object.entries(values)) {
    text = applyEdits(
      text,
      modify(text, [...parent, key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    )
  }
  const target = before ? realpathSync(path) : path
  writeFileSync(`${target}.new`, text, { mode: 0o600, flush: true })
  renameSync(`${target}.new`, target)
}
