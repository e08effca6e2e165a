import type { Channel } from '../channel.ts'
import type { AccountSettings } from '../config/schema.ts'
import type { Layout } from '../text/split.ts'

/** Left free in each bubble for the lines that say "late" and "more to come". */
const ROOM_FOR_MARKS = 200
const MAX_CHATTY_BUBBLES = 10

export function layoutFor({ text, budget }: Channel, settings: AccountSettings, sendsLeft: number): Layout {
  const size = Math.min(settings.bubbleSize ?? text.bubbleSize, text.maxLength - ROOM_FOR_MARKS)
  // Chattiness is a luxury: it uses at most half of what is left, and never causes a paid send.
  const sends = budget?.paid ? 1 : budget ? Math.ceil(sendsLeft / 2) : MAX_CHATTY_BUBBLES
  const bubbles = Math.min(sends * text.partsPerSend, MAX_CHATTY_BUBBLES)
  return { markup: text.markup, size, ...(settings.split !== 'size' && { chatty: { by: settings.split, bubbles } }) }
}
