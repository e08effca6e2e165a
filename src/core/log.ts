import { createReadStream, createWriteStream, type WriteStream } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import type { Clock } from './clock.ts'
import { describe } from './i18n.ts'
import { privateFolder } from './paths.ts'

/** Credentials that we were never told about, such as a key quoted in a provider's error. */
const SECRET_SHAPES = /\bsk-[\w-]{8,}|(?<=\bBearer )[\w.~+/=:@-]+|(?<=:\/\/)[^\s/@:]+:[^\s/@]+(?=@)/g

const LOG_NAME = /^\d{4}-\d\d-\d\d\.log$/
const TAIL_BYTES = 512 * 1024

const dayOf = (at: number): string => new Date(at).toISOString().slice(0, 10)

/** One file a day. It never holds what people wrote, and secrets are masked. */
export class Log {
  readonly #folder: string
  readonly #clock: Clock
  readonly #secrets = new Set<string>()
  #file: { day: string; stream: WriteStream } | undefined
  #closed = false

  constructor(folder: string, clock: Clock) {
    this.#folder = folder
    this.#clock = clock
  }

  /** Masks `secret` from now on. Returns the way to forget one that has expired. */
  hide(secret: string): () => void {
    if (secret.length >= 6) this.#secrets.add(secret)
    return () => this.#secrets.delete(secret)
  }

  redact(text: string): string {
    let safe = text
    for (const secret of this.#secrets) safe = safe.replaceAll(secret, '[secret]')
    return safe.replace(SECRET_SHAPES, '[secret]')
  }

  info(message: string): void {
    this.#write('info', message)
  }

  warn(message: string, cause?: unknown): void {
    this.#write('warn', cause === undefined ? message : `${message}: ${describe(cause)}`)
  }

  error(message: string, cause: unknown): void {
    const frames = cause instanceof Error ? (cause.stack?.match(/^\s+at .*/gm)?.slice(0, 4) ?? []) : []
    this.#write('error', `${message}: ${describe(cause)}${frames.join('')}`)
  }

  #write(level: string, message: string): void {
    if (this.#closed) return
    const now = this.#clock.now()
    const line = `${new Date(now).toISOString()} ${level} ${this.redact(message).replace(/\p{Cc}+/gu, ' ')}\n`
    try {
      this.#streamFor(dayOf(now)).write(line)
    } catch {
      // A log that cannot be written has nowhere to say so, and must not stop the bot.
    }
  }

  #streamFor(day: string): WriteStream {
    if (this.#file?.day !== day || this.#file.stream.destroyed) {
      this.#file?.stream.end()
      const path = join(privateFolder(this.#folder), `${day}.log`)
      this.#file = { day, stream: createWriteStream(path, { flags: 'a', mode: 0o600 }).on('error', () => {}) }
    }
    return this.#file.stream
  }

  /** The last lines, oldest first, those of earlier runs included. */
  async tail(count: number): Promise<string[]> {
    const names = (await readdir(this.#folder).catch(() => [])).filter((name) => LOG_NAME.test(name))
    let lines: string[] = []
    for (const name of names.sort().reverse()) {
      const path = join(this.#folder, name)
      const start = Math.max(0, (await stat(path)).size - TAIL_BYTES)
      const whole = (await readAll(createReadStream(path, { start }))).split('\n').slice(start > 0 ? 1 : 0, -1)
      lines = [...whole, ...lines]
      if (start > 0 || lines.length >= count) break
    }
    return lines.slice(-count).map((line) => this.redact(line))
  }

  async prune(before: number): Promise<void> {
    for (const name of await readdir(this.#folder)) {
      if (LOG_NAME.test(name) && name < dayOf(before)) await rm(join(this.#folder, name))
    }
  }

  async close(): Promise<void> {
    this.#closed = true
    const stream = this.#file?.stream
    if (stream && !stream.destroyed) await new Promise((resolve) => stream.end(resolve))
  }
}
