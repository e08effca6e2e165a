import { existsSync, readdirSync, readFileSync, statfsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { readConfigFile } from './config/file.ts'
import { explain, type Localized, localize } from './i18n.ts'
import type { Log } from './log.ts'
import { isWithin, type Paths } from './paths.ts'

/** One finding of the doctor. Unless it is `ok`, its text says what to do. */
export interface Check {
  readonly id: string
  readonly result: 'ok' | 'warn' | 'fail'
  readonly text: Localized
}

const LOW_DISK_BYTES = 200 * 1024 * 1024
const MAX_ERRORS = 5

const strings = {
  node: (version: string): Localized => localize(() => `Node ${version}, ${process.platform} ${process.arch}`),
  config: {
    en: 'config.json can be read.',
    'zh-TW': 'config.json 可以讀取。',
    'zh-CN': 'config.json 可以读取。',
    ja: 'config.json は読み込めます。',
    ko: 'config.json을 읽을 수 있습니다.',
  },
  private: {
    en: 'The stored data is private to you.',
    'zh-TW': '儲存的資料只有你能讀取。',
    'zh-CN': '存储的数据只有你能读取。',
    ja: '保存データは本人だけが読めます。',
    ko: '저장된 데이터는 본인만 읽을 수 있습니다.',
  },
  exposed: (names: string, data: string): Localized => ({
    en: `Other users may be able to read ${names}. Run: chmod -R go= ${data}`,
    'zh-TW': `其他使用者可能讀得到 ${names}。請執行：chmod -R go= ${data}`,
    'zh-CN': `其他用户可能读得到 ${names}。请运行：chmod -R go= ${data}`,
    ja: `${names} を他のユーザーが読める可能性があります。実行してください: chmod -R go= ${data}`,
    ko: `다른 사용자가 ${names}을(를) 읽을 수 있습니다. 실행하세요: chmod -R go= ${data}`,
  }),
  room: {
    en: 'The disk has room.',
    'zh-TW': '磁碟空間足夠。',
    'zh-CN': '磁盘空间充足。',
    ja: 'ディスクに空きがあります。',
    ko: '디스크 공간이 충분합니다.',
  },
  full: {
    en: 'The disk is nearly full, and messages cannot be taken once it is. Free some space.',
    'zh-TW': '磁碟快滿了，滿了之後就無法接收訊息。請清出一些空間。',
    'zh-CN': '磁盘快满了，满了之后就无法接收消息。请清理一些空间。',
    ja: 'ディスクがほぼ満杯です。満杯になるとメッセージを受け取れません。空きを作ってください。',
    ko: '디스크가 거의 찼습니다. 가득 차면 메시지를 받을 수 없으니 공간을 확보하세요.',
  },
  noErrors: {
    en: 'The latest log has no errors.',
    'zh-TW': '最新的記錄檔沒有錯誤。',
    'zh-CN': '最新的日志没有错误。',
    ja: '最新のログにエラーはありません。',
    ko: '최신 로그에 오류가 없습니다.',
  },
  errors: (lines: string): Localized => ({
    en: `The latest log has errors. If they go on, report them:\n${lines}`,
    'zh-TW': `最新的記錄檔有錯誤。若持續發生，請回報：\n${lines}`,
    'zh-CN': `最新的日志有错误。如果持续出现，请反馈：\n${lines}`,
    ja: `最新のログにエラーがあります。続く場合は報告してください:\n${lines}`,
    ko: `최신 로그에 오류가 있습니다. 계속되면 알려 주세요:\n${lines}`,
  }),
}

export function check(id: string, result: Check['result'], text: Localized): Check {
  return { id, result, text }
}

export function about(subject: string | Localized, text: Localized): Localized {
  return localize((language) => `${typeof subject === 'string' ? subject : subject[language]}: ${text[language]}`)
}

function configCheck({ config }: Paths): Check {
  try {
    readConfigFile(config)
    return check('config', 'ok', strings.config)
  } catch (error) {
    return check('config', 'fail', explain(error))
  }
}

function storageChecks({ data, config, database, token }: Paths): Check[] {
  if (!existsSync(data)) return []
  const isOpen = (path: string): boolean =>
    process.platform !== 'win32' && ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0
  const open = [data, config, database, token].filter(isOpen).map((path) => basename(path))
  const { bavail, bsize } = statfsSync(data)
  return [
    open.length > 0
      ? check('modes', 'warn', strings.exposed(open.join(', '), data))
      : check('modes', 'ok', strings.private),
    bavail * bsize < LOW_DISK_BYTES ? check('disk', 'fail', strings.full) : check('disk', 'ok', strings.room),
  ]
}

function logCheck({ logs }: Paths): Check[] {
  const latest = existsSync(logs)
    ? readdirSync(logs)
        .filter((name) => name.endsWith('.log'))
        .sort()
        .at(-1)
    : undefined
  if (!latest) return []
  const errors = (readFileSync(join(logs, latest), 'utf8').match(/^\S+ error .*?(?= +at |$)/gm) ?? []).slice(
    -MAX_ERRORS,
  )
  return [
    errors.length > 0
      ? check('errors', 'warn', strings.errors(errors.join('\n')))
      : check('errors', 'ok', strings.noErrors),
  ]
}

/** What can be checked with the bot down. */
export function localChecks(paths: Paths): Check[] {
  return [
    check('node', 'ok', strings.node(process.versions.node)),
    configCheck(paths),
    ...storageChecks(paths),
    ...logCheck(paths),
  ]
}

/** Takes out the secrets that `log` knows, and what would tell who runs the bot or where: home folders and addresses. */
export function forPublic(checks: readonly Check[], { home }: Paths, log?: Log): Check[] {
  // Advice is pasted into a shell, where the variable is seldom set.
  const shownAs = isWithin(homedir(), home) ? home : '$DSH_HOME'
  const scrub = (text: string): string =>
    (log?.redact(text) ?? text)
      .replaceAll(home, () => shownAs)
      .replaceAll(homedir(), '~')
      .replace(/(?<=\b(?:https?|wss?|socks5h?):\/\/)(?!127\.0\.0\.1[:/])[^\s/]+/g, '…')
  return checks.map((one) => ({ ...one, text: localize((language) => scrub(one.text[language])) }))
}
