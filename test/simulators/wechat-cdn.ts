import { createCipheriv, createDecipheriv, createHash, randomBytes, randomUUID } from 'node:crypto'

/** iLink's media host: AES-128-ECB blobs behind opaque parameters. */
export class IlinkCdn {
  /** Whether `full_url` and `upload_full_url` are given, or only the parameters to build them from. */
  fullUrls = true
  #blobs
  #uploads = new Map()
  #platform

  constructor(platform) {
    this.#platform = platform
    this.#blobs = platform.offers
  }

  get url() {
    return `${this.#platform.url}/c2c`
  }

  /** The payload of an inbound media item. `encoding` is `bytes`, `hex` (base64 of the hex text) or `aeskey`. */
  offer(bytes, encoding = 'hex', key = randomBytes(16)) {
    const cipher = createCipheriv('aes-128-ecb', key, null)
    const param = `${randomUUID()}+/=`
    this.#blobs.set(param, Buffer.concat([cipher.update(bytes), cipher.final()]))
    const full_url = this.fullUrls
      ? `${this.url}/download?encrypted_query_param=${encodeURIComponent(param)}`
      : undefined
    const aes_key = { bytes: key.toString('base64'), hex: btoa(key.toString('hex')) }[encoding]
    return {
      media: { encrypt_query_param: param, aes_key, encrypt_type: 1, full_url },
      aeskey: aes_key ? undefined : key.toString('hex'),
    }
  }

  reserve(body) {
    this.#platform.require(body.filesize === 16 * (Math.floor(body.rawsize / 16) + 1), 'filesize is the cipher size')
    const param = randomUUID()
    this.#uploads.set(param, body)
    return this.fullUrls
      ? { upload_full_url: `${this.url}/upload?encrypted_query_param=${param}&filekey=${body.filekey}` }
      : { upload_param: param }
  }

  /** The plain bytes behind an outbound item's `media`. */
  open({ encrypt_query_param, aes_key }) {
    const decipher = createDecipheriv('aes-128-ecb', Buffer.from(atob(aes_key), 'hex'), null)
    return Buffer.concat([decipher.update(this.#blobs.get(encrypt_query_param)), decipher.final()])
  }

  /** The file that an outbound item shows, if it shows one. */
  fileOf({ image_item, video_item, file_item }) {
    const item = image_item ?? video_item ?? file_item
    if (!item) return undefined
    const bytes = this.open(item.media)
    const { media_type, filesize } = this.#uploads.get(item.media.encrypt_query_param)
    this.#platform.require(media_type === (image_item ? 1 : video_item ? 2 : 3), 'the upload has the type of its item')
    this.#platform.require(
      file_item ? item.len === String(bytes.length) : (item.mid_size ?? item.video_size) === filesize,
      'the size of an item',
    )
    return { kind: image_item ? 'picture' : video_item ? 'video' : 'file', name: item.file_name, bytes }
  }

  handle({ response, url, raw }) {
    const param = url.searchParams.get('encrypted_query_param')
    if (url.pathname === '/c2c/download') return this.#platform.hand({ response }, param)
    const upload = this.#uploads.get(param)
    if (raw.length !== upload?.filesize) return response.writeHead(400, { 'x-error-message': 'bad upload' }).end()
    this.#blobs.set(param, raw)
    const plain = this.open({ encrypt_query_param: param, aes_key: btoa(upload.aeskey) })
    this.#platform.require(createHash('md5').update(plain).digest('hex') === upload.rawfilemd5, 'rawfilemd5 matches')
    response.writeHead(200, { 'x-encrypted-param': param }).end()
  }
}
