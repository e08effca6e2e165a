export const languages = ['en', 'zh-TW', 'zh-CN', 'ja', 'ko'] as const
export type Language = (typeof languages)[number]

/** A missing language fails to compile. */
export type Localized<T = string> = Readonly<Record<Language, T>>

export function localize<T>(make: (language: Language) => T): Localized<T> {
  return Object.fromEntries(languages.map((language) => [language, make(language)])) as Localized<T>
}

/** The nearest of our languages to a locale such as `zh-Hant-HK` or `ja-JP`. */
export function languageOf(locale: string): Language {
  if (/^zh/i.test(locale)) return /hant|tw|hk|mo/i.test(locale) ? 'zh-TW' : 'zh-CN'
  return languages.find((language) => locale.split('-')[0] === language) ?? 'en'
}

export function systemLanguage(): Language {
  // The other formats first list every locale that they know, which costs each command 15 ms.
  return languageOf(new Intl.PluralRules().resolvedOptions().locale)
}

/** An expected failure, with a sentence that says what happened and what to do. */
export class Problem extends Error {
  readonly text: Localized

  constructor(text: Localized, options?: ErrorOptions) {
    super(text.en, options)
    this.text = text
  }
}

/** Any failure as a sentence for the operator. Never for a chat: the detail may name local paths. */
export function explain(error: unknown): Localized {
  if (error instanceof Problem) return error.text
  const detail = describe(error)
  return {
    en: `Something went wrong: ${detail}`,
    'zh-TW': `發生錯誤：${detail}`,
    'zh-CN': `出错了：${detail}`,
    ja: `エラーが発生しました: ${detail}`,
    ko: `문제가 발생했습니다: ${detail}`,
  }
}

/** An error's message, followed by those of its causes. */
export function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  return error.cause === undefined ? error.message : `${error.message} (${describe(error.cause)})`
}

export function errorCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined
}
