import {
  InteractionContextType,
  Locale,
  type LocalizationMap,
  type RESTPutAPIApplicationCommandsJSONBody,
} from 'discord-api-types/v10'
import type { CommandInfo } from '../../core/commands.ts'
import { type Language, type Localized, languages } from '../../core/i18n.ts'
import { snippet } from '../../core/text/words.ts'

const LOCALES: Localized<readonly Locale[]> = {
  en: [Locale.EnglishUS, Locale.EnglishGB],
  'zh-TW': [Locale.ChineseTW],
  'zh-CN': [Locale.ChineseCN],
  ja: [Locale.Japanese],
  ko: [Locale.Korean],
}
/** One name that breaks Discord's rule would have the whole menu refused. */
const NAME = /^[-_\p{Ll}\p{Lm}\p{Lo}\p{N}]{1,32}$/u

function localizations(pick: (language: Language) => string | undefined): LocalizationMap {
  return Object.fromEntries(
    languages.flatMap((language) => {
      const text = pick(language)
      return text ? LOCALES[language].map((locale) => [locale, text]) : []
    }),
  )
}

/** The application commands. Whichever name a person sees, Discord reports the plain one. */
export function menuOf(commands: readonly CommandInfo[], fallback: Language): RESTPutAPIApplicationCommandsJSONBody {
  return commands.map(({ name, summary, aliases, words }) => ({
    name,
    description: snippet(summary[fallback], 100),
    name_localizations: localizations((language) =>
      language === 'en'
        ? undefined
        : [...(aliases?.[language] ?? []), ...(words?.[language] ?? [])].find((alias) => NAME.test(alias)),
    ),
    description_localizations: localizations((language) => snippet(summary[language], 100)),
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
  }))
}
