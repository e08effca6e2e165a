import { normalized } from './words.ts'

const UNSPACED = '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}'
const LETTER = '[\\p{L}\\p{N}\\p{M}]'
const RUN = new RegExp(`((?:(?=[${UNSPACED}])${LETTER})+)|(?:(?![${UNSPACED}])${LETTER})+`, 'gu')

/**
 * What a text is searched by: its words, and each pair of neighbours in scripts where words run together or carry
 * their particles. With `ends`, such a run's last character counts too, so that every character begins some term.
 */
export function termsOf(text: string, ends = false): string[] {
  const terms = new Set<string>()
  for (const [run, unspaced] of normalized(text).toLowerCase().matchAll(RUN)) {
    if (!unspaced) {
      terms.add(
        run
          .normalize('NFD')
          .replace(/[\u0300-\u036f]/g, '')
          .replace(/(?<=[a-z]{2}[a-rt-z])s$/, ''),
      )
      continue
    }
    const characters = [...run]
    for (const [index, character] of characters.entries()) {
      const next = characters[index + 1] ?? ''
      if (next || ends || index === 0) terms.add(character + next)
    }
  }
  terms.delete('')
  return [...terms]
}
