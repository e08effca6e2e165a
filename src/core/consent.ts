import type { Language } from './i18n.ts'
import type { Option } from './questions.ts'

const ANSWERS = [
  {
    label: { en: 'Allow', 'zh-TW': '允許', 'zh-CN': '允许', ja: '許可', ko: '허용' },
    words: ['/yes', 'yes', '是', '同意', 'はい', '네', '예'],
  },
  {
    label: { en: 'Deny', 'zh-TW': '拒絕', 'zh-CN': '拒绝', ja: '拒否', ko: '거부' },
    words: ['/no', 'no', '否', '不同意', 'いいえ', '아니요', '아니오'],
  },
]

/** The options of a request for approval. The first allows. */
export function approvalOptions(language: Language): Option[] {
  return ANSWERS.map(({ label, words }) => ({ label: label[language], words: [...words, ...Object.values(label)] }))
}
