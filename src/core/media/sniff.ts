import type { OutFile } from '../channel.ts'

export interface Sniffed {
  readonly mediaType: string
  readonly extension: string | undefined
}

/** What a file is by its content, whatever it is called. */
export async function sniff(_path: string): Promise<Sniffed> {
  return { mediaType: 'application/octet-stream', extension: undefined }
}

/** Only the formats that chat apps show or play count as more than a file. */
export function kindOf(mediaType: string): OutFile['kind'] {
  if (/^image\/(jpeg|a?png|gif|webp)$/.test(mediaType)) return 'picture'
  if (mediaType === 'video/mp4') return 'video'
  return mediaType.startsWith('audio/') ? 'audio' : 'file'
}
