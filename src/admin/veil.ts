import { isRecord } from '../core/config/validate.ts'

export const VEIL = '••••'

/** Hides what an ordinary setting may hold of a secret: the password and the query of an address. */
export function veil(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(veil)
  // An object where the schema wants none may be anything.
  if (isRecord(value)) return VEIL
  if (typeof value !== 'string') return value
  if (/^\s*\S+:\/\//.test(value)) return value.replace(/(?<=:\/\/).*(?=@)/s, VEIL).replace(/(?<=\?).+/s, VEIL)
  // A proxy that was written without its scheme.
  return value.replace(/^\s*[^\s:@]+:\S+(?=@)/, VEIL)
}

/** Other people's servers take keys in their arguments, in the path of their address, and after their command. */
export function veilServer(key: string, value: unknown): unknown {
  if (value === undefined) return value
  if (key === 'args') return Array.isArray(value) && value.length === 0 ? value : [VEIL]
  const veiled = veil(value)
  if (typeof veiled !== 'string') return veiled
  if (key === 'command') return veiled.replace(/\s+-.*/s, ` ${VEIL}`)
  return key === 'url' ? veiled.replace(/(?<=^[^/]*(?:\/\/)?[^/]+\/)(?!\/|(?:mcp|sse)\/?$).+/s, VEIL) : veiled
}
