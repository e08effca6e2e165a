import type { CommandInfo } from '../../core/commands.ts'
import type { Localized } from '../../core/i18n.ts'

export const command: CommandInfo = {
  name: 'usage',
  access: 'member',
  words: { en: ['usage'], 'zh-TW': ['統計用量'], 'zh-CN': ['统计用量'], ja: ['使用量'], ko: ['사용량'] },
  summary: {
    en: 'Show the tokens used, and the cache hit rate',
    'zh-TW': '顯示 token 用量和快取命中率',
    'zh-CN': '显示 token 用量和缓存命中率',
    ja: 'トークン使用量とキャッシュヒット率を表示',
    ko: '토큰 사용량과 캐시 적중률 보기',
  },
}

export const strings = {
  session: { en: 'This conversation', 'zh-TW': '這段對話', 'zh-CN': '当前会话', ja: 'この会話', ko: '이 대화' },
  today: { en: 'Today', 'zh-TW': '今天', 'zh-CN': '今天', ja: '今日', ko: '오늘' },
  month: { en: 'This month', 'zh-TW': '本月', 'zh-CN': '本月', ja: '今月', ko: '이번 달' },
  allToday: {
    en: 'All chats today',
    'zh-TW': '所有聊天（今天）',
    'zh-CN': '所有聊天（今天）',
    ja: '全チャット（今日）',
    ko: '모든 채팅(오늘)',
  },
  allMonth: {
    en: 'All chats this month',
    'zh-TW': '所有聊天（本月）',
    'zh-CN': '所有聊天（本月）',
    ja: '全チャット（今月）',
    ko: '모든 채팅(이번 달)',
  },
  balance: { en: 'Balance', 'zh-TW': '餘額', 'zh-CN': '余额', ja: '残高', ko: '잔액' },
  unavailable: { en: 'unavailable', 'zh-TW': '無法取得', 'zh-CN': '无法获取', ja: '取得できません', ko: '확인 불가' },
  tokens: (input: string, output: string, percent: number): Localized => ({
    en: `${input} tokens in, ${output} out, ${percent}% cache hits`,
    'zh-TW': `輸入 ${input} token，輸出 ${output}，快取命中 ${percent}%`,
    'zh-CN': `输入 ${input} token，输出 ${output}，缓存命中 ${percent}%`,
    ja: `入力 ${input} トークン、出力 ${output}、キャッシュヒット ${percent}%`,
    ko: `입력 ${input}토큰, 출력 ${output}, 캐시 적중 ${percent}%`,
  }),
  quota: { en: 'Quota', 'zh-TW': '額度', 'zh-CN': '额度', ja: '利用枠', ko: '한도' },
  used: (percent: number, reset: string | undefined): Localized => ({
    en: `${percent}% used${reset ? `, resets ${reset}` : ''}`,
    'zh-TW': `已用 ${percent}%${reset ? `，${reset} 重置` : ''}`,
    'zh-CN': `已用 ${percent}%${reset ? `，${reset} 重置` : ''}`,
    ja: `${percent}% 使用${reset ? `、${reset} にリセット` : ''}`,
    ko: `${percent}% 사용${reset ? `, ${reset} 초기화` : ''}`,
  }),
}

export const windows = new Map<string, Localized>([
  [
    'session',
    { en: 'Short-term quota', 'zh-TW': '短期額度', 'zh-CN': '短期额度', ja: '短期の利用枠', ko: '단기 한도' },
  ],
  ['weekly', { en: 'Weekly quota', 'zh-TW': '每週額度', 'zh-CN': '每周额度', ja: '週の利用枠', ko: '주간 한도' }],
  ['monthly', { en: 'Monthly quota', 'zh-TW': '每月額度', 'zh-CN': '每月额度', ja: '月の利用枠', ko: '월간 한도' }],
])
