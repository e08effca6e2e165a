import { db, type Store } from './store.ts'

/** Small JSON values under one owner's scope. */
export class State {
  readonly #store: Store
  readonly #scope: string

  constructor(store: Store, scope: string) {
    this.#store = store
    this.#scope = scope
  }

  get<T>(key: string): T | undefined {
    const row = this.#store.get(
      db.selectFrom('state').select('value').where('scope', '=', this.#scope).where('key', '=', key),
    )
    return row && (JSON.parse(row.value) as T)
  }

  entries<T>(): [string, T][] {
    const rows = this.#store.all(db.selectFrom('state').selectAll().where('scope', '=', this.#scope))
    return rows.map(({ key, value }) => [key, JSON.parse(value) as T])
  }

  set(key: string, value: unknown): void {
    this.#store.run(db.replaceInto('state').values({ scope: this.#scope, key, value: JSON.stringify(value) }))
  }

  delete(key: string): void {
    this.#store.run(db.deleteFrom('state').where('scope', '=', this.#scope).where('key', '=', key))
  }
}
