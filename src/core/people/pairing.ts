import { randomInt } from 'node:crypto'
import type { Bot } from '../bot.ts'
import { HOUR } from '../clock.ts'
import { digest } from '../paths.ts'
import { db } from '../store/store.ts'
import type { Role } from '../store/tables.ts'
import { fold } from '../text/words.ts'

/** Nothing that is easily misread: no 0, O, 1, I or L. Ten of these are 49 bits. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789'
const LENGTH = 10

export function newCode(): string {
  const code = Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')
  return `${code.slice(0, 5)}-${code.slice(5)}`
}

const plain = (text: string): string => fold(text).replace(/^\/pair\b|[\s\p{Pd}ー]/gu, '')

/** What is stored of a code, however it was typed. */
export function digestOfCode(text: string): string {
  return digest(plain(text))
}

/** One-time codes that admit whoever sends one in a direct chat. */
export class Pairing {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
  }

  issue(role: Role): { code: string; expiresAt: number } {
    const { store, clock } = this.#bot
    const code = newCode()
    const expiresAt = clock.now() + HOUR
    store.run(db.deleteFrom('pairing_codes').where('expires_at', '<', clock.now()))
    store.run(db.insertInto('pairing_codes').values({ digest: digestOfCode(code), role, expires_at: expiresAt }))
    return { code, expiresAt }
  }

  /** The role that `text` is a code for, which is then used up. */
  redeem(text: string): Role | undefined {
    const { store, clock } = this.#bot
    if (text.length > 50 || plain(text).length !== LENGTH) return undefined
    const valid = db
      .deleteFrom('pairing_codes')
      .where('digest', '=', digestOfCode(text))
      .where('expires_at', '>', clock.now())
    return store.get(valid.returning('role'))?.role
  }
}
