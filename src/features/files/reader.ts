import { open, readdir, stat } from 'node:fs/promises'
import { extname } from 'node:path'
import { type Cancel, type Clock, MINUTE } from '../../core/clock.ts'
import { Refusal } from '../../core/folders.ts'
import { Turnstile } from '../../core/queues.ts'
import { within } from '../../core/tasks.ts'
import { decoderFor, isUndecodable } from '../../core/text/decode.ts'
import { startOf } from '../../core/text/words.ts'
import { inWorker, TooHeavy } from '../../core/worker.ts'
import type { Extracted, Extraction } from './extract.worker.ts'
import { faults } from './faults.ts'

/** Below the size at which dsh moves a result to a file, which a confined agent could not open. */
const PAGE = 15_000
const HEAD_BYTES = 32 * 1024
const DOCUMENTS = new Set(['pdf', 'docx', 'xlsx', 'pptx'])

/** `rest` begins at `offset`. */
function pageOf(rest: string, offset: number): string {
  const page = startOf(rest, PAGE)
  const more = rest.length > PAGE ? `\n[More follows at offset ${offset + page.length}.]` : ''
  return (page.toWellFormed() || (offset > 0 ? '[Nothing follows that offset.]' : '[Empty.]')) + more
}

async function headOf(file: string): Promise<Buffer> {
  const handle = await open(file)
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES))
    return buffer.subarray(0, bytesRead)
  } finally {
    await handle.close()
  }
}

/** A little more than a page, without holding what comes before it. */
async function textFrom(
  file: string,
  decoder: ReturnType<typeof decoderFor>,
  offset: number,
  signal: AbortSignal,
): Promise<string> {
  let skip = offset
  let text = ''
  const buffer = Buffer.alloc(HEAD_BYTES)
  const handle = await open(file)
  try {
    while (text.length <= PAGE) {
      signal.throwIfAborted()
      const { bytesRead } = await handle.read(buffer)
      const piece = decoder.decode(buffer.subarray(0, bytesRead), { stream: bytesRead > 0 })
      text += piece.slice(skip)
      skip = Math.max(0, skip - piece.length)
      if (bytesRead === 0) break
    }
    return text
  } catch (error) {
    throw isUndecodable(error) ? new Refusal(faults.encoding) : error
  } finally {
    await handle.close()
  }
}

/** Gives a file's text a page at a time, going by what is in it and not by its name. */
export class Reader {
  readonly #clock: Clock
  readonly #turnstile = new Turnstile()
  /** A long document is usually read on, so its text is kept for a while. */
  #last: { key: string; extracted: Extracted; cancel: Cancel } | undefined

  constructor(clock: Clock) {
    this.#clock = clock
  }

  async read(file: string, offset: number, signal: AbortSignal): Promise<string> {
    const entry = await stat(file)
    if (entry.isDirectory()) {
      const entries = await readdir(file, { withFileTypes: true })
      const names = entries.map((inner) => inner.name + (inner.isDirectory() ? '/' : ''))
      return pageOf(names.join('\n').slice(offset), offset)
    }
    if (!entry.isFile()) throw new Refusal('That is not an ordinary file.')
    const named = extname(file).slice(1).toLowerCase()
    if (entry.size === 0 && DOCUMENTS.has(named)) throw new Refusal(faults.empty)
    const { kind, rest } = await this.#textOf(file, `${file} ${entry.size} ${entry.ctimeMs}`, offset, signal)
    const mislabelled = offset === 0 && kind !== named && DOCUMENTS.has(named)
    return (mislabelled ? `[Despite its name, this is a ${kind} file.]\n` : '') + pageOf(rest, offset)
  }

  async #textOf(
    file: string,
    key: string,
    offset: number,
    signal: AbortSignal,
  ): Promise<{ kind: string; rest: string }> {
    const head = await headOf(file)
    const magic = head.toString('latin1', 0, 1024)
    if (magic.startsWith('\xd0\xcf\x11\xe0')) throw new Refusal(faults.legacy)
    const container = magic.startsWith('PK\x03\x04') ? 'zip' : /^\W*%PDF-/.test(magic) ? 'pdf' : undefined
    if (container) {
      const { kind, text } = await this.#extract({ file, container }, key, signal)
      return { kind, rest: text.slice(offset) }
    }
    const decoder = decoderFor(head)
    if (decoder.encoding === 'utf-8' && head.includes(0)) throw new Refusal(faults.binary)
    return { kind: 'plain text', rest: await textFrom(file, decoder, offset, signal) }
  }

  async #extract(input: Extraction, key: string, signal: AbortSignal): Promise<Extracted> {
    if (this.#last?.key === key) return this.#last.extracted
    const extracted = await this.#turnstile
      .pass(signal, () =>
        within(this.#clock, MINUTE, signal, (own) => inWorker<Extraction, Extracted>('extract', input, own)),
      )
      .catch((error: Error) => {
        if (error instanceof TooHeavy || error.name === 'TimeoutError') throw new Refusal(faults.heavy)
        throw new Refusal(Object.values(faults).find((fault) => fault === error.message) ?? faults.damaged)
      })
    this.#last?.cancel()
    const cancel = this.#clock.after(5 * MINUTE, () => {
      this.#last = undefined
    })
    this.#last = { key, extracted, cancel }
    return extracted
  }
}
