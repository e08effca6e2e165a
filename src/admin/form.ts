import { createHmac, randomBytes } from 'node:crypto'
import * as z from 'zod'
import { type Config, platformOf } from '../core/config/config.ts'
import { valueAt } from '../core/config/file.ts'
import { isRecord } from '../core/config/validate.ts'
import { veil } from './veil.ts'

/** A key of `config.json`, as a form draws it. A `map` is a group whose keys the user chooses. */
export interface Field {
  readonly kind: 'group' | 'map' | 'text' | 'number' | 'switch' | 'choice' | 'list' | 'secret' | 'json'
  readonly description: string
  readonly options?: readonly string[]
  /** Empty text is a value of its own, and not the default. */
  readonly mayBeEmpty?: boolean
  /** What applies while nothing is written. */
  readonly initial?: unknown
  /** What is written, with secrets veiled. For a secret, only `true`. */
  readonly value?: unknown
  /** Changes when what is written does. */
  readonly stamp: string
  readonly fields?: Readonly<Record<string, Field>>
  /** A new entry of a map. */
  readonly blank?: Field
}

type Shape = z.core.JSONSchema.JSONSchema

const shapes = new WeakMap<z.ZodType, Shape>()
/** Keyed, so that a stamp cannot be used to guess a secret. */
const stampKey = randomBytes(32)

export function shapeOf(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? z.toJSONSchema(schema, { io: 'output', unrepresentable: 'any' })
  shapes.set(schema, shape)
  return shape
}

function stampOf(written: unknown): string {
  return written === undefined ? '' : createHmac('sha256', stampKey).update(JSON.stringify(written)).digest('base64url')
}

const asShape = (shape: unknown): Shape => (isRecord(shape) ? shape : {})
const variantsOf = (shape: Shape): Shape[] => shape.anyOf ?? shape.oneOf ?? [shape]
const isSecret = (shape: Shape): boolean =>
  variantsOf(shape).some(({ properties = {} }) => Object.keys(properties).join() === 'env')

function holdsSecret(shape: unknown): boolean {
  if (typeof shape !== 'object' || shape === null) return false
  return isSecret(asShape(shape)) || Object.values(shape).some(holdsSecret)
}

function kindOf(shape: Shape): Field['kind'] {
  if (isSecret(shape)) return 'secret'
  if (variantsOf(shape).every(({ properties }) => properties)) return 'group'
  if (shape.type === 'object' && isRecord(shape.additionalProperties)) return 'map'
  if (holdsSecret(shape)) return 'secret'
  if (shape.enum) return 'choice'
  if (shape.type === 'boolean') return 'switch'
  if (shape.type === 'integer' || shape.type === 'number') return 'number'
  if (shape.type === 'array') return asShape(shape.items).type === 'string' ? 'list' : 'json'
  return shape.type === 'string' || shape.type === undefined ? 'text' : 'json'
}

function mapValues<T>(record: unknown, make: (value: unknown, key: string) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(isRecord(record) ? record : {}).map(([key, value]) => [key, make(value, key)]))
}

/** Only keys that the schema knows are read, so a secret under a misspelt one stays in the file. */
function fieldOf(shape: Shape, written: unknown, key = '', forced?: 'secret'): Field {
  const kind = forced ?? kindOf(shape)
  const common = { kind, description: shape.description ?? '', stamp: stampOf(written) }
  if (kind === 'group') {
    const properties = Object.assign({}, ...variantsOf(shape).map((variant) => variant.properties))
    const fields = mapValues(properties, (inner, name) => fieldOf(asShape(inner), valueAt(written, [name]), name))
    return { ...common, fields }
  }
  if (kind === 'map') {
    const entry = (value: unknown): Field =>
      fieldOf(asShape(shape.additionalProperties), value, '', /^(env|headers)$/.test(key) ? 'secret' : undefined)
    return { ...common, fields: mapValues(written, entry), blank: entry(undefined) }
  }
  if (kind === 'secret') return { ...common, ...((written ?? shape.default) !== undefined && { value: true }) }
  const mayBeEmpty = kind === 'text' && shape.type === 'string' && !shape.minLength && !shape.pattern
  return { ...common, mayBeEmpty, options: shape.enum?.map(String), initial: shape.default, value: veil(written) }
}

export function formOf(config: Pick<Config, 'schema' | 'accountSchemas'>, written: Record<string, unknown>): Field {
  const account = (entry: unknown): Field => {
    const platform = platformOf(isRecord(entry) ? entry : {})
    const schema = config.accountSchemas.get(platform)
    const { platform: _fixed, ...fields } = (schema && fieldOf(shapeOf(schema), entry).fields) ?? {}
    return { kind: 'group', description: '', value: schema && platform, stamp: stampOf(entry), fields }
  }
  const accounts: Field = { kind: 'map', description: '', stamp: '', fields: mapValues(written.accounts, account) }
  const top = fieldOf(shapeOf(config.schema), written)
  return { ...top, fields: { ...top.fields, accounts } }
}
