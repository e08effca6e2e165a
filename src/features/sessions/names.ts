import type { Bot } from '../../core/bot.ts'
import type { Localized } from '../../core/i18n.ts'
import type { Chat, Reach, Session } from '../../core/store/tables.ts'
import { fold } from '../../core/text/words.ts'
import { strings } from './strings.ts'

/** Chinese and Japanese have no spaces to tell a sentence by, so there it is the length. */
export function looksLikeName(text: string): boolean {
  const unspaced = text.match(/[\p{Script=Han}\p{Script=Hiragana}]/gu)?.length ?? 0
  return /^[\p{L}\p{M}\p{N}_-]{1,24}$/u.test(text) && unspaced <= 4
}

/** Why `name` cannot be given to a session, if it cannot. */
export function faultOf({ shelf }: Bot, chat: Chat, reach: Reach, name: string, own?: Session): Localized | undefined {
  if (!/^\P{Cc}{1,40}$/u.test(name) || /^#|^\d*$/.test(fold(name))) return strings.badName
  const holder = shelf.find(chat, reach, name)
  return holder && holder.id !== own?.id ? strings.nameTaken : undefined
}

export function isFolderName(name: string): boolean {
  return /^[^\\/:*?"<>|\p{C}]{1,60}$/u.test(name) && !/^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)
}

export function onOrOff(args: string): boolean | undefined {
  const said = fold(args)
  if (/^(on|开|開|开启|開啟|オン|켜기)$/.test(said)) return true
  return /^(off|关|關|关闭|關閉|オフ|끄기)$/.test(said) ? false : undefined
}
