import { stripVTControlCharacters } from 'node:util'

/** Text that a terminal can only show. What is left of a broken escape sequence loses its control character. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, '')
}
