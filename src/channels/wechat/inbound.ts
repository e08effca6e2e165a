import { createHash } from 'node:crypto'
import * as z from 'zod'
import type { Attachment, InboundMessage, Quote } from '../../core/channel.ts'
import { DAY } from '../../core/clock.ts'
import { digest } from '../../core/paths.ts'

/** Every field is optional, and one of an unexpected shape must not cost us the message. */
const maybe = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined)
const text = maybe(z.string())
const number = maybe(z.coerce.number().int().min(0).max(8e15))

const media = maybe(z.object({ encrypt_query_param: text, aes_key: text, full_url: text }))
const content = z.object({
  type: number,
  msg_id: text,
  text_item: maybe(z.object({ text })),
  image_item: maybe(z.object({ media, aeskey: text })),
  voice_item: maybe(z.object({ media, text })),
  file_item: maybe(z.object({ media, file_name: text, len: number })),
  video_item: maybe(z.object({ media })),
})
const partial = z.object({ start: z.string(), end: z.string(), startindex: number, endindex: number, quotemd5: text })
const reference = z.object({ title: text, svr_id: text, message_item: maybe(content), partial_text: maybe(partial) })
const message = z.object({
  message_id: text,
  from_user_id: z.string().min(1),
  create_time_ms: number,
  group_id: z.unknown().optional(),
  message_type: number,
  context_token: text,
  item_list: z.array(content.extend({ ref_msg: maybe(reference) }).catch({})).catch([]),
})

const FROM_BOT = 2
const KINDS: Readonly<Record<number, Attachment['kind']>> = { 2: 'picture', 3: 'voice', 4: 'file', 5: 'video' }

/** Field reports, not promises: the server's answer has the last word. */
const SENDS_PER_MESSAGE = 10
const WINDOW_MS = DAY

const wordsOf = (item: z.output<typeof content> | undefined): string | undefined =>
  item?.text_item?.text || item?.voice_item?.text

/** As hex. It comes as base64 of its 16 bytes, or of their hex text. */
function keyOf(encoded: string): string {
  const bytes = Buffer.from(encoded, 'base64')
  return bytes.toString(bytes.length === 16 ? 'hex' : 'latin1')
}

function attachmentOf(item: z.output<typeof content>): Attachment[] {
  const kind = KINDS[item.type ?? 0]
  if (!kind || wordsOf(item)) return []
  const { image_item, voice_item, file_item, video_item } = item
  const {
    full_url: url,
    encrypt_query_param: param,
    aes_key = '',
  } = (image_item ?? voice_item ?? file_item ?? video_item)?.media ?? {}
  const key = image_item?.aeskey || keyOf(aes_key)
  // Only a picture ever comes unencrypted.
  const source = (url || param) && (key || image_item) ? { url, param, key } : undefined
  return [{ kind, name: file_item?.file_name, size: file_item?.len, source }]
}

function occurrence(whole: string, word: string, index: number, from: number): number {
  let at = whole.indexOf(word, from)
  for (let count = 0; count < index && at >= 0 && word; count++) at = whole.indexOf(word, at + word.length)
  return at
}

/** Apps count the end's occurrence either from the top or from after the start. The checksum tells which. */
function excerptOf(
  whole: string,
  { start, end, startindex = 0, endindex = 0, quotemd5 }: z.output<typeof partial>,
): string | undefined {
  const from = occurrence(whole, start, startindex, 0)
  if (from < 0) return undefined
  return [0, from + start.length]
    .map((origin) => occurrence(whole, end, endindex, origin))
    .filter((to) => to >= from)
    .map((to) => whole.slice(from, to + end.length))
    .find((excerpt) => !quotemd5 || createHash('md5').update(excerpt).digest('hex') === quotemd5.toLowerCase())
}

function quoteOf({ title, svr_id, message_item, partial_text }: z.output<typeof reference>): Quote {
  const messageId = svr_id ?? message_item?.msg_id
  const text = wordsOf(message_item) || (messageId ? undefined : title)
  return {
    ...(messageId && { messageId }),
    ...(text && { text }),
    ...(partial_text && { excerpt: (whole) => excerptOf(whole, partial_text) }),
  }
}

/** Nothing for the bot's own echoes, for groups (which iLink does not support) and for what has no sender. */
export function toEvent(raw: unknown): InboundMessage | undefined {
  const { data } = message.safeParse(raw)
  if (!data || data.message_type === FROM_BOT || data.group_id) return undefined
  const { message_id, from_user_id: sender, create_time_ms: sentAt, item_list: items } = data
  const words = items.flatMap((item) => wordsOf(item) || [])
  const attachments = items.flatMap(attachmentOf)
  if (words.length === 0 && attachments.length === 0) return undefined
  const id = message_id === '0' ? undefined : message_id
  const reference = items.find(({ ref_msg }) => ref_msg)?.ref_msg
  // A repeat may come with another id or none, but it keeps its time. The same words typed again do not.
  const likeness =
    sentAt &&
    `like:${digest(JSON.stringify([sender, sentAt, words, attachments.length && raw && (raw as { item_list: unknown }).item_list]))}`
  return {
    type: 'message',
    keys: [id && `id:${id}`, likeness].filter((key): key is string => Boolean(key)),
    chat: { kind: 'direct', id: sender },
    sender,
    ...(id && { id }),
    ...(sentAt && { sentAt }),
    text: words.join('\n'),
    attachments,
    ...(reference && { quote: quoteOf(reference) }),
    grant: { token: data.context_token ?? '', sends: SENDS_PER_MESSAGE, lifeMs: WINDOW_MS },
  }
}
