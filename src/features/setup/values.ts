import type { Bot } from '../../core/bot.ts'
import { checkConfig } from '../../core/config/config.ts'
import { readConfigFile, valueAt } from '../../core/config/file.ts'
import { isRecord } from '../../core/config/validate.ts'
import { type Localized, Problem } from '../../core/i18n.ts'
import { lines } from '../../core/text/lines.ts'
import { listIn } from '../../core/text/words.ts'

export interface Change {
  readonly path: readonly string[]
  readonly value: unknown
}

function placed(base: unknown, [head, ...rest]: readonly string[], value: unknown): unknown {
  if (head === undefined) return value
  if (value === undefined && !isRecord(base)) return base
  const { [head]: inner, ...others } = isRecord(base) ? base : {}
  const next = placed(inner, rest, value)
  return next === undefined ? others : { ...others, [head]: next }
}

/** The file can be edited only below a key that holds an object. */
function editAt(path: readonly string[], before: unknown, after: unknown): Change[] {
  const depth = path.findIndex((_, index) => !isRecord(valueAt(before, path.slice(0, index + 1))))
  const head = depth < 0 ? path : path.slice(0, depth + 1)
  const value = valueAt(after, head)
  return value === valueAt(before, head) ? [] : [{ path: head, value }]
}

/** What typed text may stand for, likeliest first. Nothing at all removes the key. */
function readings(text: string): unknown[] {
  if (!text) return [undefined]
  const list = listIn(text)
  try {
    const parsed: unknown = JSON.parse(text)
    return typeof parsed === 'object' ? [parsed, text] : [text, parsed, list]
  } catch {
    return [text, list]
  }
}

export function refuse(problems: readonly Localized[]): never {
  throw new Problem(lines(problems))
}

/** Gives each value the type that its key wants. Throws unless the config would be at least as sound as it is. */
export function changesFor(
  { config, paths, platforms }: Bot,
  values: readonly (readonly [string, string])[],
): Change[] {
  const schemas = new Map(platforms.map(({ id, settings }) => [id, settings]))
  const problemsOf = (written: unknown): Localized[] => {
    const checked = checkConfig(written as Record<string, unknown>, schemas, config.schema)
    return [checked, ...checked.accounts].flatMap(({ problems }) => problems)
  }
  const before = readConfigFile(paths.config)
  const typed = values.map(([key, text]) => ({ path: key.split('.'), options: readings(text) }))
  // All go in first, since an account's keys can only be judged once it has its platform.
  let after = typed.reduce<unknown>((all, { path, options }) => placed(all, path, options[0]), before)
  for (const { path, options } of typed) {
    const counts = options.map((option) => problemsOf(placed(after, path, option)).length)
    after = placed(after, path, options[counts.indexOf(Math.min(...counts))])
  }
  const old = new Set(problemsOf(before).map(({ en }) => en))
  const fresh = problemsOf(after).filter(({ en }) => !old.has(en))
  return fresh.length > 0 ? refuse(fresh) : typed.flatMap(({ path }) => editAt(path, before, after))
}
