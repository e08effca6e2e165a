import type { Message } from 'grammy/types'
import type { OutFile, Source } from '../../core/channel.ts'
import { isMp3OrM4a } from '../../core/media/sniff.ts'
import { type Bytes, bytesOf, multipart, TooLarge } from '../../core/media/transfer.ts'
import type { Address } from './addresses.ts'
import { isRefusal, Refusal, type TelegramApi } from './api.ts'

const MAX_DOWNLOAD = 20 * 2 ** 20
const MAX_PHOTO = 10e6

type Form = 'Photo' | 'Animation' | 'Video' | 'Voice' | 'Audio' | 'Document'

function formOf({ kind, mediaType, size, spoken }: OutFile): Form {
  if (mediaType === 'image/gif') return 'Animation'
  if (kind === 'picture' && size <= MAX_PHOTO) return 'Photo'
  if (kind === 'video') return 'Video'
  if (isMp3OrM4a(mediaType)) return spoken ? 'Voice' : 'Audio'
  return mediaType === 'audio/ogg' ? 'Voice' : 'Document'
}

export async function sendFile(api: TelegramApi, to: Address, file: OutFile, signal: AbortSignal): Promise<Message> {
  const sendAs = (form: Form): Promise<Message> =>
    api.upload(`send${form}`, { ...multipart({ ...to }, form.toLowerCase(), file), signal })
  const form = formOf(file)
  // A photo may be too long and thin, and a person may have voice messages switched off.
  return sendAs(form).catch((error: unknown) =>
    form !== 'Document' && error instanceof Refusal && error.code === 400 && !error.movedTo
      ? sendAs('Document')
      : Promise.reject(error),
  )
}

export async function download(api: TelegramApi, { id = '' }: Source, signal: AbortSignal): Promise<Bytes> {
  const { file_path = '' } = await api.call('getFile', { file_id: id }, signal).catch((error: unknown) => {
    throw isRefusal(error, /too big/i) ? new TooLarge(MAX_DOWNLOAD) : error
  })
  return bytesOf(await api.file(file_path, signal))
}
