import type { Bot } from '../../core/bot.ts'
import { db } from '../../core/store/store.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    /** The pictures that we put in dsh's store, with every session that needs them, ours or not. */
    picture_copies: { id: string; session: string }
  }
}

const migrations = [
  `CREATE TABLE picture_copies (id TEXT NOT NULL, session TEXT NOT NULL, PRIMARY KEY (id, session)) STRICT, WITHOUT ROWID;
  CREATE INDEX picture_copies_session ON picture_copies (session);`,
]

/** Removes dsh's copy of a picture with the last session that holds it, unless dsh had it before we did. */
export class Copies {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    const { store, harness, events } = bot
    store.migrate('picture-copies', migrations)
    harness.media.copies.watch({
      used: (id, session) => {
        if (this.#isOurs(id)) this.#hold(id, session)
      },
      forked: (from, into) => {
        for (const id of this.#heldBy(from)) this.#hold(id, into)
      },
    })
    events.on('logRemoved', (session) => {
      const held = this.#heldBy(session)
      store.run(db.deleteFrom('picture_copies').where('session', '=', session))
      for (const id of held) if (!this.#isOurs(id)) harness.media.copies.remove(id)
    })
  }

  /** Called before dsh is given the picture, so that a crash cannot leave a copy that nobody knows of. */
  expect(data: Uint8Array, session: string): void {
    const { id, exists } = this.#bot.harness.media.copies.find(data)
    if (!exists || this.#isOurs(id)) this.#hold(id, session)
  }

  #hold(id: string, session: string): void {
    this.#bot.store.run(db.insertInto('picture_copies').orIgnore().values({ id, session }))
  }

  #isOurs(id: string): boolean {
    return this.#bot.store.get(db.selectFrom('picture_copies').select('id').where('id', '=', id)) !== undefined
  }

  #heldBy(session: string): string[] {
    const rows = db.selectFrom('picture_copies').select('id').where('session', '=', session)
    return this.#bot.store.all(rows).map(({ id }) => id)
  }
}
