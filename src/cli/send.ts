import { resolve } from 'node:path'
import { text as read } from 'node:stream/consumers'
import type { Command } from 'commander'
import { type Localized, Problem } from '../core/i18n.ts'
import type { Delivery } from '../core/outbox/deliveries.ts'
import { EXIT } from './exit.ts'
import { help } from './help.ts'
import { columns, type JsonOption, printJson, say } from './output.ts'

interface Result {
  readonly deliveries: readonly Delivery[]
}

const strings = {
  send: {
    en: 'send a message, given as words or on standard input',
    'zh-TW': '傳送訊息，內容取自參數或標準輸入',
    'zh-CN': '发送消息，内容取自参数或标准输入',
    ja: '引数または標準入力のメッセージを送る',
    ko: '인수나 표준 입력의 메시지 보내기',
  },
  to: {
    en: 'an id, account:id, owner or all',
    'zh-TW': 'ID、帳號:ID、owner 或 all',
    'zh-CN': 'ID、账号:ID、owner 或 all',
    ja: 'ID、アカウント:ID、owner、all のいずれか',
    ko: 'ID, 계정:ID, owner 또는 all',
  },
  file: {
    en: 'send this file',
    'zh-TW': '傳送這個檔案',
    'zh-CN': '发送这个文件',
    ja: 'このファイルを送る',
    ko: '이 파일 보내기',
  },
  notRunning: {
    en: 'The bot is not running, so nothing was sent. Start your dsh, or run: dsh-parley start',
    'zh-TW': '機器人沒有在執行，因此沒有送出。請啟動你的 dsh，或執行：dsh-parley start',
    'zh-CN': '机器人没有在运行，因此没有发送。请启动你的 dsh，或运行：dsh-parley start',
    ja: 'ボットが動いていないため、送信していません。dsh を起動するか、次を実行してください: dsh-parley start',
    ko: '봇이 실행 중이 아니어서 보내지 않았습니다. dsh를 켜거나 다음을 실행하세요: dsh-parley start',
  },
}

const states: Record<Delivery['state'], Localized> = {
  sent: { en: 'sent', 'zh-TW': '已送出', 'zh-CN': '已发送', ja: '送信済み', ko: '보냄' },
  held: {
    en: 'held, and goes as soon as it can',
    'zh-TW': '暫存中，可以送出時會自動送出',
    'zh-CN': '暂存中，可以发送时会自动发出',
    ja: '保留中（送れるようになり次第送信）',
    ko: '보류 중, 보낼 수 있을 때 자동 전송',
  },
  uncertain: { en: 'not confirmed', 'zh-TW': '未確認送達', 'zh-CN': '未确认送达', ja: '到達未確認', ko: '전달 미확인' },
  failed: { en: 'failed', 'zh-TW': '失敗', 'zh-CN': '失败', ja: '失敗', ko: '실패' },
}

async function send(words: string[], { to, file, json }: JsonOption & { to: string; file?: string }): Promise<void> {
  const { clientFor, runningHome } = await import('./client.ts')
  // Not `connect`: a script that reports something should not leave a bot running behind it.
  const home = await runningHome()
  if (!home) throw new Problem(strings.notRunning)
  const call = async (name: string, input: object): Promise<Result> =>
    (await clientFor(home)('call', { name, input })) as Result
  const piped = words.length === 0 && !file && !process.stdin.isTTY
  const text = piped ? (await read(process.stdin)).trimEnd() : words.join(' ')
  const report = (result: Result): void => {
    const { deliveries } = result
    if (deliveries.some(({ state }) => state === 'failed')) process.exitCode = EXIT.failed
    else if (deliveries.some(({ state }) => state !== 'sent')) process.exitCode ||= EXIT.undelivered
    if (json) return printJson(result)
    console.log(columns(deliveries.map(({ to, state, reason }) => [to, say(states[state]), reason ?? ''])).join('\n'))
  }
  if (file) report(await call('media.send', { to, path: resolve(file) }))
  if (text || !file) report(await call('push.send', { to, text }))
}

export function addSendCommand(program: Command): void {
  program
    .command('send')
    .description(say(strings.send))
    .argument('[text...]')
    .requiredOption('--to <id>', say(strings.to))
    .option('--file <path>', say(strings.file))
    .option('--json', say(help.json))
    .action(send)
}
