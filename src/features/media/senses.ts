import { extname } from 'node:path'
import type { Bot } from '../../core/bot.ts'
import { Problem } from '../../core/i18n.ts'
import type { Fitted } from '../../core/media/pictures.ts'
import { findModlens, runModlens } from './modlens.ts'
import type { Quota } from './quota.ts'
import { DESCRIBE, type Services } from './services.ts'
import { section } from './settings.ts'
import type { Kept, Storage } from './storage.ts'
import { strings } from './strings.ts'

const MAX_WORDS = 10_000
const MAX_AUDIO_BYTES = 25 * 2 ** 20

/** Puts pictures and speech into words. Each rejects with a `Problem` that says why it could not. */
export class Senses {
  readonly #bot: Bot
  readonly #services: Services
  readonly #storage: Storage

  constructor(bot: Bot, services: Services, storage: Storage) {
    this.#bot = bot
    this.#services = services
    this.#storage = storage
  }

  get modlens(): string | undefined {
    const { config, paths } = this.#bot
    return config.section(section).modlens ? findModlens(paths.home) : undefined
  }

  async describe(kept: Kept, picture: Fitted, quota: Quota, signal: AbortSignal): Promise<string> {
    const { modlens } = this
    const eyes = await this.#bot.harness.media.eyes()
    const copyText = async (): Promise<string> => {
      const words = await this.#services.look('ocr', picture, signal)
      return words && `Only its text could be read: ${words}`
    }
    const ways = [
      modlens && (() => this.#storage.withScratch((folder) => runModlens(modlens, folder, picture, signal))),
      this.#services.of('vision') && (() => this.#services.look('vision', picture, signal)),
      eyes && (() => eyes(picture, DESCRIBE, signal)),
      this.#services.of('ocr') && copyText,
    ].flatMap((way) => way || [])
    const words = await this.#first(kept, ways, quota)
    if (!words) throw new Problem(ways.length > 0 ? strings.notSeen : strings.noEyes)
    return words
  }

  async transcribe(kept: Kept, quota: Quota, signal: AbortSignal): Promise<string> {
    if (!this.#services.of('transcription')) throw new Problem(strings.noEars)
    const listen = (): Promise<string> =>
      this.#storage.use(kept, (path) => this.#services.transcribe(path, `voice${extname(path)}`, signal))
    const words = await this.#first(kept, kept.size <= MAX_AUDIO_BYTES ? [listen] : [], quota)
    if (!words) throw new Problem(strings.notHeard)
    return words
  }

  async #first(kept: Kept, ways: readonly (() => Promise<string>)[], quota: Quota): Promise<string | undefined> {
    if (kept.words) return kept.words
    for (const way of ways) {
      quota.spend('memberCalls')
      const all = await way().catch((error: unknown) => void this.#bot.log.warn('a media service failed', error))
      if (!all) continue
      const words = all.slice(0, MAX_WORDS).toWellFormed()
      this.#storage.remember(kept, words)
      return words
    }
    return undefined
  }
}
