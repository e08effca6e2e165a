import { commonMark, type Markup } from '../../core/text/markup.ts'

const CJK = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u

/** What the app draws, judging by what Tencent's own client lets through. */
export const markup: Markup = {
  ...commonMark,
  emphasis: (inner) => (CJK.test(inner) ? inner : commonMark.emphasis(inner)),
  heading: (inner, depth) => (depth > 4 ? inner : commonMark.heading(inner, depth)),
}
