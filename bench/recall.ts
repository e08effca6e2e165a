import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { db, Store } from '../src/core/store/store.ts'
import { Passages } from '../src/features/recall/passages.ts'

let seed = 1
/** Low numbers are far more common, as some words are. */
function rank(size) {
  seed = (seed * 48_271) % 2_147_483_647
  return Math.floor(size ** (seed / 2_147_483_647))
}
const written = (count, word, gap) => Array.from({ length: count }, word).join(gap)
const scripts = [
  (count) => written(count, () => `w${rank(20_000)}`, ' '),
  (count) => written(count * 2, () => String.fromCodePoint(0x4e00 + rank(3000)), ''),
  (count) => written(count, () => String.fromCodePoint(0xac00 + rank(800), 0xac00 + rank(800)), ' '),
]

/** Fills one chat's index with made-up talk, and returns the milliseconds of 300 searches of one to four words. */
export function recallTimes(messages) {
  const folder = mkdtempSync(join(tmpdir(), 'parley-recall-'))
  const store = Store.open(join(folder, 'parley.db'))
  try {
    const passages = new Passages(store)
    const add = (table, values) => store.one(db.insertInto(table).values(values).returning('id')).id
    const place = { account_id: add('accounts', { platform: 'line' }), kind: 'group', remote_id: 'C' }
    const contact_id = add('contacts', { ...place, standing: 'member', decided_at: 0 })
    const chat_id = add('chats', { ...place, contact_id, thread: '', folder: 'x' })
    for (let index = 0; index < messages; index++)
      store.transaction(() => {
        const text = scripts[index % 3](12)
        const message_id = add('messages', { chat_id, text, state: 'ignored', sent_at: 0, received_at: 0, ended_at: 0 })
        passages.add({ chat_id, message_id, is_answer: 0, text }, contact_id, 'chat')
      })
    return Array.from({ length: 300 }, (_, index) => {
      const query = scripts[index % 3](1 + (index % 4))
      const start = performance.now()
      passages.search({ contacts: [contact_id], reaches: ['chat', 'sandbox', 'host'] }, query, [])
      return performance.now() - start
    })
  } finally {
    store.close()
    rmSync(folder, { recursive: true, force: true })
  }
}
