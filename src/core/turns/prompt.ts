import { localTime } from '../clock.ts'
import { extrasOf } from '../inbox/messages.ts'
import type { Message } from '../store/tables.ts'
import { prefixLines } from '../text/markup.ts'
import { snippet } from '../text/words.ts'

/** Why a request is put to the model again. */
export type Again = { readonly why: 'burst' } | { readonly why: 'cut-off'; readonly shown: string }

function preface(again: Again): string {
  if (again.why === 'burst')
    return '[More arrived before you had answered, and nothing you wrote was shown. Give one answer to all of it.]'
  if (!again.shown) return '[A restart cut off your answer, and none of it was shown. Answer this now.]'
  return `[A restart cut off your answer. It was shown as far as "${again.shown.slice(-200).trim().toWellFormed()}". Go on from there.]`
}

function entry(message: Message, timeZone: string, speaker: string | undefined): string {
  const { quote, attachments = [] } = extrasOf(message)
  const quoted =
    quote &&
    (quote.text
      ? `[Quoting${quote.ofBot ? ' you' : ''}:]\n${prefixLines(quote.text, '> ')}\n`
      : '[Quoting a message that is not available.]')
  const attached = attachments.map(({ kind, description }) => {
    const what = description ? `${kind}: ${snippet(description, 300)}` : kind
    return kind === 'location' || kind === 'sticker' ? `[${what}]` : `[${what}. You cannot open it.]`
  })
  const head = `[${localTime(message.sent_at, timeZone)} ${timeZone}${speaker ? `, from ${speaker}` : ''}]`
  return [head, quoted, ...attached, message.text].filter(Boolean).join('\n')
}

/** What changes from turn to turn rides here, on the newest message, so that the model's cache always hits. */
export function composePrompt(
  messages: readonly Message[],
  timeZone: string,
  speakerOf: (message: Message) => string | undefined,
  again?: Again,
): string {
  const entries = messages.map((message) => entry(message, timeZone, speakerOf(message)))
  return [...(again ? [preface(again)] : []), ...entries].join('\n\n')
}
