import * as z from 'zod'
import { url, whole } from '../../core/config/schema.ts'

const WANJIQI =
  'https://raw.githubusercontent.com/Chu-Xin-r/wanjiqi-meme/HEAD/skills/wanjiqi-meme/assets/memes_top100.json'

export const jokeSettings = {
  key: 'jokes',
  schema: z
    .strictObject({
      offer: z
        .enum(['characters', 'always', 'never'])
        .default('characters')
        .describe('Who is offered jokes. `characters` leaves out the plain assistant.'),
      perTurn: whole(1, 10).default(3).describe('How many are offered on a turn, as far as 450 bytes allow.'),
      sources: z
        .strictObject({
          seed: z.boolean().default(true).describe('Offer the ten built-in jokes.'),
          manual: z.boolean().default(true).describe('Offer those that you added.'),
          tieba: z.boolean().default(true).describe('Offer Tieba quotes, once they are fetched.'),
          wanjiqi: z.boolean().default(false).describe('Offer wanjiqi memes, once they are fetched. They are coarser.'),
        })
        .prefault({}),
      wanjiqiUrl: url
        .default(WANJIQI)
        .meta({ description: 'Where wanjiqi memes are fetched from.', shown: 'on GitHub' }),
    })
    .prefault({}),
}
