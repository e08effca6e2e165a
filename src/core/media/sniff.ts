import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import type { OutFile } from '../channel.ts'

export interface Sniffed {
  readonly mediaType: string
  readonly extension: string | undefined
}

export const UNKNOWN = 'application/octet-stream'
export const SILK = 'audio/silk'

/** Only the head is read: looking through a whole archive would let one file cost any amount. */
const HEAD_BYTES = 16_384

/** What a file is by its content, whatever it is called. */
export async function sniff(path: string): Promise<Sniffed> {
  const head = await buffer(createReadStream(path, { end: HEAD_BYTES - 1 }))
  if (head.subarray(0, 10).includes('#!SILK_V3')) return { mediaType: SILK, extension: 'silk' }
  const { fileTypeFromBuffer } = await import('file-type')
  const type = await fileTypeFromBuffer(head).catch(() => undefined)
  return { mediaType: type?.mime.split(';')[0] ?? UNKNOWN, extension: type?.ext }
}

/** Only the formats that chat apps show or play count as more than a file. */
export function kindOf(mediaType: string): OutFile['kind'] {
  if (/^image\/(jpeg|a?png|gif|webp)$/.test(mediaType)) return 'picture'
  if (mediaType === 'video/mp4') return 'video'
  return mediaType.startsWith('audio/') ? 'audio' : 'file'
}

/** The audio that every app's own player takes. */
export const isMp3OrM4a = (mediaType: string): boolean => /^audio\/(mpeg|mp4|x-m4a)$/.test(mediaType)
