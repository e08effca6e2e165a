import { type Generated, type Insertable, type Selectable, sql } from 'kysely'
import type { Scope } from '../../core/scope.ts'
import { db, prepared, type Store } from '../../core/store/store.ts'
import type { Reach, Tables } from '../../core/store/tables.ts'
import { termsOf } from '../../core/text/terms.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    passages: {
      id: Generated<number>
      chat_id: number
      /** What it is part of, or answers. It goes when that is deleted. */
      message_id: number
      is_answer: number
      text: string
      terms: string
    }
    passage_index: { rowid: Generated<number>; passage_index: string; rank: Generated<number> }
  }
}

export type Passage = Selectable<Tables['passages']>

// Without `secure-delete`, the words of a deleted row would stay in the index's pages.
const migrations = [
  `
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, chat_id INTEGER NOT NULL, message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    is_answer INTEGER NOT NULL, text TEXT NOT NULL, terms TEXT NOT NULL
  ) STRICT;
  CREATE INDEX passages_message ON passages (message_id);
  CREATE INDEX passages_chat ON passages (chat_id);
  CREATE VIRTUAL TABLE passage_index USING fts5 (
    terms, content = passages, content_rowid = id, detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'"
  );
  INSERT INTO passage_index (passage_index, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    INSERT INTO passage_index (rowid, terms) VALUES (new.id, new.terms);
  END;
  CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    INSERT INTO passage_index (passage_index, rowid, terms) VALUES ('delete', old.id, old.terms);
  END;
  `,
]

const LENGTH = 600
/** So that a word on the border between two passages is whole in one of them. */
const OVERLAP = 40
const MAX_TERMS = 12
const MAX_FOUND = 8
const PER_TERM = 24
/** Past this many rows, rewriting the index once is quicker than cutting each row out of it. */
const MANY = 2000

/** No text yields a term with an underscore, so nobody can write their way into another's scope. */
const tagOf = (contact: number, reach: Reach): string => `_${contact}_${reach}`
const isOneCharacter = (term: string): boolean => /^[\p{scx=Han}\p{sc=Hangul}]$/u.test(term)

const insert = prepared((row: Insertable<Tables['passages']>) => db.insertInto('passages').values(row))
const textsOf = prepared((messageId: number) =>
  db.selectFrom('passages').select('text').where('message_id', '=', messageId).orderBy('id'),
)

/** The full-text index. */
export class Passages {
  readonly #store: Store

  constructor(store: Store) {
    this.#store = store
    store.migrate('recall', migrations)
  }

  add(row: Omit<Insertable<Tables['passages']>, 'terms'>, contact: number, reach: Reach): void {
    for (let start = 0; start === 0 || start + OVERLAP < row.text.length; start += LENGTH - OVERLAP) {
      const text = row.text.slice(start, start + LENGTH).toWellFormed()
      const terms = termsOf(text, true).join(' ')
      if (terms) this.#store.run(insert({ ...row, text, terms: `${tagOf(contact, reach)} ${terms}` }))
    }
  }

  /** Whether the message is in the index as it now reads. */
  has(messageId: number, text: string): boolean {
    return this.#store.get(textsOf(messageId))?.text === text.slice(0, LENGTH).toWellFormed()
  }

  drop(messageId: number, isAnswer: boolean): void {
    this.#store.run(
      db.deleteFrom('passages').where('message_id', '=', messageId).where('is_answer', '=', Number(isAnswer)),
    )
  }

  dropChat(chatId: number): void {
    const store = this.#store
    const rows = db.selectFrom('passages').select('id').where('chat_id', '=', chatId)
    const areMany = store.get(rows.limit(1).offset(MANY)) !== undefined
    const setSecure = (on: number): number =>
      store.run(db.insertInto('passage_index').values({ passage_index: 'secure-delete', rank: on }))
    if (areMany) setSecure(0)
    store.run(db.deleteFrom('passages').where('chat_id', '=', chatId))
    if (!areMany) return
    store.run(db.insertInto('passage_index').values({ passage_index: 'optimize' }))
    setSecure(1)
  }

  /**
   * The best few, leaving out the messages in `except`. Only the newest matches of each term are weighed, so a
   * common word costs no more than a rare one.
   */
  search(scope: Scope, query: string, except: readonly number[]): Passage[] {
    const terms = termsOf(query).slice(0, MAX_TERMS)
    if (terms.length === 0) return []
    const tags = scope.contacts.flatMap((contact) => scope.reaches.map((reach) => `"${tagOf(contact, reach)}"`))
    const newest = (wanted: readonly string[]): Passage[] => {
      const words = wanted.map((term) => `"${term}"${isOneCharacter(term) ? '*' : ''}`)
      const matches = db
        .selectFrom('passage_index')
        .select('rowid')
        .where(sql<boolean>`passage_index MATCH ${`(${tags.join(' OR ')}) AND ${words.join(' AND ')}`}`)
        .orderBy('rowid', 'desc')
        .limit(PER_TERM)
      return this.#store
        .all(db.selectFrom('passages').selectAll().where('id', 'in', matches).orderBy('id', 'desc'))
        .filter(({ message_id }) => !except.includes(message_id))
    }
    const whole = newest(terms)
    if (whole.length >= MAX_FOUND || terms.length === 1) return whole.slice(0, MAX_FOUND)
    const hits = terms.map((term) => ({ term, found: newest([term]) }))
    const candidates = new Map([...whole, ...hits.flatMap(({ found }) => found)].map((row) => [row.id, row]))
    return [...candidates.values()]
      .flatMap((passage) => {
        const own = `${passage.terms} `
        const met = hits.filter(({ term }) => own.includes(isOneCharacter(term) ? ` ${term}` : ` ${term} `))
        const score = met.reduce((sum, { found }) => sum + 1 / Math.log(2 + found.length), 0)
        return met.length * 3 >= terms.length ? { passage, score } : []
      })
      .sort((a, b) => b.score - a.score || b.passage.id - a.passage.id)
      .slice(0, MAX_FOUND)
      .map(({ passage }) => passage)
  }
}
