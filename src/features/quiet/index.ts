import type { Feature } from '../../core/bot.ts'
import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

const info: CommandInfo = {
  name: 'quiet',
  access: 'member',
  urgent: true,
  words: { en: ['be quiet'], 'zh-TW': ['安靜'], 'zh-CN': ['安静'], ja: ['静かに'], ko: ['조용히'] },
  summary: {
    en: 'Stop, and stay silent here until mentioned',
    'zh-TW': '停止並保持安靜，直到有人提及我',
    'zh-CN': '停止并保持安静，直到有人提到我',
    ja: '作業を止め、メンションされるまで発言しない',
    ko: '작업을 멈추고 멘션될 때까지 조용히 있기',
  },
}

const goingQuiet: Localized = {
  en: '🫡 Quiet until you call on me.',
  'zh-TW': '🫡 在你叫我之前，我會保持安靜。',
  'zh-CN': '🫡 在你叫我之前，我会保持安静。',
  ja: '🫡 呼ばれるまで静かにしています。',
  ko: '🫡 부르실 때까지 조용히 있겠습니다.',
}

export const quiet: Feature = {
  start({ commands, conversations, attention, marks }) {
    commands.add(info, ({ chat, message }) => {
      conversations.stop(chat)
      attention.beQuiet(chat)
      return marks.set(message, 'quiet') ? undefined : goingQuiet
    })
  },
}
