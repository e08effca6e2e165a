import { type Compilable, DummyDriver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely'
import type { Tables } from './tables.ts'

class Compiler extends SqliteQueryCompiler {
  /** SQLite plans a statement again at every run if a bare parameter's value could change the plan. */
  protected override getCurrentParameterPlaceholder(): string {
    return '+?'
  }
}

/** Builds typed queries. `Store` runs them, synchronously, so that no other work can enter a transaction. */
export const db = new Kysely<Tables>({
  dialect: {
    createAdapter: () => new SqliteAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (kysely) => new SqliteIntrospector(kysely),
    createQueryCompiler: () => new Compiler(),
  },
})

type Fields = Readonly<Record<string, unknown>>

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null
const definedIn = (fields: Fields): string[] => Object.keys(fields).filter((key) => fields[key] !== undefined)

/**
 * A query that is built once, for the path of every message: building one takes longer than running it. Each
 * argument is a value or an object of values. `build` gets symbols in their place, so it can only pass them on.
 */
export function prepared<Args extends unknown[], Row>(
  build: (...args: Args) => Compilable<Row>,
): (...args: Args) => Compilable<Row> {
  const shapes = new Map<string, (args: Args) => Compilable<Row>>()
  const compile = (example: Args): ((args: Args) => Compilable<Row>) => {
    const readers = new Map<unknown, (args: Args) => unknown>()
    const slot = (read: (args: Args) => unknown): symbol => {
      const symbol = Symbol('parameter')
      readers.set(symbol, read)
      return symbol
    }
    const slots = example.map((arg, at) =>
      isFields(arg)
        ? Object.fromEntries(definedIn(arg).map((key) => [key, slot((args) => (args[at] as Fields)[key])]))
        : slot((args) => args[at]),
    )
    const query = build(...(slots as Args)).compile()
    const reads = query.parameters.map((value) => readers.get(value) ?? (() => value))
    return (args) => ({ compile: () => ({ ...query, parameters: reads.map((read) => read(args)) }) })
  }
  return (...args) => {
    const shape = args.some(isFields) ? args.map((arg) => (isFields(arg) ? definedIn(arg) : '')).join(';') : ''
    const fill = shapes.get(shape) ?? compile(args)
    shapes.set(shape, fill)
    return fill(args)
  }
}
