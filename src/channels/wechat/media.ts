import type { Cipheriv } from 'node:crypto'
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { type ChatRef, type OutFile, SendError, type Source } from '../../core/channel.ts'
import { lean } from '../../core/media/lean.ts'
import { type Bytes, bytesOf, streamed, trusted, uploaded } from '../../core/media/transfer.ts'
import type { Network } from '../../core/network/network.ts'
import type { Ilink } from './api.ts'
import type { Settings } from './settings.ts'

const CIPHER = 'aes-128-ecb'
/** Uploads are numbered differently from items. A voice item is never shown, so audio goes as a file. */
const UPLOAD_TYPES = { picture: 1, video: 2, audio: 3, file: 3 } as const

async function* through(cipher: Pick<Cipheriv, 'update' | 'final'>, bytes: Bytes): Bytes {
  for await (const chunk of bytes) yield cipher.update(chunk)
  yield cipher.final()
}

/** iLink's media host, where everything is encrypted. */
export class Cdn {
  readonly #api: Ilink
  readonly #network: Network
  readonly #settings: Settings

  constructor(api: Ilink, network: Network, settings: Settings) {
    this.#api = api
    this.#network = network
    this.#settings = settings
  }

  #url(given: unknown, path: string, query: Record<string, string>): string {
    const { cdnUrl, apiUrl } = this.#settings
    return given
      ? trusted(String(given), ['weixin.qq.com'], [cdnUrl, apiUrl])
      : `${cdnUrl}/${path}?${new URLSearchParams(query)}`
  }

  async download({ url, param = '', key }: Source, signal: AbortSignal): Promise<Bytes> {
    const address = this.#url(url, 'download', { encrypted_query_param: param })
    const decipher = key && createDecipheriv(CIPHER, Buffer.from(key, 'hex'), null)
    const bytes = await bytesOf(await this.#network.fetch(address, { signal }))
    return decipher ? through(decipher, bytes) : bytes
  }

  /** Returns the item that shows the file. */
  async upload(chat: ChatRef, { path, name, size, kind }: OutFile, signal: AbortSignal): Promise<object> {
    const md5 = createHash('md5')
    for await (const chunk of lean(createReadStream(path))) md5.update(chunk)
    const key = randomBytes(16)
    const [aeskey, filekey] = [key.toString('hex'), randomBytes(16).toString('hex')]
    const filesize = 16 * (Math.floor(size / 16) + 1)
    const about = { media_type: UPLOAD_TYPES[kind], rawsize: size, rawfilemd5: md5.digest('hex'), filesize }
    const { upload_full_url, upload_param } = await this.#api.post(
      'getuploadurl',
      { ...about, filekey, aeskey, to_user_id: chat.id, no_need_thumb: true },
      signal,
    )
    const url = this.#url(upload_full_url, 'upload', { encrypted_query_param: String(upload_param), filekey })
    const body = through(createCipheriv(CIPHER, key, null), createReadStream(path))
    const { headers } = await uploaded(
      this.#network.fetch(url, { ...streamed(body, filesize, 'application/octet-stream'), signal }),
    )
    const encrypt_query_param = headers.get('x-encrypted-param')
    if (!encrypt_query_param) throw new SendError('retry', 'the media host did not name the upload')
    const media = { encrypt_query_param, aes_key: btoa(aeskey), encrypt_type: 1 }
    if (kind === 'picture') return { type: 2, image_item: { media, mid_size: filesize } }
    if (kind === 'video') return { type: 5, video_item: { media, video_size: filesize } }
    return { type: 4, file_item: { media, file_name: name, len: String(size) } }
  }
}
