import type { Bot } from '../../core/bot.ts'
import { type Cancel, MINUTE } from '../../core/clock.ts'
import { Problem } from '../../core/i18n.ts'
import { section } from './settings.ts'
import { strings } from './strings.ts'

const KEPT_MS = 10 * MINUTE

/** An export that arrives in pieces. There is one at a time, held in memory, so that no copy is left on disk. */
export class Uploads {
  readonly #bot: Bot
  #upload: { group: number; pieces: Buffer[]; size: number; cancel: Cancel } | undefined

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /** Offset 0 begins afresh. Returns the offset of the next piece. */
  add(group: number, offset: number, piece: Buffer): number {
    const { clock, config } = this.#bot
    const pieces = offset === 0 ? [] : this.#take(group, offset)
    const size = offset + piece.length
    const { bytes } = config.section(section)
    if (size > bytes) throw new Problem(strings.tooLarge(bytes))
    this.#drop()
    this.#upload = { group, pieces: [...pieces, piece], size, cancel: clock.after(KEPT_MS, () => this.#drop()) }
    return size
  }

  /** It stays, so that an import can be tried again with another date order. */
  whole(group: number, size: number): Buffer {
    return Buffer.concat(this.#take(group, size))
  }

  #take(group: number, size: number): Buffer[] {
    if (this.#upload?.group !== group || this.#upload.size !== size) throw new Problem(strings.brokenUpload)
    return this.#upload.pieces
  }

  #drop(): void {
    this.#upload?.cancel()
    this.#upload = undefined
  }
}
