import * as z from 'zod'
import { count, id, rule, whole, word } from '../../core/config/schema.ts'
import { type QuietHours, quietHoursOf } from '../../core/quiet-hours.ts'
import { strings } from './strings.ts'

export function spanOf(text: string): QuietHours | undefined {
  const [from = '', until = '', ...more] = text.normalize('NFKC').split(/[-–—~〜至到]/)
  return more.length > 0 ? undefined : quietHoursOf(from, until)
}

const YEAR_IN_MINUTES = 366 * 24 * 60
const minutes = (least: number, initial: number) => whole(least, YEAR_IN_MINUTES).default(initial)

export const proactiveSettings = {
  key: 'proactive',
  schema: z
    .strictObject({
      enabled: z.boolean().default(false).describe('Whether the agent may start a conversation in direct chats.'),
      minMinutes: minutes(1, 180).describe("The shortest of each person's random countdowns."),
      maxMinutes: minutes(1, 480).describe('The longest. It is never less than `minMinutes`.'),
      idleMinutes: minutes(0, 60).describe('How long the person must have been silent.'),
      gapMinutes: minutes(0, 120).describe('The least time between two proactive messages to one person.'),
      quietHours: z
        .string()
        .trim()
        .refine((text) => !text || spanOf(text), rule(strings.notSpan))
        .default('22:00-08:00')
        .describe("Nothing is sent in these hours of the person's own zone. Empty for none."),
      perDay: count(2).describe('Tries a day for each person. One that the agent skips counts too.'),
      perMonth: count(30).describe('Tries in a calendar month for each person.'),
      pauseAfter: count(2).describe('After this many go unanswered, no more are sent until the person writes.'),
      targets: z
        .array(id)
        .default([])
        .describe('User ids, each alone or as `account:id`. Empty for everyone who has written in a direct chat.'),
      prompt: word
        .default(
          'Start a conversation in a sentence or two, in the language that they use. Follow up on something that they told you, and do not repeat yourself.',
        )
        .describe('What the agent is asked when a countdown ends.'),
    })
    .prefault({}),
}

export type ProactiveSettings = z.output<typeof proactiveSettings.schema>
