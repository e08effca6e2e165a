import { normalized } from '../../core/text/words.ts'

const LABEL = [
  '\\b(?:pass(?:word|code|phrase|wd)|pwd|pin|cvv|cvc|otp|token|api[ _-]?key|(?:secret|private|access)[ _-]?key|ssn)\\b',
  '\\b(?:passport|id|id card|social security|licen[cs]e|card|account) (?:number|no\\b)',
  '密[碼码]|口令|金鑰|密[鑰钥]|令牌|驗證碼|验证码|身[分份][證证]|護照號|护照号|卡[號号]',
  'パスワード|暗証番号|トークン|マイナンバー|旅券番号|비밀번호|비번|암호|토큰|주민(?:등록)?번호|여권번호',
].join('|')

const SHAPES = [
  // A label, and soon after it something that is not a plain word or a small number.
  new RegExp(
    `(?:${LABEL})[^\\n。,;]{0,24}?(?:(?<![\\d-])\\d{4,}(?![\\d]|-\\d\\d-|[年년])|[a-z][\\d@#$%^&*_]|\\d[a-z]{2})`,
    'i',
  ),
  /(?:\bpass(?:word|code|phrase|wd)|\bpwd|密[碼码]|口令|パスワード|비밀번호|비번)(?: (?:for|to|of) [\w .-]{1,30}?)?\s*(?:is\b|[:=是為为は는은])\s*["'「]?[!-~]{3}/i,
  /(?:token|api[ _-]?key|secret)\s*[:=]\s*\S{6}/i,
  /\b(?:sk|pk|rk|gh[opsu]|github_pat|glpat|xox[a-z]|xapp)[-_][\w-]{12}|\bAKIA[A-Z\d]{16}|\beyJ[\w-]{8,}\.|PRIVATE KEY-----/,
  /(?<![\w/.-])(?=\w*\d)(?=\w*[A-Za-z])\w{32,}|\b\d{8,10}:[\w-]{30}|:\/\/[^\s/:@]+:[^\s/@]+@/,
  // The id numbers of Taiwan, China, Korea, the United States and Japan, then payment cards.
  /\b[A-Z][1289]\d{8}\b|\b\d{17}[\dX]\b|\b\d{6}-[1-8]\d{6}\b|\b\d{3}-\d\d-\d{4}\b|\b\d{4}[ -]\d{4}[ -]\d{4}\b|\b\d{15,16}\b/i,
]

/** Whether a fact seems to hold a password, a token or an id number. It errs towards yes. */
export function holdsSecret(text: string): boolean {
  const plain = normalized(text).replace(/\p{Cf}/gu, '')
  return SHAPES.some((shape) => shape.test(plain))
}
