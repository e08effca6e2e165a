import * as z from 'zod'
import { path, whole } from '../../core/config/schema.ts'

const schema = z
  .strictObject({
    enabled: z.boolean().default(true).describe('Whether the agent may answer with memes, if there are any.'),
    folder: path.optional().describe("A folder of pictures, used beside dsh-meme's. A file's name is its caption."),
    perReply: whole(1, 3).default(1).describe('The most memes in one reply.'),
    sample: whole(1, 40).default(12).describe('How many the agent is offered on each turn.'),
  })
  .prefault({})

export const section = { key: 'memes', schema }
