import { type Localized, localize } from '../i18n.ts'

/** One below the other. A plain string is the same in every language. */
export function lines(texts: readonly (Localized | string)[]): Localized {
  return localize((language) => texts.map((text) => (typeof text === 'string' ? text : text[language])).join('\n'))
}
