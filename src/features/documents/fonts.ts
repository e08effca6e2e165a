import type { Source } from './content.ts'

const EDITIONS = {
  'zh-TW': { tag: 'zh-TW', font: 'Microsoft JhengHei' },
  'zh-CN': { tag: 'zh-CN', font: 'Microsoft YaHei' },
  ja: { tag: 'ja-JP', font: 'Yu Gothic' },
  ko: { tag: 'ko-KR', font: 'Malgun Gothic' },
} as const

/** The everyday characters of a script are a block of its old national encoding. */
function everyday(encoding: string, first: number, last: number, lowestTrail: number): Set<string> {
  const bytes: number[] = []
  for (let lead = first; lead <= last; lead++)
    for (let trail = lowestTrail; trail < 0xff; trail++) if (trail < 0x7f || trail > 0xa0) bytes.push(lead, trail)
  return new Set(new TextDecoder(encoding).decode(Uint8Array.from(bytes)))
}

/** The same Han character is drawn differently in each language, so a document has to say which it is in. */
export function eastAsian({ tree, language }: Source): { tag: string; font: string } {
  const text = JSON.stringify(tree)
  const all = (script: RegExp): string[] => text.match(script) ?? []
  const han = all(/\p{Script=Han}/gu)
  if (all(/\p{Script=Hangul}/gu).length > han.length) return EDITIONS.ko
  if (all(/[\p{Script=Hiragana}\p{Script=Katakana}]/gu).length > han.length / 4) return EDITIONS.ja
  if (language === 'ja' || language === 'ko') return EDITIONS[language]
  const [traditional, simplified] = [everyday('big5', 0xa4, 0xc5, 0x40), everyday('gbk', 0xb0, 0xd7, 0xa1)]
  const lean = han.reduce((sum, char) => sum + Number(traditional.has(char)) - Number(simplified.has(char)), 0)
  return EDITIONS[lean > 0 || (lean === 0 && language === 'zh-TW') ? 'zh-TW' : 'zh-CN']
}
