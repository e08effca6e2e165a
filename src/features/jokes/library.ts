import type { Generated } from 'kysely'
import { Problem } from '../../core/i18n.ts'
import { db, type Store } from '../../core/store/store.ts'
import { warningFor } from '../../core/text/material.ts'
import { snippet } from '../../core/text/words.ts'
import { JOKE_BYTES } from './offer.ts'
import { seeds } from './seeds.ts'
import { strings } from './strings.ts'

export type Source = 'seed' | 'manual' | 'tieba' | 'wanjiqi'

declare module '../../core/store/tables.ts' {
  interface Tables {
    /** A deleted joke keeps its row, so that its source does not bring it back. */
    jokes: { id: Generated<number>; text: string; usage: string; source: Source; deleted: Generated<number> }
  }
}

export interface Joke {
  readonly id: number
  readonly text: string
  readonly usage: string
  readonly source: Source
}

const MAX_JOKES = 400
const COLUMNS = ['id', 'text', 'usage', 'source'] as const

const oneLine = (text: string): string => snippet(text.toWellFormed(), Number.POSITIVE_INFINITY)

export class Library {
  readonly #store: Store
  #isSeeded = false

  constructor(store: Store) {
    this.#store = store
    store.migrate('jokes', [
      `CREATE TABLE jokes (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL UNIQUE, usage TEXT NOT NULL,
        source TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0) STRICT`,
    ])
  }

  list(): Joke[] {
    if (!this.#isSeeded) for (const [text, usage] of seeds) this.#insert({ text, usage, source: 'seed' })
    this.#isSeeded = true
    return this.#store.all(db.selectFrom('jokes').select(COLUMNS).where('deleted', '=', 0).orderBy('id'))
  }

  /** Adding one that is there already replaces its usage note. */
  add(givenText: string, givenUsage: string): Joke {
    const [text, usage] = [oneLine(givenText), oneLine(givenUsage)]
    if (!text) throw new Problem(strings.empty)
    if (Buffer.byteLength(text + usage) > JOKE_BYTES) throw new Problem(strings.tooLong(JOKE_BYTES))
    if (this.list().filter((joke) => joke.text !== text).length >= MAX_JOKES) throw new Problem(strings.full(MAX_JOKES))
    return this.#store.one(
      db
        .insertInto('jokes')
        .values({ text, usage, source: 'manual' })
        .onConflict((same) => same.column('text').doUpdateSet({ usage, source: 'manual', deleted: 0 }))
        .returning(COLUMNS),
    )
  }

  delete(id: number): void {
    if (!this.#store.run(db.updateTable('jokes').set({ deleted: 1 }).where('id', '=', id).where('deleted', '=', 0)))
      throw new Problem(strings.unknown)
  }

  /** Takes the first `most` of strangers' texts that are short and give no orders. */
  gather(source: Source, texts: readonly string[], most: number): { found: number; added: number } {
    const usable = texts.map(oneLine).filter((text) => text.length >= 4 && text.length <= 40 && !warningFor(text))
    const found = [...new Set(usable)].slice(0, most)
    const room = MAX_JOKES - this.list().length
    let added = 0
    this.#store.transaction(() => {
      for (const text of found) if (added < room) added += this.#insert({ text, usage: '', source })
    })
    if (room <= 0 && found.length > 0) throw new Problem(strings.full(MAX_JOKES))
    return { found: found.length, added }
  }

  #insert(joke: Omit<Joke, 'id'>): number {
    return this.#store.run(db.insertInto('jokes').orIgnore().values(joke))
  }
}
