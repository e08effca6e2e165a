const ROMAN = { M: 1000, CM: 900, D: 500, CD: 400, C: 100, XC: 90, L: 50, XL: 40, X: 10, IX: 9, V: 5, IV: 4, I: 1 }
const LATIN = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'
const SIGNS = new Map([
  ['ideographTraditional', '甲乙丙丁戊己庚辛壬癸'],
  ['ideographZodiac', '子丑寅卯辰巳午未申酉戌亥'],
  ['ganada', '가나다라마바사아자차카타파하'],
  ['aiueoFullWidth', 'アイウエオカキクケコサシスセソタチツテト'],
  ['decimalEnclosedCircle', '①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳'],
])

function roman(count: number): string {
  const [sign, worth] = Object.entries(ROMAN).find(([, value]) => value <= count) ?? []
  return sign && worth ? sign + roman(count - worth) : ''
}

/** After Z come AA and BB. */
const letters = (count: number): string => LATIN.charAt((count - 1) % 26).repeat(Math.ceil(count / 26))

/** A count in one of Word's formats. Those that only spell a number out, as 三 does, give its digits. */
export function numeral(count: number, format: string): string {
  if (format === 'none' || format === 'bullet') return ''
  if (format === 'decimalZero') return String(count).padStart(2, '0')
  const [, size, kind] = /^(upper|lower)(Roman|Letter)$/.exec(format) ?? []
  if (!kind || count < 1 || count > 780) return SIGNS.get(format)?.[count - 1] ?? String(count)
  const written = kind === 'Roman' ? roman(count) : letters(count)
  return size === 'lower' ? written.toLowerCase() : written
}
