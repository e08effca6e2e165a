import * as z from 'zod'
import { whole, word } from '../../core/config/schema.ts'

export const personaSettings = {
  key: 'personas',
  schema: z
    .strictObject({
      default: word.default('plain').describe('The id or name of the persona for those who have not chosen one.'),
      locked: z.boolean().default(false).describe('Only owners may change the persona of a chat.'),
    })
    .prefault({}),
}

export const tiebaSettings = {
  key: 'tieba',
  schema: z
    .strictObject({
      sync: z.boolean().default(false).describe('Keep copying the tone that dsh-tieba-dive learns into a persona.'),
      persona: word.default('builtin-dafeiyu').describe('The id or name of the persona that takes that tone.'),
      intervalMinutes: whole(1, 10_080).default(60).describe('How often to look for a new version.'),
      traits: z.boolean().default(false).describe('Copy the trait numbers too.'),
      reload: z.boolean().default(true).describe('Reload dsh-persona-dafeiyu after writing to one of its personas.'),
      awareness: z.boolean().default(true).describe('Tell a character when it last browsed Tieba.'),
    })
    .prefault({}),
}
