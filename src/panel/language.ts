import { type Language, type Localized, languageOf, languages, localize } from '../core/i18n.ts'
import { Cell, useCell } from './cell.ts'
import { words } from './text/words.ts'

/** One sentence in English, Traditional Chinese, Simplified Chinese, Japanese and Korean. `{0}` takes an argument. */
export type Phrase = `${string}|${string}|${string}|${string}|${string}`

const STORAGE_KEY = 'dsh-parley.language'

function stored(): Language | undefined {
  try {
    return languages.find((language) => language === localStorage.getItem(STORAGE_KEY))
  } catch {
    return undefined
  }
}

export const hostLocale = new Cell('en')
export const botLanguage = new Cell<Language>('en')
const chosen = new Cell(stored())

export function chooseLanguage(language: Language): void {
  chosen.set(language)
  localStorage.setItem(STORAGE_KEY, language)
}

/** dsh 0.1 speaks only English and Simplified Chinese, so the bot's own language refines its choice. */
export function language(): Language {
  const [host, bot] = [languageOf(hostLocale.get()), botLanguage.get()]
  const refines = host === 'en' ? bot !== 'zh-CN' : host === 'zh-CN' && bot === 'zh-TW'
  return chosen.get() ?? (refines ? bot : host)
}

/** For the root: nothing under it is memoised, so all of it follows. */
export function useLanguage(): Language {
  useCell(hostLocale)
  useCell(botLanguage)
  useCell(chosen)
  return language()
}

export function localized(phrase: Phrase): Localized {
  const parts = phrase.split('|')
  return localize((wanted) => parts[languages.indexOf(wanted)] ?? '')
}

export function say(text: Localized | Phrase): string {
  return (typeof text === 'string' ? localized(text) : text)[language()]
}

/** For a value that comes from the bot, which may have no entry. */
export function lookUp(table: Readonly<Record<string, Phrase>>, key: string, otherwise = key): string {
  const phrase = Object.hasOwn(table, key) ? table[key] : undefined
  return phrase ? say(phrase) : otherwise
}

function fill(phrase: Phrase, ...args: (string | number)[]): string {
  return say(phrase).replace(/\{(\d)\}/g, (_, index) => (args[Number(index)] ?? '').toLocaleString(language()))
}

export function t(key: keyof typeof words, ...args: (string | number)[]): string {
  return fill(words[key], ...args)
}

export function when(at: number, options?: Intl.DateTimeFormatOptions): string {
  const [then, now] = [new Date(at), new Date()]
  const year = then.getFullYear() === now.getFullYear() ? {} : ({ year: 'numeric' } as const)
  const day = then.toDateString() === now.toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const)
  return then.toLocaleString(language(), options ?? { ...year, ...day, hour: 'numeric', minute: '2-digit' })
}

export function compact(amount: number): string {
  return amount.toLocaleString(language(), { notation: 'compact', maximumFractionDigits: 1 })
}
