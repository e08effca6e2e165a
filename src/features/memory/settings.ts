import * as z from 'zod'
import { count, whole } from '../../core/config/schema.ts'

export const section = {
  key: 'memory',
  schema: z
    .strictObject({
      enabled: z.boolean().default(true).describe('Whether the agent keeps facts, and is told of them.'),
      maxEntries: count(120).describe('Facts kept for each person, and for each member within a group.'),
      promptEntries: count(20).describe('The most facts that the agent is told at once.'),
      promptCharacters: count(2000).describe('The most characters of facts that the agent is told at once.'),
      fileCharacters: count(4000).describe("The same, for `USER.md`, `MEMORY.md` and `memory/` in a chat's folder."),
      review: z.boolean().default(true).describe('Each day, have the model drop what is over, where facts changed.'),
      reviewHour: whole(0, 23).default(4).describe('The hour of that review.'),
    })
    .prefault({}),
}
