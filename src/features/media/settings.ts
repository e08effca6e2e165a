import * as z from 'zod'
import { count, secret, url, whole, word } from '../../core/config/schema.ts'

const MB = 2 ** 20

const service = (what: string) =>
  z.strictObject({
    url: url.optional().describe(`An OpenAI-compatible API, up to its \`/v1\`, that ${what}.`),
    key: secret.optional().describe('Its key.'),
    model: word.optional().describe('Its model.'),
  })

const schema = z
  .strictObject({
    maxBytes: count(100 * MB).describe('The largest inbound file.'),
    pictures: z.boolean().default(true).describe('Whether pictures are shown or described to the model.'),
    stickers: z.boolean().default(true).describe('The same for stickers. Without it, the model gets their keywords.'),
    modlens: z.boolean().default(true).describe('Whether modlens, if installed, describes pictures.'),
    keepDays: count(30).describe('How long received and generated files are kept.'),
    totalBytes: count(2048 * MB).describe('Past this much stored media, the oldest is removed.'),
    memberCalls: whole(0).default(50).describe('Paid media calls a day for each member.'),
    memberBytes: whole(0)
      .default(300 * MB)
      .describe('Bytes of files a day for each member, both ways together.'),
    siliconFlowKey: secret.optional().describe('Fills in `ocr`, `transcription`, `speech` and `drawing`.'),
    siliconFlowUrl: url.default('https://api.siliconflow.cn/v1').describe("SiliconFlow's API."),
    vision: service('describes pictures').prefault({}),
    ocr: service('reads the text in pictures').prefault({}),
    transcription: service('turns speech into text').prefault({}),
    speech: service('speaks')
      .extend({ voice: word.optional().describe("A voice's name, or the `speech:` URI of a cloned one.") })
      .prefault({}),
    drawing: service('generates pictures').prefault({}),
  })
  .prefault({})

export const section = { key: 'media', schema }
