import { createHmac, randomBytes } from 'node:crypto'
import * as z from 'zod'
import { type Config, platformOf } from '../core/config/config.ts'
import { valueAt } from '../core/config/file.ts'
import { isRecord } from '../core/config/validate.ts'
import { veil, veilServer } from './veil.ts'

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

/** Each decides where a secret goes that the panel could not ask for again: `balance.apiUrl` gets dsh's own API key. */
const FILE_ONLY = new Set(['accounts.*.platform', 'balance.apiUrl'])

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

function mapValues<T>(record: unknown, make: (value: unknown) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(isRecord(record) ? record : {}).map(([key, value]) => [key, make(value)]))
}

/** Only keys that the schema knows are read, so a secret under a misspelt one stays in the file. */
function fieldOf(shape: Shape, written: unknown, path: readonly string[]): Field {
  const kind = kindOf(shape)
  const common = { kind, description: shape.description ?? '', stamp: stampOf(written) }
  if (kind === 'group') {
    const all = Object.entries<Shape>(Object.assign({}, ...variantsOf(shape).map(({ properties }) => properties)))
    const fields = all
      .filter(([key]) => !FILE_ONLY.has([...path, key].join('.')))
      .map(([key, inner]) => [key, fieldOf(inner, valueAt(written, [key]), [...path, key])])
    return { ...common, fields: Object.fromEntries(fields) }
  }
  if (kind === 'map') {
    const entry = (value: unknown): Field => fieldOf(asShape(shape.additionalProperties), value, [...path, '*'])
    return { ...common, fields: mapValues(written, entry), blank: entry(undefined) }
  }
  if (kind === 'secret') return { ...common, ...((written ?? shape.default) !== undefined && { value: true }) }
  return {
    ...common,
    mayBeEmpty: kind === 'text' && shape.type === 'string' && !shape.minLength && !shape.pattern,
    options: shape.enum?.map(String),
    initial: shape.default,
    value: path[0] === 'mcp' ? veilServer(path.at(-1) ?? '', written) : veil(written),
  }
}

export function formOf(config: Pick<Config, 'schema' | 'accountSchemas'>, written: Record<string, unknown>): Field {
  const account = (entry: unknown): Field => {
    const platform = platformOf(isRecord(entry) ? entry : {})
    const schema = config.accountSchemas.get(platform)
    const fields = schema ? fieldOf(shapeOf(schema), entry, ['accounts', '*']).fields : {}
    return { kind: 'group', description: '', value: schema && platform, stamp: stampOf(entry), fields }
  }
  const accounts: Field = { kind: 'map', description: '', stamp: '', fields: mapValues(written.accounts, account) }
  const top = fieldOf(shapeOf(config.schema), written, [])
  return { ...top, fields: { ...top.fields, accounts } }
}
