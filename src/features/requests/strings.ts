import type { Localized } from '../../core/i18n.ts'

export const strings = {
  approve: (tool: string): Localized => ({
    en: `The agent asks to use ${tool}:`,
    'zh-TW': `代理請求使用 ${tool}：`,
    'zh-CN': `智能体请求使用 ${tool}：`,
    ja: `エージェントが ${tool} の使用許可を求めています:`,
    ko: `에이전트가 ${tool} 사용 승인을 요청합니다:`,
  }),
  allow: {
    label: { en: 'Allow', 'zh-TW': '允許', 'zh-CN': '允许', ja: '許可', ko: '허용' },
    words: ['/yes', 'yes', '是', '同意', 'はい', '네', '예'],
  },
  deny: {
    label: { en: 'Deny', 'zh-TW': '拒絕', 'zh-CN': '拒绝', ja: '拒否', ko: '거부' },
    words: ['/no', 'no', '否', '不同意', 'いいえ', '아니요', '아니오'],
  },
  timedOut: {
    en: 'No answer came in ten minutes, so that request was denied.',
    'zh-TW': '十分鐘內沒有收到回答，該請求已被拒絕。',
    'zh-CN': '十分钟内没有收到回答，该请求已被拒绝。',
    ja: '10 分間回答がなかったため、この要求は拒否しました。',
    ko: '10분 동안 답이 없어 요청을 거부했습니다.',
  },
} satisfies Record<string, Localized | ((tool: string) => Localized) | { label: Localized; words: string[] }>
