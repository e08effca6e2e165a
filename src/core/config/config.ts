import { chmodSync, unwatchFile, watchFile } from 'node:fs'
import * as z from 'zod'
import { explain, type Localized } from '../i18n.ts'
import { type Edit, editConfigFile, previewConfigFile, readConfigFile } from './file.ts'
import { type AccountSettings, type Section, type Settings, settingsSchema, withSections } from './schema.ts'
import { strings } from './strings.ts'
import { type Fault, isRecord, sentenceFor, validate } from './validate.ts'

export type AccountSchemas = ReadonlyMap<string, z.ZodType<AccountSettings>>

/** An account as written, with its settings if they are valid and its problems if not. */
export interface AccountEntry {
  readonly name: string
  readonly written: Readonly<Record<string, unknown>>
  readonly settings?: AccountSettings
  readonly problems: readonly Localized[]
  readonly faults?: readonly Fault[]
}

export interface Checked {
  /** Every key that is wrong, those of accounts included. */
  readonly faults: readonly Fault[]
  readonly settings: Settings
  readonly accounts: readonly AccountEntry[]
  readonly problems: readonly Localized[]
}

function merge(base: unknown, over: unknown): unknown {
  if (!isRecord(base) || !isRecord(over)) return over === undefined ? base : over
  const keys = new Set([...Object.keys(base), ...Object.keys(over)])
  return Object.fromEntries([...keys].map((key) => [key, merge(base[key], over[key])]))
}

function without(value: unknown, paths: readonly (readonly PropertyKey[])[]): unknown {
  if (paths.length === 0) return value
  if (!isRecord(value) || paths.some((path) => path.length === 0)) return undefined
  const inside = Map.groupBy(paths, ([head]) => String(head))
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const kept = without(inner, inside.get(key)?.map((path) => path.slice(1)) ?? [])
      return kept === undefined ? [] : [[key, kept]]
    }),
  )
}

export function platformOf({ platform }: AccountEntry['written']): string {
  return typeof platform === 'string' ? platform.trim().toLowerCase() : '?'
}

function checkAccount(name: string, written: unknown, schemas: AccountSchemas): AccountEntry {
  const refuse = (own: Fault[]): AccountEntry => {
    const faults = own.map(({ path, text }) => ({ path: ['accounts', name, ...path], text }))
    return { name, written: isRecord(written) ? written : {}, faults, problems: faults.map(sentenceFor) }
  }
  if (!isRecord(written)) return refuse([{ path: [], text: strings.notObject }])
  const platform = platformOf(written)
  const schema = schemas.get(platform)
  if (!schema) return refuse([{ path: ['platform'], text: strings.oneOf([...schemas.keys()].join(', ')) }])
  const result = validate(schema, { ...written, platform })
  return result.faults ? refuse(result.faults) : { name, written, settings: result.value, problems: [] }
}

/** A wrong key stops its own account. Elsewhere it is reported and its default applies, so the accounts still run. */
export function checkConfig(
  { accounts = {}, ...rest }: Record<string, unknown>,
  schemas: AccountSchemas,
  schema = settingsSchema,
): Checked {
  // Each account is checked by itself, but a misspelt `accounts` should be told of the right spelling.
  const whole = validate(schema.extend({ accounts: z.unknown().optional() }), rest)
  const faults = whole.faults ?? []
  const dropping = (depth?: number): unknown =>
    without(
      rest,
      faults.map(({ path }) => path.slice(0, depth)),
    )
  // A key that is required has no default, so the section around it goes too.
  const settings = whole.faults
    ? (schema.safeParse(dropping()).data ?? schema.safeParse(dropping(2)).data ?? schema.parse(dropping(1)))
    : whole.value
  if (!isRecord(accounts)) faults.push({ path: ['accounts'], text: strings.notObject })
  const entries = Object.entries(isRecord(accounts) ? accounts : {}).map(([name, written]) =>
    checkAccount(name, written, schemas),
  )
  return {
    settings,
    accounts: entries,
    faults: [...faults, ...entries.flatMap((entry) => entry.faults ?? [])],
    problems: faults.map(sentenceFor),
  }
}

/** `config.json` over the profile row's `config`. */
export class Config {
  readonly schema: typeof settingsSchema
  readonly accountSchemas: AccountSchemas
  readonly #path: string
  readonly #row: unknown
  #checked: Checked
  #isUnread = false
  #onChange: () => void = () => {}

  constructor(path: string, row: unknown, schemas: AccountSchemas, sections: readonly Section[] = []) {
    this.schema = withSections(sections)
    this.#path = path
    this.#row = isRecord(row) ? row : {}
    this.accountSchemas = schemas
    this.#checked = checkConfig({}, schemas, this.schema)
    this.reload()
  }

  get settings(): Settings {
    return this.#checked.settings
  }

  section<T>({ key }: Section<T>): T {
    return Reflect.get(this.settings, key) as T
  }

  get accounts(): readonly AccountEntry[] {
    return this.#checked.accounts
  }

  get problems(): readonly Localized[] {
    return this.#checked.problems
  }

  /** Whether what is in force there may be a default that a slip has brought in. Nothing is deleted on its word. */
  isInDoubt(...key: string[]): boolean {
    const covers = ({ path }: Fault): boolean => path.slice(0, key.length).every((part, at) => part === key[at])
    return this.#isUnread || this.#checked.faults.some(covers)
  }

  /** A file that cannot be parsed, as it often is halfway through an edit, leaves the last good settings in force. */
  reload(): void {
    try {
      const written = merge(this.#row, readConfigFile(this.#path)) as Record<string, unknown>
      this.#checked = checkConfig(written, this.accountSchemas, this.schema)
      this.#isUnread = false
    } catch (error) {
      this.#isUnread = true
      this.#checked = { ...this.#checked, problems: [explain(error)] }
    }
    try {
      chmodSync(this.#path, 0o600)
    } catch {
      // There may be no file, or a read-only one. The folder around it is private either way.
    }
    this.#onChange()
  }

  edit(parent: readonly string[], values: Record<string, unknown>): void {
    this.apply(Object.entries(values).map(([key, value]) => ({ path: [...parent, key], value })))
  }

  apply(edits: readonly Edit[]): void {
    editConfigFile(this.#path, edits)
    this.reload()
  }

  /** What would be written after `edits`, going by the file as it is now, and what would be wrong with it. */
  preview(edits: readonly Edit[] = []): { written: Record<string, unknown>; faults: readonly Fault[] } {
    const written = merge(this.#row, previewConfigFile(this.#path, edits)) as Record<string, unknown>
    return { written, faults: checkConfig(written, this.accountSchemas, this.schema).faults }
  }

  /** Follows edits until `signal` aborts. `onChange` must not throw. */
  watch(onChange: () => void, signal: AbortSignal): void {
    const reload = (): void => this.reload()
    this.#onChange = onChange
    // Polled, because editors replace the file and a watch on its folder would fire at every database write.
    watchFile(this.#path, { interval: 1000, persistent: false }, reload)
    signal.addEventListener('abort', () => unwatchFile(this.#path, reload))
  }
}
