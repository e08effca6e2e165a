import type { LanguageCode } from 'grammy/types'
import type { ChannelEnv } from '../../core/channel.ts'
import type { Language } from '../../core/i18n.ts'
import type { TelegramApi } from './api.ts'

/** Each person sees the menu in their app's language, or else in the account's. */
export async function publishMenu(api: TelegramApi, env: ChannelEnv): Promise<void> {
  const menus: [LanguageCode | undefined, Language][] = [
    [undefined, env.language],
    ['en', 'en'],
    // Telegram takes two-letter codes only, so both scripts share one menu.
    ['zh', env.language === 'zh-TW' ? 'zh-TW' : 'zh-CN'],
    ['ja', 'ja'],
    ['ko', 'ko'],
  ]
  try {
    for (const [language_code, language] of menus) {
      const commands = env.commands().map(({ name, summary }) => ({ command: name, description: summary[language] }))
      await api.call('setMyCommands', { commands, language_code })
    }
  } catch (error) {
    if (!env.signal.aborted) env.log.warn(`${env.name}: the command menu was not updated`, error)
  }
}
