import { once } from 'node:events'
import { createApi } from './admin/api.ts'
import { servePanel } from './admin/panel.ts'
import { serveAdmin } from './admin/server.ts'
import { platforms } from './channels/index.ts'
import { type Bot, createBot } from './core/bot.ts'
import { SECOND, sleep } from './core/clock.ts'
import { Config } from './core/config/config.ts'
import { explain, type Localized } from './core/i18n.ts'
import { tryLock } from './core/lock.ts'
import { Log } from './core/log.ts'
import { type Paths, pathsOf, privateFolder } from './core/paths.ts'
import { hasRoom } from './core/room.ts'
import { Store } from './core/store/store.ts'
import { Tasks } from './core/tasks.ts'
import type { Host } from './dsh/host.ts'
import { features } from './features/index.ts'
import { createServices } from './features/push/services.ts'
import { importer } from './importer/index.ts'

/** dsh gives all of its plugins five seconds to unload. */
const GRACE_MS = 3 * SECOND
const RETRY_MS = 2 * SECOND

const homeIsTaken: Localized = {
  en: 'Another dsh is already running the bot in this home. This one will take over when that one stops.',
  'zh-TW': '已有另一個 dsh 在這個目錄執行機器人。等它停止後，這個程序會接手。',
  'zh-CN': '已有另一个 dsh 在这个目录运行机器人。等它停止后，本进程会接手。',
  ja: '別の dsh がこのホームでボットを実行中です。そちらが停止したら、このプロセスが引き継ぎます。',
  ko: '다른 dsh가 이 홈에서 이미 봇을 실행 중입니다. 그쪽이 멈추면 이 프로세스가 이어받습니다.',
}

const diskIsFull = (folder: string): Localized => ({
  en: `The disk that holds ${folder} is full. The bot will start once there is room.`,
  'zh-TW': `${folder} 所在的磁碟已滿。有空間後，機器人就會啟動。`,
  'zh-CN': `${folder} 所在的磁盘已满。有空间后，机器人就会启动。`,
  ja: `${folder} のあるディスクがいっぱいです。空きができ次第、ボットを起動します。`,
  ko: `${folder}이(가) 있는 디스크가 가득 찼습니다. 공간이 생기면 봇이 시작됩니다.`,
})

interface Setting {
  readonly host: Host
  readonly paths: Paths
  readonly config: Config
  readonly log: Log
  tell(problem: Localized): void
}

/** Builds the bot and starts its accounts. `cleanups` collects what undoes that, even if it fails halfway. */
function startBot({ host, paths, config, log, tell }: Setting, cleanups: (() => unknown)[]): Bot {
  const store = Store.open(paths.database)
  const tasks = new Tasks(host.clock, log)
  const harness = host.harness({ config, log, tasks })
  const bot = createBot({ paths, config, log, tasks, store, harness, platforms })
  cleanups.push(
    () => store.close(),
    () => Promise.all([tasks.stop(GRACE_MS), harness.close(), bot.webhooks.close()]),
  )
  for (const feature of [...features, importer]) feature.start(bot)
  bot.accounts.onHealth(({ name, health }) => {
    if (health.state === 'failed')
      console.error(`dsh-parley: ${name}: ${log.redact(health.problem[config.settings.language])}`)
  })
  let told = new Set<string>()
  const apply = (): void => {
    const problems = [config, ...config.accounts].flatMap(({ problems }) => problems)
    for (const problem of problems) if (!told.has(problem.en)) tell(problem)
    told = new Set(problems.map(({ en }) => en))
    bot.accounts.reconcile()
    tasks.run('applying the config', () => bot.events.emit('config'))
  }
  config.watch(() => tasks.run('applying the config', apply), tasks.signal)
  apply()
  return bot
}

/** Composes the bot, and runs it until the plugin is unloaded. */
export async function serve(host: Host, rowConfig: unknown): Promise<void> {
  const { signal, clock } = host
  const paths = pathsOf(host.home)
  privateFolder(paths.data)
  const log = new Log(paths.logs, clock)
  const config = new Config(
    paths.config,
    rowConfig,
    new Map(platforms.map(({ id, settings }) => [id, settings])),
    features.flatMap(({ settings = [] }) => settings),
  )
  // dsh's own logger prints nothing by default.
  const tell = (problem: Localized): void => {
    log.warn(problem.en)
    console.error(`dsh-parley: ${log.redact(problem[config.settings.language])}`)
  }
  const cleanups: (() => unknown)[] = [() => log.close()]
  try {
    let unlock = tryLock(paths.lock)
    if (!unlock) tell(homeIsTaken)
    while (!unlock && !signal.aborted) {
      await sleep(clock, RETRY_MS, signal)
      unlock = tryLock(paths.lock)
      config.reload()
    }
    if (unlock) cleanups.push(unlock)
    // A start that fails halfway cannot be made again, and would look like a damaged database.
    if (unlock && !hasRoom(paths.data)) {
      tell(diskIsFull(paths.data))
      while (!signal.aborted && !hasRoom(paths.data)) await sleep(clock, RETRY_MS, signal)
    }
    if (signal.aborted) return

    let bot: Bot | Localized
    try {
      bot = startBot({ host, paths, config, log, tell }, cleanups)
      log.info('started')
    } catch (error) {
      // The admin API still runs, so that `status` can say what is wrong.
      bot = explain(error)
      tell(bot)
    }
    const api = createApi({ paths, config, log }, bot)
    host.publish(createServices(api))
    servePanel(host.panel, api, log)
    await serveAdmin(paths, api, log).then(
      (close) => cleanups.push(close),
      (error: unknown) => tell(explain(error)),
    )
    if (!signal.aborted) await once(signal, 'abort')
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup()
  }
}
