import { closeSync, fdatasync, openSync } from 'node:fs'
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'
import { promisify } from 'node:util'
import type { Compilable } from 'kysely'
import { describe, type Localized, Problem } from '../i18n.ts'
import { migrations } from './migrations.ts'
import { db } from './query.ts'

export { db, prepared } from './query.ts'

/** "Parl", in the file's header. */
const APPLICATION_ID = 0x5061726c
const syncToDisk = promisify(fdatasync)

const unreadable = (path: string, detail: string): Localized => ({
  en: `The database ${path} cannot be read (${detail}). It was left untouched. Restore it from a backup, or move it away to start afresh.`,
  'zh-TW': `無法讀取資料庫 ${path}（${detail}），檔案未被更動。請從備份還原，或將它移走以重新開始。`,
  'zh-CN': `无法读取数据库 ${path}（${detail}），文件未被改动。请从备份恢复，或将它移走以重新开始。`,
  ja: `データベース ${path} を読み込めません（${detail}）。ファイルは変更していません。バックアップから復元するか、別の場所に移して最初からやり直してください。`,
  ko: `데이터베이스 ${path}을(를) 읽을 수 없습니다(${detail}). 파일은 그대로 두었습니다. 백업에서 복원하거나 다른 곳으로 옮긴 뒤 새로 시작하세요.`,
})

const tooNew = (path: string): Localized => ({
  en: `The database ${path} was written by a newer dsh-parley. It was left untouched. Update dsh-parley.`,
  'zh-TW': `資料庫 ${path} 由較新版的 dsh-parley 寫入，檔案未被更動。請更新 dsh-parley。`,
  'zh-CN': `数据库 ${path} 由较新版本的 dsh-parley 写入，文件未被改动。请更新 dsh-parley。`,
  ja: `データベース ${path} は新しい dsh-parley で書き込まれています。ファイルは変更していません。dsh-parley を更新してください。`,
  ko: `데이터베이스 ${path}은(는) 더 새로운 dsh-parley가 기록했습니다. 파일은 그대로 두었습니다. dsh-parley를 업데이트하세요.`,
})

/** Reads the stored format without writing a byte. */
function formatOf(path: string): number {
  const file = new DatabaseSync(path, { readOnly: true })
  try {
    const value = (query: string): unknown => Object.values(file.prepare(query).get() ?? {})[0]
    if (value('SELECT count(*) FROM sqlite_schema') === 0) return 0
    if (value('PRAGMA application_id') !== APPLICATION_ID) throw new Error('not a dsh-parley database')
    return Number(value('PRAGMA user_version'))
  } finally {
    file.close()
  }
}

export class Store {
  readonly #file: DatabaseSync
  readonly #wal: number
  readonly #statements = new Map<string, StatementSync>()
  /** What to do once the open transaction commits. Absent outside one. */
  #effects: (() => void)[] | undefined
  #lastSync: Promise<void> = Promise.resolve()
  #nextSync: Promise<void> | undefined

  static open(path: string): Store {
    try {
      closeSync(openSync(path, 'a', 0o600))
      const format = formatOf(path)
      if (format > migrations.length) throw new Problem(tooNew(path))
      return new Store(path, format)
    } catch (error) {
      throw error instanceof Problem ? error : new Problem(unreadable(path, describe(error)))
    }
  }

  private constructor(path: string, format: number) {
    this.#file = new DatabaseSync(path)
    try {
      this.#file.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON')
      this.transaction(() => {
        for (const script of migrations.slice(format)) this.#file.exec(script)
        this.#file.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`)
      })
      this.#wal = openSync(`${path}-wal`, 'r+')
    } catch (error) {
      this.#file.close()
      throw error
    }
  }

  /** Brings a feature's own tables up to date. Entry N turns their format N into N + 1, and is never edited once released. */
  migrate(feature: string, scripts: readonly string[]): void {
    const format = this.get(db.selectFrom('formats').select('format').where('feature', '=', feature))?.format ?? 0
    if (format > scripts.length) throw new Problem(tooNew(this.#file.location() ?? ''))
    if (format === scripts.length) return
    this.transaction(() => {
      for (const script of scripts.slice(format)) this.#file.exec(script)
      this.run(db.replaceInto('formats').values({ feature, format: scripts.length }))
    })
  }

  all<Row>(query: Compilable<Row>): Row[] {
    const [statement, values] = this.#prepare(query)
    return statement.all(...values) as Row[]
  }

  get<Row>(query: Compilable<Row>): Row | undefined {
    const [statement, values] = this.#prepare(query)
    return statement.get(...values) as Row | undefined
  }

  /** For a query that always has a row. */
  one<Row>(query: Compilable<Row>): Row {
    const row = this.get(query)
    if (row === undefined) throw new Error(`No row for: ${query.compile().sql}`)
    return row
  }

  /** Returns how many rows changed. */
  run(query: Compilable): number {
    const [statement, values] = this.#prepare(query)
    return Number(statement.run(...values).changes)
  }

  #prepare(query: Compilable): [StatementSync, SQLInputValue[]] {
    const { sql: text, parameters } = query.compile()
    return [this.#statement(text), parameters as SQLInputValue[]]
  }

  #statement(text: string): StatementSync {
    let statement = this.#statements.get(text)
    if (!statement) {
      statement = this.#file.prepare(text)
      this.#statements.set(text, statement)
    }
    return statement
  }

  /** All of `work` or none of it. Transactions nest. */
  transaction<T>(work: () => T): T {
    const outer = this.#effects
    const effects: (() => void)[] = []
    this.#statement('SAVEPOINT work').run()
    this.#effects = effects
    let result: T
    try {
      result = work()
      this.#statement('RELEASE work').run()
    } catch (error) {
      if (this.#file.isTransaction) this.#file.exec('ROLLBACK TO work; RELEASE work')
      throw error
    } finally {
      this.#effects = outer
    }
    for (const effect of effects) this.afterCommit(effect)
    return result
  }

  /** Runs `effect` once what has been written so far is committed, and never if that is rolled back. */
  afterCommit(effect: () => void): void {
    if (this.#effects) this.#effects.push(effect)
    else effect()
  }

  /**
   * A commit survives a crash of the process; after this it survives a power cut too. It is what
   * `synchronous = FULL` does at each commit, but off the event loop and only where a platform is waiting.
   */
  durable(): Promise<void> {
    // Callers who arrive during one sync share the next, as a sync that has begun may miss their writes.
    this.#nextSync ??= this.#lastSync.then(() => {
      this.#nextSync = undefined
      return syncToDisk(this.#wal)
    })
    this.#lastSync = this.#nextSync.catch(() => {})
    return this.#nextSync
  }

  /** Drops the journal's older copies of what has been erased. */
  scrub(): void {
    this.#file.exec('PRAGMA wal_checkpoint(TRUNCATE)')
  }

  close(): void {
    closeSync(this.#wal)
    this.#file.close()
  }
}
