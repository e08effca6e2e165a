import * as z from 'zod'
import { count, whole } from '../../core/config/schema.ts'

export const section = {
  key: 'chatExports',
  schema: z
    .strictObject({
      bytes: count(50 * 1024 * 1024).describe('The largest chat export that can be imported into a group.'),
      tokens: whole(8000).default(64_000).describe('What one import may spend. A longer export is sampled.'),
    })
    .prefault({}),
}
