import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { says } from '../simulators/model.ts'
import { limitFiles } from '../support/disk.ts'
import { eventually } from '../support/dsh.ts'
import { openWorld } from '../support/worlds.ts'

/** Room for one transaction in an empty journal, but not for its pages in the database. */
const JOURNAL_BYTES = 80_000

test.runIf(process.platform === 'linux')(
  'an unsend whose erasure must wait for room holds up no message that came with it',
  async () => {
    await using world = await openWorld({ on: ['line'] })
    world.model.when('secret', says('Noted.'))
    const mei = world.member('line')
    const [first, second] = [await mei.say('a slip'), await mei.say('my secret')]
    await world.settled()
    // This one empties the journal.
    await mei.unsend(first)
    {
      using _tight = limitFiles(world.dsh, JOURNAL_BYTES)
      const status = await world.line.post([
        mei.event({ type: 'unsend', unsend: { messageId: second.message.id } }, { repliable: false }),
        mei.event({ type: 'message', message: { type: 'text', id: world.line.nextId(), text: 'still there' } }),
      ])
      expect(status).toBe(200)
    }
    await eventually(async () => mei.texts.join().includes('still there') || world.advance(500), 'the answer')
    const isErased = (name) => !readFileSync(world.path('parley', name)).includes('my secret')
    await eventually(async () => ['parley.db', 'parley.db-wal'].every(isErased) || world.advance(500), 'the erasure')
  },
)
