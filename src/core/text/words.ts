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

/** At most `max` characters of `text`, on one line and free of control characters. */
export function snippet(text: string, max: number): string {
  const line = text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\s]+/gu, ' ').trim()
  return line.length > max ? `${line.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : line
}
