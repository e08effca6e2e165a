import { stripVTControlCharacters } from 'node:util'
import type { Option } from '../../core/questions.ts'

/** Text that a terminal can only show. What is left of a broken escape sequence loses its control character. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, '')
}

export const oneLine = (value: unknown): string => inert(String(value)).replace(/\s+/g, ' ')

export const wordsOf = ({ label, description }: Option): string =>
  oneLine([label, description].filter(Boolean).join(': '))
