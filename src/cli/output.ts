import { readFileSync } from 'node:fs'
import { type Language, type Localized, languageOf, systemLanguage } from '../core/i18n.ts'
import { pathsOf } from '../core/paths.ts'
import { decodeFile } from '../core/text/decode.ts'
import { widthOf } from '../core/text/words.ts'
import { likelyHome } from './home.ts'

export interface JsonOption {
  readonly json?: boolean
}

/** A glance at the config, which may well be broken: that is often why the command is being run. */
function configuredLanguage(): Language {
  try {
    const text = decodeFile(readFileSync(pathsOf(likelyHome()).config))
    const written = /"language"\s*:\s*"([\w-]+)"/.exec(text)?.[1]
    return written ? languageOf(written) : systemLanguage()
  } catch {
    return systemLanguage()
  }
}

let language = configuredLanguage()

export function speak(chosen: Language): void {
  language = chosen
}

/** How the user runs this command: from a checkout it goes through npm. */
const COMMAND = process.env.DSH_PARLEY_COMMAND ?? 'dsh-parley'

export function say(text: Localized): string {
  return text[language].replace(
    /\bdsh-parley(?= (?:chat|import|start|login|people|status|doctor|send|setup|gateway|service|install|update|uninstall)\b)/g,
    COMMAND,
  )
}

/** For programs, sentences are plain strings. */
export function printJson(value: unknown): void {
  const isLocalized = (item: unknown): item is Localized =>
    typeof item === 'object' && item !== null && 'en' in item && 'zh-TW' in item
  console.log(JSON.stringify(value, (_key, item: unknown) => (isLocalized(item) ? say(item) : item)))
}

/** Cells may hold what strangers have called themselves, so no control character gets to the terminal. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const safe = rows.map((row) => row.map((cell) => cell.replace(/\p{Cc}/gu, ' ')))
  const widths = (safe[0] ?? []).map((_, column) =>
    safe.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  )
  return safe.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)))
      .join('  ')
      .trimEnd(),
  )
}
