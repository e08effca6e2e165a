import { isDeepStrictEqual } from 'node:util'
import * as z from 'zod'
import type { Config } from '../core/config/config.ts'
import { valueAt } from '../core/config/file.ts'
import type { Fault } from '../core/config/validate.ts'
import type { Localized } from '../core/i18n.ts'
import { type Field, formOf } from './form.ts'
import { strings } from './strings.ts'
import { VEIL } from './veil.ts'

/** With no `value` a key is removed. `stamp` is the field's at the time that the edit began. */
export const changes = z.array(
  z.object({ path: z.array(z.string().min(1)).min(1), value: z.unknown().optional(), stamp: z.string().optional() }),
)
export type Change = z.output<typeof changes>[number]

export interface Refusal {
  readonly path: readonly string[]
  readonly text: Localized
  /** After a conflict: the stamp with which the same change will be taken. */
  readonly stamp?: string
}

/** The keys that decide where the secrets beside them go. */
const isDestination = (key: string): boolean => /^(proxy|url|command|args|cwd|\w+Url)$/.test(key)
const startsWith = (path: readonly PropertyKey[], start: readonly PropertyKey[]): boolean =>
  start.every((key, index) => String(path[index]) === String(key))

function fieldAt(form: Field, path: readonly string[]): Field | undefined {
  return path.reduce<Field | undefined>((field, key) => {
    if (key in Object.prototype) return undefined
    return field?.fields?.[key] ?? field?.blank
  }, form)
}

/** Those that are set in a group, and in whatever inside it has no address of its own. */
function secretsIn(group: Field | undefined, path: readonly string[]): string[][] {
  return Object.entries(group?.fields ?? {}).flatMap(([key, field]) => {
    if (field.fields && field.fields.url?.value === undefined) return secretsIn(field, [...path, key])
    const isSecret = field.kind === 'secret' ? field.value : key === 'args' && String(field.value).includes(VEIL)
    return isSecret ? [[...path, key]] : []
  })
}

function objectionTo(form: Field, { path, value, stamp }: Change): Omit<Refusal, 'path'> | undefined {
  const field = fieldAt(form, path)
  const isEntry = fieldAt(form, path.slice(0, -1))?.kind === 'map'
  if (!field || (field.fields && (value !== undefined || !isEntry))) return { text: strings.notEditable }
  // `{ "env": ... }` would let a caller have any of dsh's credentials sent to an address of their choice.
  if (field.kind === 'secret' && value !== undefined && typeof value !== 'string') return { text: strings.notEditable }
  if (JSON.stringify(value)?.includes(VEIL)) return { text: strings.stillVeiled }
  if (stamp !== undefined && stamp !== field.stamp) return { text: strings.changedMeanwhile, stamp: field.stamp }
  return undefined
}

/** Writes all of the changes, or none and says why. Keys that they do not name stay as the file has them now. */
export function saveSettings(config: Config, given: readonly Change[]): { refusals: Refusal[] } {
  const before = config.preview()
  const form = formOf(config, before.written)
  const objections = given.flatMap((change) => {
    const objection = objectionTo(form, change)
    return objection ? { path: change.path, ...objection } : []
  })
  if (objections.length > 0) return { refusals: objections }

  const after = config.preview(given)
  const isNamed = (path: readonly PropertyKey[]): boolean => given.some((change) => startsWith(path, change.path))
  const isNew = (fault: Fault): boolean => !before.faults.some((old) => isDeepStrictEqual(old, fault))
  const wrong = after.faults
    .filter((fault) => isNamed(fault.path) || isNew(fault))
    .map(({ path, text }) => ({ path: path.map(String), text }))
  const moved = given.filter(
    ({ path }) =>
      path.length > 1 &&
      isDestination(path.at(-1) ?? '') &&
      !isDeepStrictEqual(valueAt(before.written, path), valueAt(after.written, path)),
  )
  const isGivenAgain = (path: readonly string[]): boolean =>
    given.some((change) => isDeepStrictEqual(change.path, path) && change.value !== undefined)
  // Removing a secret from the file uncovers the profile's or the default, so what counts is what is left.
  const left = formOf(config, after.written)
  const groups = new Map(moved.map(({ path }) => [JSON.stringify(path.slice(0, -1)), path.slice(0, -1)]))
  const followers = [...groups.values()]
    .flatMap((group) => secretsIn(fieldAt(left, group), group))
    .filter((path) => !isGivenAgain(path))
    .map((path) => ({ path, text: strings.secretAgain }))
  const refusals = [...wrong, ...followers]
  if (refusals.length === 0) config.apply(given)
  return { refusals }
}
