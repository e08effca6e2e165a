import { randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { type OutFile, SendError } from '../channel.ts'
import { SECOND } from '../clock.ts'
import { describe } from '../i18n.ts'
import { lean } from './lean.ts'

export type Bytes = AsyncIterable<Uint8Array>

const SLOWEST_BYTES_PER_SECOND = 50_000

/** How long a transfer may take before it counts as dead. */
export const transferMs = (bytes: number): number => (60 + bytes / SLOWEST_BYTES_PER_SECOND) * SECOND

/** The platform will not hand over a file of this size. */
export class TooLarge extends Error {
  readonly limit: number

  constructor(limit: number) {
    super(`larger than ${limit} bytes`)
    this.limit = limit
  }
}

/** A POST that is read as it is sent. Unless redirects are ruled out, `fetch` keeps a copy of it all for one. */
export function streamed(body: Bytes, length: number, type: string, headers: Record<string, string> = {}): RequestInit {
  const init = {
    method: 'POST',
    body: lean(body),
    duplex: 'half',
    redirect: 'error',
    window: null,
    headers: { ...headers, 'content-type': type, 'content-length': String(length) },
  }
  // The browser's types, which some libraries bring in, know neither such a body nor `duplex`.
  return init as unknown as RequestInit
}

/** A form with one file. `FormData` would not pass through an account's proxy, whose `fetch` has its own. */
export function multipart(
  fields: Record<string, string | number | undefined>,
  field: string,
  { path, name, size, mediaType }: Pick<OutFile, 'path' | 'name' | 'size' | 'mediaType'>,
  headers?: Record<string, string>,
): RequestInit {
  const boundary = `parley-${randomUUID()}`
  const opening = (key: string): string => `--${boundary}\r\nContent-Disposition: form-data; name="${key}"`
  const texts = Object.entries(fields).map(([key, value]) =>
    value === undefined ? '' : `${opening(key)}\r\n\r\n${value}\r\n`,
  )
  const head = Buffer.from(
    `${texts.join('')}${opening(field)}; filename="${name}"\r\nContent-Type: ${mediaType}\r\n\r\n`,
  )
  const tail = Buffer.from(`\r\n--${boundary}--\r\n`)
  async function* body(): Bytes {
    yield head
    yield* createReadStream(path)
    yield tail
  }
  return streamed(body(), head.length + size + tail.length, `multipart/form-data; boundary=${boundary}`, headers)
}

/** For an upload that shows nothing by itself, so that trying it again is always safe. */
export async function uploaded(request: Promise<Response>): Promise<Response> {
  const response = await request.catch((error: unknown) => {
    throw new SendError('retry', describe(error))
  })
  await response.body?.cancel()
  if (response.ok) return response
  const passing = response.status >= 500 || [408, 429].includes(response.status)
  throw new SendError(passing ? 'retry' : 'rejected', `the upload was answered with ${response.status}`)
}

export async function bytesOf(response: Response): Promise<Bytes> {
  if (response.status === 200 && response.body) return response.body
  await response.body?.cancel()
  throw new Error(`the download was answered with ${response.status}`)
}

/** `url`, if it is on one of the platform's own `domains` or on a host that the account's settings name. */
export function trusted(url: string, domains: readonly string[], configured: readonly string[]): string {
  const { origin, protocol, hostname } = new URL(url)
  const isOwn = protocol === 'https:' && domains.some((domain) => `.${hostname}`.endsWith(`.${domain}`))
  if (isOwn || configured.some((known) => new URL(known).origin === origin)) return url
  throw new SendError('rejected', `${hostname} is not one of the platform's hosts`)
}
