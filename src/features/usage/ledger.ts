import { sql } from 'kysely'
import type { Bot } from '../../core/bot.ts'
import { DAY, localTime, MINUTE } from '../../core/clock.ts'
import type { Usage } from '../../core/harness.ts'
import { db, prepared } from '../../core/store/store.ts'
import type { Tables } from '../../core/store/tables.ts'
import type { DailyOutput } from './methods.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    /** Tokens by local day, dsh session and chat. Linked chats may share a session. */
    spending: { day: string; session: string; chat_id: number; input: number; output: number; cached: number }
  }
}

const migrations = [
  `CREATE TABLE spending (
    day TEXT NOT NULL, session TEXT NOT NULL, chat_id INTEGER NOT NULL,
    input INTEGER NOT NULL, output INTEGER NOT NULL, cached INTEGER NOT NULL, PRIMARY KEY (day, session)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX spending_session ON spending (session);`,
  `ALTER TABLE spending RENAME TO old_spending;
  CREATE TABLE spending (
    day TEXT NOT NULL, session TEXT NOT NULL, chat_id INTEGER NOT NULL,
    input INTEGER NOT NULL, output INTEGER NOT NULL, cached INTEGER NOT NULL, PRIMARY KEY (day, session, chat_id)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO spending SELECT * FROM old_spending;
  DROP TABLE old_spending;
  CREATE INDEX spending_session ON spending (session);`,
]

/** Every zone's offset is a multiple of this, so no slot straddles a local midnight. */
const SLOT_MS = 15 * MINUTE

const sums = db
  .selectFrom('spending')
  .select((['input', 'output', 'cached'] as const).map((name) => sql<number>`total(${sql.ref(name)})`.as(name)))

const spend = prepared((row: Tables['spending']) =>
  db
    .insertInto('spending')
    .values(row)
    .onConflict((clash) =>
      clash.doUpdateSet((old) => ({
        input: old('input', '+', row.input),
        output: old('output', '+', row.output),
        cached: old('cached', '+', row.cached),
      })),
    ),
)

export function hitRate({ input, cached }: Usage): number {
  return cached / (input + cached || 1)
}

export class Ledger {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    bot.store.migrate('usage', migrations)
  }

  dayOf(at = this.#bot.clock.now()): string {
    return localTime(at, this.#bot.config.settings.timeZone).slice(0, 10)
  }

  add(session: string, { input, output, cached }: Usage): void {
    const { store, chats } = this.#bot
    store.run(spend({ day: this.dayOf(), session, chat_id: chats.ofSession(session)?.id ?? 0, input, output, cached }))
  }

  ofSession(session: string): Usage {
    return this.#bot.store.one(sums.where('session', '=', session))
  }

  /** From `day` on, in one chat or in all. */
  since(day: string, chatId?: number): Usage {
    const recent = sums.where('day', '>=', day)
    return this.#bot.store.one(chatId === undefined ? recent : recent.where('chat_id', '=', chatId))
  }

  daily(count: number): DailyOutput {
    const { store, clock } = this.#bot
    const today = Date.parse(this.dayOf())
    const days = Array.from({ length: count }, (_, index) =>
      new Date(today - (count - 1 - index) * DAY).toISOString().slice(0, 10),
    )
    const spent = store.all(
      sums
        .select('day')
        .where('day', '>=', days[0] ?? '')
        .groupBy('day'),
    )
    const slots = store.all(
      db
        .selectFrom('messages')
        .select((row) => [
          sql<number>`received_at / ${sql.lit(SLOT_MS)}`.as('slot'),
          row.fn.countAll<number>().as('count'),
        ])
        .where('received_at', '>', clock.now() - (count + 1) * DAY)
        .where('origin', 'is', null)
        .where('state', 'not in', ['refused', 'ignored'])
        .groupBy('slot'),
    )
    const byDay = Map.groupBy(slots, ({ slot }) => this.dayOf(slot * SLOT_MS))
    return days.map((day) => {
      const usage = spent.find((row) => row.day === day) ?? { input: 0, output: 0, cached: 0 }
      const messages = (byDay.get(day) ?? []).reduce((sum, slot) => sum + slot.count, 0)
      return { ...usage, day, messages, cacheHitRate: hitRate(usage) }
    })
  }
}
