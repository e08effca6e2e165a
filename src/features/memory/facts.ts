import type { Generated, Selectable } from 'kysely'
import type { Bot } from '../../core/bot.ts'
import { scopeOf } from '../../core/scope.ts'
import { scrubAfterCommit } from '../../core/store/scrub.ts'
import { db, prepared } from '../../core/store/store.ts'
import type { Contact, Reach, Tables } from '../../core/store/tables.ts'
import { fold } from '../../core/text/words.ts'
import { section } from './settings.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    facts: {
      id: Generated<number>
      /** The person in whose direct chat, or the group in which, it was learnt. */
      contact_id: number
      /** In a group, whom it is about: a contact, or else a name from an export. With neither, the group itself. */
      member_id: number | null
      member_name: string | null
      reach: Reach
      text: string
      source: string
      updated_at: number
      expires_at: number | null
      reviewed: number
    }
  }
}

export type Fact = Selectable<Tables['facts']>
export type Subject = Pick<Fact, 'member_id' | 'member_name'>

export const MAX_LENGTH = 600

// A number is never used twice, so that one from an old list cannot delete something else.
const migrations = [
  `
  CREATE TABLE facts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, contact_id INTEGER NOT NULL REFERENCES contacts,
    member_id INTEGER REFERENCES contacts, member_name TEXT, reach TEXT NOT NULL, text TEXT NOT NULL,
    source TEXT NOT NULL, updated_at INTEGER NOT NULL, expires_at INTEGER, reviewed INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX facts_contact ON facts (contact_id);
  `,
]

const keptFor = prepared((contact: number) => db.selectFrom('facts').selectAll().where('contact_id', '=', contact))

export const isSame = (a: string, b: string): boolean => fold(a) === fold(b)

/** Whether a fact in a group is about `member`. An export has only names to go by. */
export function isAbout(fact: Fact, member: Contact): boolean {
  return fact.member_id === member.id || (fact.member_name !== null && isSame(fact.member_name, member.name ?? ''))
}

export class Facts {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    bot.store.migrate('memory', migrations)
  }

  /** Those in force that a conversation with `place` may see at `reach`, newest first. */
  seenFrom(place: Contact, reach: Reach): Fact[] {
    const { store, clock } = this.#bot
    const { contacts, reaches } = scopeOf(store, place, reach)
    return contacts
      .flatMap((contact) => store.all(keptFor(contact)))
      .filter(({ reach, expires_at }) => reaches.includes(reach) && (expires_at === null || expires_at > clock.now()))
      .sort((a, b) => b.updated_at - a.updated_at || b.id - a.id)
  }

  /** Those of them that are about one subject. */
  about(place: Contact, reach: Reach, { member_id, member_name }: Subject): Fact[] {
    return this.seenFrom(place, reach).filter(
      (fact) => fact.member_id === member_id && fact.member_name === member_name,
    )
  }

  add(fact: Omit<Fact, 'id'>): Fact {
    return this.#bot.store.one(db.insertInto('facts').values(fact).returningAll())
  }

  update(id: number, values: Partial<Fact>): void {
    this.#bot.store.run(db.updateTable('facts').set(values).where('id', '=', id))
  }

  /** Returns how many there were. */
  remove(facts: readonly Pick<Fact, 'id'>[]): number {
    const { store } = this.#bot
    if (facts.length === 0) return 0
    return store.transaction(() => {
      scrubAfterCommit(this.#bot)
      return facts.reduce((sum, { id }) => sum + store.run(db.deleteFrom('facts').where('id', '=', id)), 0)
    })
  }

  /**
   * Removes what is past the limit, from a list that has the newest first, and returns those. Each reach has a limit
   * of its own, so a confined chat never pushes out what the full agent knows.
   */
  trim(facts: readonly Fact[]): Fact[] {
    const { config } = this.#bot
    if (config.isInDoubt(section.key, 'maxEntries')) return []
    const { maxEntries } = config.section(section)
    const excess = [...Map.groupBy(facts, ({ reach }) => reach).values()].flatMap((each) => each.slice(maxEntries))
    this.remove(excess)
    return excess
  }

  /** Removes what has expired. */
  prune(): number {
    const { store, clock } = this.#bot
    return this.remove(store.all(db.selectFrom('facts').select('id').where('expires_at', '<=', clock.now())))
  }
}
