import { snippet } from '../../../core/text/words.ts'
import type { Said } from './parse.ts'

const LINE_LENGTH = 300

/** At most `count` stretches of `bytes` each, oldest first: all of a short chat, or a long one at even steps up to its end. */
export function sample(messages: readonly Said[], count: number, bytes: number): string[][] {
  const stretches: string[][] = []
  let index = messages.length - 1
  for (let left = count; left > 0 && index >= 0; left--) {
    index = Math.min(index, Math.ceil((messages.length * left) / count) - 1)
    const lines: string[] = []
    for (let room = bytes; index >= 0; index--) {
      const { at, speaker, text } = messages[index] as Said
      const line = `${at.slice(0, 10)} ${snippet(speaker, 40)}: ${snippet(text, LINE_LENGTH)}`
      room -= Buffer.byteLength(line) + 4
      if (room < 0) break
      lines.push(line)
    }
    stretches.push(lines.reverse())
  }
  return stretches.reverse()
}
