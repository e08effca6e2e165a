import type { BotFullInfo, Message, MessageEntity } from 'grammy/types'
import type { Attachment } from '../../core/channel.ts'

type Stored = { readonly file_id: string; readonly file_name?: string; readonly file_size?: number }

const stored = (kind: Attachment['kind'], file: Stored | undefined): Attachment => ({
  kind,
  name: file?.file_name,
  size: file?.file_size,
  source: file && { id: file.file_id },
})

export function attachmentOf(message: Message): Attachment | undefined {
  const attached = (kind: Attachment['kind'], ...about: (string | number | undefined)[]): Attachment => {
    const description = about.filter((part) => part !== undefined).join(', ')
    return { kind, ...(description && { description }) }
  }
  const { sticker, audio, document, location, venue, contact, poll, dice } = message
  if (message.photo) return stored('picture', message.photo.at(-1))
  if (sticker) {
    const still = sticker.is_animated || sticker.is_video ? sticker.thumbnail : sticker
    return { ...stored('sticker', still), ...attached('sticker', sticker.emoji) }
  }
  if (dice) return attached('sticker', dice.emoji, dice.value)
  if (message.voice) return stored('voice', message.voice)
  // An animation also comes as a document.
  const video = message.video ?? message.video_note ?? message.animation
  if (video ?? message.story) return stored('video', video)
  if (audio ?? document) return stored('file', audio ?? document)
  if (location) return attached('location', venue?.title, venue?.address, location.latitude, location.longitude)
  if (contact) return attached('file', 'contact card', contact.first_name, contact.last_name, contact.phone_number)
  if (poll) return attached('file', 'poll', poll.question, ...poll.options.map(({ text }) => text))
  if (message.checklist) return attached('file', 'checklist', message.checklist.title)
  if (message.rich_message) return attached('file', 'rich message')
  return undefined
}

/** The text or caption, without the bot's name and with links spelled out. Nothing for another bot's command. */
export function wordsOf(message: Message, me: BotFullInfo): { text: string; mentionsBot: boolean } | undefined {
  const whole = message.text ?? message.caption ?? ''
  const entities: MessageEntity[] = message.entities ?? message.caption_entities ?? []
  const isOwn = (name: string): boolean =>
    [me.username, ...(me.active_usernames ?? [])].some((own) => own?.toLowerCase() === name.toLowerCase())
  let text = ''
  let copied = 0
  let mentionsBot = false
  const replace = (from: number, to: number, replacement = ''): void => {
    text += whole.slice(copied, from) + replacement
    copied = Math.max(copied, to)
  }
  for (const entity of entities.toSorted((a, b) => a.offset - b.offset)) {
    const end = entity.offset + entity.length
    const [, name = ''] = whole.slice(entity.offset, end).split('@')
    if (entity.type === 'text_link') replace(end, end, ` (${entity.url})`)
    else if (entity.type === 'bot_command' && name) {
      if (!isOwn(name) && entity.offset === 0) return undefined
      if (!isOwn(name)) continue
      replace(end - name.length - 1, end)
      mentionsBot = true
    } else if (entity.type === 'text_mention' ? entity.user.id === me.id : entity.type === 'mention' && isOwn(name)) {
      replace(entity.offset, whole[end] === ' ' ? end + 1 : end)
      mentionsBot = true
    }
  }
  text += whole.slice(copied)
  return { text: mentionsBot ? text.trim() || whole : text, mentionsBot }
}
