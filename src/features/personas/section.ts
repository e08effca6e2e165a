const HEADING = '## 貼吧學來的口氣'
/** The heading's line, and all up to the next heading of its level. */
const SECTION = new RegExp(`(^${HEADING}.*)([^]*?)(?=^## |(?![^]))`, 'm')

/** What a persona's text holds under the Tieba heading. */
export function learnedIn(text: string): string {
  return SECTION.exec(text)?.[2]?.trim() ?? ''
}

/** Replaces that, or adds it at the end. Every other byte stays. */
export function withLearned(text: string, body: string): string {
  if (!SECTION.test(text)) return `${text}${text && '\n\n'}${HEADING}\n${body}`
  return text.replace(
    SECTION,
    (_section, heading: string, old: string) => `${heading}\n${body}${old.slice(old.trimEnd().length)}`,
  )
}
