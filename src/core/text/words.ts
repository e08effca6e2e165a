/** Normalising sorts each run of combining marks in time that grows with its square. No writing has 30 in a row. */
export function normalized(text: string, form: 'NFC' | 'NFKC' = 'NFKC'): string {
  return text.replace(/([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu, '$1').normalize(form)
}

/** What a typed word is compared as: no case, no full-width forms, no surrounding space or closing punctuation. */
export function fold(text: string): string {
  // Nothing that is matched is long, and normalising a pasted document would be wasted work.
  if (text.length > 200) return text
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.!?,;~。、…]+$/u, '')
    .trim()
    .replace(/\s+/g, ' ')
}

/** The items of a list as people type it. */
export function listIn(text: string): string[] {
  return text.split(/[\s,，、]+/).filter(Boolean)
}

/** In Latin letters, of which a CJK character takes up two. */
export function widthOf(text: string): number {
  return text.length + (text.match(/[\u1100-\u11ff\u2e80-\ud7af\uf900-\ufaff\uff00-\uff60]/g)?.length ?? 0)
}

/** The first `max` code units, or one fewer where that would cut a character in two. */
export function startOf(text: string, max: number): string {
  return text.slice(0, max).replace(/[\uD800-\uDBFF]$/, '')
}

/** At most `max` characters of `text`, on one line and free of control characters. */
export function snippet(text: string, max: number): string {
  const line = text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\s]+/gu, ' ').trim()
  return line.length > max ? `${startOf(line, max - 1)}…` : line
}
