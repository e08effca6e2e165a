import type { Bot } from '../../core/bot.ts'
import { db } from '../../core/store/store.ts'

declare module '../../core/store/tables.ts' {
  interface Tables {
    mcp_grants: { server: string; contact_id: number }
  }
}

/** Which people and groups may use which server, though their agent is confined. */
export class Grants {
  readonly #store: Bot['store']

  constructor({ store }: Bot) {
    this.#store = store
    store.migrate('mcp', [
      `CREATE TABLE mcp_grants (
        server TEXT NOT NULL,
        contact_id INTEGER NOT NULL REFERENCES contacts ON DELETE CASCADE,
        PRIMARY KEY (contact_id, server)
      ) STRICT`,
    ])
  }

  serversOf(contact: number): string[] {
    const rows = db.selectFrom('mcp_grants').select('server').where('contact_id', '=', contact).orderBy('server')
    return this.#store.all(rows).map(({ server }) => server)
  }

  contactsOf(server: string): number[] {
    const rows = db.selectFrom('mcp_grants').select('contact_id').where('server', '=', server)
    return this.#store.all(rows).map(({ contact_id }) => contact_id)
  }

  set(server: string, contact_id: number, granted: boolean): void {
    if (granted) this.#store.run(db.replaceInto('mcp_grants').values({ server, contact_id }))
    else this.#store.run(db.deleteFrom('mcp_grants').where('server', '=', server).where('contact_id', '=', contact_id))
  }

  /** A server that is later added under an old name must not inherit its grants. */
  keepOnly(servers: readonly string[]): void {
    this.#store.run(db.deleteFrom('mcp_grants').where('server', 'not in', servers))
  }
}
