import { once } from 'node:events'
import { posix } from 'node:path'
import { promisify } from 'node:util'
import { Parser } from 'htmlparser2'
import { type Entry, type Options, open, type ZipFile } from 'yauzl'
import { faults } from '../faults.ts'

const MAX_ENTRIES = 20_000
const MAX_UNPACKED = 200 * 1024 * 1024

export type Attributes = Readonly<Record<string, string | undefined>>

/** Tags come without their namespace prefix, which each program chooses for itself. */
export interface Visitor {
  open?(tag: string, attributes: Attributes): void
  text?(text: string, tag: string): void
  close?(tag: string): void
}

export interface Relation {
  readonly type: string
  readonly part: string
}

const local = (name: string): string => name.slice(name.indexOf(':') + 1)

export function relationId(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? ''
}

/** An Office file. Its parts are streamed, and its pictures are never unpacked. */
export class Archive {
  readonly #zip: ZipFile
  readonly #entries = new Map<string, Entry>()
  #unpacked = 0

  private constructor(zip: ZipFile) {
    this.#zip = zip
    zip.on('entry', (entry: Entry) => this.#entries.set(entry.fileName.toLowerCase(), entry))
  }

  static async open(file: string): Promise<Archive> {
    const zip = await promisify<string, Options, ZipFile>(open)(file, { autoClose: false })
    if (zip.entryCount > MAX_ENTRIES) throw new Error(faults.heavy)
    const archive = new Archive(zip)
    await once(zip, 'end')
    return archive
  }

  async visit(part: string, visitor: Visitor): Promise<void> {
    const entry = this.#entries.get(part.toLowerCase())
    if (!entry) throw new Error(faults.damaged)
    // The stream fails as soon as an entry outgrows the size that it declares.
    this.#unpacked += entry.uncompressedSize
    if (this.#unpacked > MAX_UNPACKED) throw new Error(faults.heavy)
    const path: string[] = []
    // A fallback repeats its neighbour for older programs, a phonetic guide repeats its word, and the rest is past.
    let muted = 0
    const mutes = (tag: string): number => Number(['Fallback', 'rPh', 'rt', 'moveFrom', 'pPrChange'].includes(tag))
    const parser = new Parser(
      {
        onopentag(name, attributes) {
          path.push(local(name))
          if (!muted) visitor.open?.(local(name), attributes)
          muted += mutes(local(name))
        },
        ontext: (text) => muted || visitor.text?.(text, path.at(-1) ?? ''),
        onclosetag(name) {
          muted -= mutes(path.pop() ?? '')
          if (!muted) visitor.close?.(local(name))
        },
      },
      { xmlMode: true },
    )
    const stream = await promisify<Entry, NodeJS.ReadableStream>(this.#zip.openReadStream.bind(this.#zip))(entry)
    const decoder = new TextDecoder()
    stream.on('data', (chunk: Buffer) => parser.write(decoder.decode(chunk, { stream: true })))
    await once(stream, 'end')
    if (path.length > 0) throw new Error(faults.damaged)
  }

  /** What `part` refers to, by id. The empty name stands for the whole file. */
  async relations(part: string): Promise<Map<string, Relation>> {
    const found = new Map<string, Relation>()
    const folder = posix.dirname(part)
    const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`)
    if (!this.#entries.has(list.toLowerCase())) return found
    await this.visit(list, {
      open(_tag, { Id, Type = '', Target = '', TargetMode }) {
        const target = TargetMode === 'External' ? Target : posix.resolve('/', folder, Target).slice(1)
        if (Id) found.set(Id, { type: posix.basename(Type), part: target })
      },
    })
    return found
  }
}

export function partsOfType(relations: Map<string, Relation>, ...types: string[]): string[] {
  return [...relations.values()].filter(({ type }) => types.includes(type)).map(({ part }) => part)
}
