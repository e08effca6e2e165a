import { seed } from '../../test/support/seed.ts'
import { several, words } from './inputs.ts'

const NOW = "unixepoch('subsec') * 1000"
const upTo = (count) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`
const CROWD = "chats WHERE folder LIKE 'crowd%'"

/** Returns new Telegram members, each with ten turns of the past month, their spending, a fact and a reminder in two days. */
export async function addCrowd(scene, count) {
  const phones = several(count, (index) => scene.telegram.user(`crowd${index}`))
  await seed(
    scene,
    `BEGIN;
    ${upTo(count)} INSERT INTO people (id, created_at) SELECT 1e6 + i - 1, 0 FROM n;
    INSERT INTO contacts (account_id, kind, remote_id, person_id, name, standing, decided_at)
    SELECT accounts.id, 'person', value, 1e6 + key, 'Person ' || key, 'member', 0
    FROM json_each('${JSON.stringify(phones.map(({ id }) => id))}'), accounts WHERE platform = 'telegram';
    INSERT INTO chats (contact_id, account_id, kind, remote_id, thread, folder)
    SELECT id, account_id, 'direct', remote_id, '', 'crowd' || id FROM contacts WHERE person_id >= 1e6;
    INSERT INTO sessions (chat_id, dsh_id, reach, cwd, active, number, created_at)
    SELECT id, folder, 'chat', '', 1, 1, 0 FROM ${CROWD};
    ${upTo(10)}
    INSERT INTO messages (chat_id, contact_id, remote_id, text, state, sent_at, received_at, started_at, ended_at)
    SELECT id, contact_id, i, '${words(20)}', 'answered', at, at, at, at
    FROM (SELECT *, CAST(${NOW} - (11 - i) * 2.5e8 + id * 2e4 AS INTEGER) AS at FROM n, ${CROWD}) ORDER BY at;
    INSERT INTO outbox (chat_id, message_id, purpose, rendered, text, state, key, remote_id, created_at, updated_at)
    SELECT chat_id, id, 'reply', 1, '${words(100)}', 'sent', id, 'sent' || id, ended_at, ended_at
    FROM messages WHERE chat_id IN (SELECT id FROM ${CROWD});
    INSERT OR IGNORE INTO spending (day, session, chat_id, input, output, cached)
    SELECT date(sent_at / 1000, 'unixepoch'), 'crowd' || chat_id, chat_id, 100, 100, 1000 FROM messages;
    INSERT INTO facts (contact_id, reach, text, source, updated_at, reviewed)
    SELECT contact_id, 'chat', '${words(10)}', 'agent', 0, 1 FROM ${CROWD};
    INSERT INTO schedules (kind, chat_id, contact_id, reach, text, due_at, time_zone)
    SELECT 'reminder', id, contact_id, 'chat', '${words(6)}', CAST(${NOW} + 2 * 864e5 AS INTEGER), 'UTC'
    FROM ${CROWD};
    INSERT INTO jobs (key, kind, due_at, payload)
    SELECT 'schedule:' || id, 'schedule', due_at, json_array(id, 0) FROM schedules;
    COMMIT`,
  )
  return phones
}
