import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { db, prepared } from '../../src/core/store/query.ts'

test('a prepared query compiles to what building it afresh does, whichever fields it is given', async () => {
  const build = (id, changes, count) =>
    db.updateTable('outbox').set(changes).where('id', '=', id).where('part', '<', count).where('rendered', '=', 1)
  const query = prepared(build)
  const changes = fc.record(
    { text: fc.string(), reason: fc.option(fc.string()), failures: fc.option(fc.nat(), { nil: undefined }) },
    { requiredKeys: ['text'], noNullPrototype: true },
  )
  const sent = (compilable) => {
    const { sql, parameters } = compilable.compile()
    return { sql, parameters }
  }
  await fc.assert(
    fc.property(fc.nat(), changes, fc.nat(), (...args) => {
      expect(sent(query(...args))).toEqual(sent(build(...args)))
    }),
    { seed: 20270102 },
  )
})

test('a prepared query that computes with an argument fails instead of keeping the first result', () => {
  const query = prepared((id) =>
    db
      .selectFrom('chats')
      .selectAll()
      .where('id', '=', id + 1),
  )
  expect(() => query(1)).toThrow(TypeError)
})
