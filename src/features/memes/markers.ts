import { normalized } from '../../core/text/words.ts'

/** `[[meme:#3]]`, and the ways in which a model gets it wrong. An unclosed one ends with its line. */
const MARKER =
  /[ \t]?(?:[[【［]{2}\s*memes?\b[ \t]*[:：]?|[[【［]\s*memes?[ \t]*(?:[:：]|(?=[#＃])))([^\]】］\n]*)[\]】］]{0,2}/giu
/** The start of one, at the end of text that is still being written. */
const BEGUN = /\[\[(?:m(?:em?)?)?$/i

export const withoutMarkers = (text: string): string => text.replace(MARKER, '').replace(BEGUN, '')

/** What each marker asks for: a number or a caption. */
export const wishesIn = (text: string): string[] =>
  [...text.matchAll(MARKER)].map(([, wish = '']) => normalized(wish).trim())
