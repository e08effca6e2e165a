import { db, prepared, type Store } from './store.ts'

const read = prepared((scope: string, key: string) =>
  db.selectFrom('state').select('value').where('scope', '=', scope).where('key', '=', key),
)
const write = prepared((scope: string, key: string, value: string) =>
  db.replaceInto('state').values({ scope, key, value }),
)
const remove = prepared((scope: string, key: string) =>
  db.deleteFrom('state').where('scope', '=', scope).where('key', '=', key),
)

/** Small JSON values under one owner's scope. */
export class State {
  readonly #store: Store
  readonly #scope: string

  constructor(store: Store, scope: string) {
    this.#store = store
    this.#scope = scope
  }

  get<T>(key: string): T | undefined {
    const row = this.#store.get(read(this.#scope, key))
    return row && (JSON.parse(row.value) as T)
  }

  entries<T>(): [string, T][] {
    const rows = this.#store.all(db.selectFrom('state').selectAll().where('scope', '=', this.#scope))
    return rows.map(({ key, value }) => [key, JSON.parse(value) as T])
  }

  set(key: string, value: unknown): void {
    this.#store.run(write(this.#scope, key, JSON.stringify(value)))
  }

  delete(key: string): void {
    this.#store.run(remove(this.#scope, key))
  }
}
