import { DatabaseSync } from 'node:sqlite'

/** Runs SQL on the bot's database between a stop and a start, because the bot expects to be its only writer. */
export async function seed(world, script) {
  await world.dsh.end('SIGTERM')
  const database = new DatabaseSync(world.path('parley', 'parley.db'))
  database.exec(script)
  database.close()
  await world.boot()
}
