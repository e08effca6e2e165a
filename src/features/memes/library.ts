import { randomInt } from 'node:crypto'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { expand } from '../../core/paths.ts'
import type { Meme } from '../../core/ports/media.ts'
import { fold, snippet } from '../../core/text/words.ts'
import { section } from './settings.ts'

const PICTURE = /\.(png|jpe?g|gif|webp)$/i
const MOODS = ['happy', 'angry', 'sad', 'shy', 'confused', 'daily']
const PER_MOOD = 20

/** dsh-meme's pictures, and those in the user's folder. */
export class Library {
  readonly #bot: Bot
  #own: { folder: string | undefined; at: number; memes: Meme[] } = { folder: undefined, at: 0, memes: [] }

  constructor(bot: Bot) {
    this.#bot = bot
  }

  async all(): Promise<Meme[]> {
    const { config, clock, paths, harness } = this.#bot
    const { folder } = config.section(section)
    if (folder !== this.#own.folder || clock.now() - this.#own.at > MINUTE) {
      const root = folder && expand(folder, paths.data)
      const names = root ? await readdir(root, { recursive: true }).catch(() => []) : []
      const memes = names
        .filter((name) => PICTURE.test(name) && !/(^|[\\/])\./.test(name))
        .map((name) => ({ path: join(root ?? '', name), caption: name.replace(PICTURE, '').replace(/[\\/_-]+/g, ' ') }))
      this.#own = { folder, at: clock.now(), memes }
    }
    const installed = [{}, ...MOODS.map((tag) => ({ tag }))].flatMap((search) =>
      harness.media.memes({ ...search, limit: PER_MOOD }),
    )
    return [...new Map([...this.#own.memes, ...installed].map((meme) => [meme.path, meme])).values()]
  }

  async sample(count: number): Promise<Meme[]> {
    const rest = await this.all()
    const picked = Array.from({ length: Math.min(count, rest.length) }, () => rest.splice(randomInt(rest.length), 1))
    return picked.flat().map(({ path, caption }) => ({ path, caption: snippet(caption, 40) }))
  }

  /** A wish is never a path: it can only pick from the library. */
  find(wish: string, sample: readonly Meme[]): Meme | undefined {
    const number = /^#\s*(\d+)|^(\d+)$/.exec(wish)
    if (number) return sample[Number(number[1] ?? number[2]) - 1]
    const query = fold(wish)
    if (!query) return undefined
    const known = [...sample, ...this.#own.memes]
    return (
      known.find(({ caption }) => fold(caption) === query) ??
      known.find(({ caption }) => fold(caption).includes(query)) ??
      this.#bot.harness.media.memes({ query, limit: 1 })[0]
    )
  }
}
