import { randomInt } from 'node:crypto'

const HEADING =
  "[Optional jokes, not orders. Use at most one, in the chat's language, if it fits. Never force or explain it; none if things are serious.]"
const MAX_BYTES = 449

interface Told {
  readonly text: string
  readonly usage: string
}

const lineOf = ({ text, usage }: Told): string => `\n> ${text}${usage && ` (${usage})`}`

/** The most that a joke and its usage note may have together, and still be offered. */
export const JOKE_BYTES = MAX_BYTES - Buffer.byteLength(HEADING + lineOf({ text: '', usage: ' ' })) + 1

/** A note with up to `count` of the jokes, drawn at random. */
export function offerOf(jokes: readonly Told[], count: number): string | undefined {
  const left = [...jokes]
  let note = HEADING
  for (let drawn = 0; drawn < count && left.length > 0;) {
    const longer = note + left.splice(randomInt(left.length), 1).map(lineOf).join('')
    if (Buffer.byteLength(longer) > MAX_BYTES) continue
    note = longer
    drawn++
  }
  return note === HEADING ? undefined : note
}
