import { isRecord } from '../core/config/validate.ts'

export const VEIL = '••••'

const SECRET_NAME = '[\\w-]*(?:key|token|secret|passw(?:or)?d|auth(?:orization)?)'
const SECRET_FLAG = new RegExp(`^--?${SECRET_NAME}$`, 'i')
const ASSIGNED = new RegExp(`^(${SECRET_NAME}\\s*[=:]).+`, 'is')

function veilText(text: string): string {
  if (/^\s*\S+:\/\//.test(text))
    return text.replace(/(?<=:\/\/).*(?=@)/s, VEIL).replace(/(?<=\?).+/s, VEIL)
  // A proxy that was written without its scheme.
  return text.replace(/^[^\s:@]+:\S+(?=@)/, VEIL).replace(ASSIGNED, `$1${VEIL}`)
}

/** Hides what an ordinary setting may hold of a secret: an address's password and query, a command's `--token`. */
export function veil(value: unknown): unknown {
  if (typeof value === 'string') return veilText(value)
  if (Array.isArray(value))
    return value.map((item, index) => (SECRET_FLAG.test(String(value[index - 1])) ? VEIL : veil(item)))
  // An object where the schema wants none may be anything.
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, veilEntry(key, inner)])) : value
}

function veilEntry(key: string, value: unknown): unknown {
  return SECRET_FLAG.test(`-${key}`) ? VEIL : veil(value)
}
