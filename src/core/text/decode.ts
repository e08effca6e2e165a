import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { errorCode } from '../i18n.ts'

/** For a file that begins with `head`: UTF-16 if it has that mark, and otherwise UTF-8. It throws at bad bytes. */
export function decoderFor(head: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(head) ?? 'utf-8', { fatal: true })
}

export const decodeFile = (bytes: Uint8Array): string => decoderFor(bytes).decode(bytes)

export const isUndecodable = (error: unknown): boolean => errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
