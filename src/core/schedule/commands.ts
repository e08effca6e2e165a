import type { Bot } from '../bot.ts'
import { approvalOptions } from '../consent.ts'
import type { Localized } from '../i18n.ts'
import type { Chat } from '../store/tables.ts'
import { fenceFor, literal } from '../text/parse.ts'
import { repeatOf } from './describe.ts'
import type { Schedule } from './table.ts'

const question = (repeat: string): Localized => ({
  en: `Run this command read-only, now and ${repeat}, to watch its output?`,
  'zh-TW': `要以唯讀方式執行這個指令（現在一次，之後${repeat}），以監看它的輸出嗎？`,
  'zh-CN': `要以只读方式运行这条命令（现在一次，之后${repeat}），以监视它的输出吗？`,
  ja: `出力を監視するため、このコマンドを読み取り専用で実行しますか（今すぐ、以後${repeat}）？`,
  ko: `출력을 감시하도록 이 명령을 읽기 전용으로 실행할까요(지금, 이후 ${repeat})?`,
})

export const fenced = (text: string): string => `${fenceFor(text)}\n${text}\n${fenceFor(text)}`

/** They would let a command look like another. */
export const hasInvisibles = (command: string): boolean => /(?![\n\t])[\p{Cc}\p{Cf}]/u.test(command)

/** A command that will run unattended is always put to the person first, whatever it is. */
export async function isApproved(
  { chats, questions }: Bot,
  chat: Chat,
  watch: Pick<Schedule, 'contact_id' | 'target' | 'cron' | 'every_ms'>,
  signal: AbortSignal,
): Promise<boolean> {
  const language = chats.languageOf(chat)
  const answer = await questions.ask(chat, {
    text: `${question(literal(repeatOf(watch)?.[language] ?? ''))[language]}\n\n${fenced(watch.target ?? '')}`,
    options: approvalOptions(language),
    otherwise: 'reminder',
    answerers: watch.contact_id === null ? [] : [watch.contact_id],
    signal,
  })
  return answer?.chosen[0] === 0
}
