/** Entry N turns format N into format N + 1. A released entry is never edited. */
export const migrations: readonly string[] = [
  `
  CREATE TABLE formats (feature TEXT PRIMARY KEY, format INTEGER NOT NULL) STRICT;
  CREATE TABLE accounts (id INTEGER PRIMARY KEY, platform TEXT NOT NULL) STRICT;
  CREATE TABLE account_ids (
    platform TEXT NOT NULL, remote_id TEXT NOT NULL, account_id INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (platform, remote_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE people (id INTEGER PRIMARY KEY, time_zone TEXT, created_at INTEGER NOT NULL) STRICT;
  CREATE TABLE contacts (
    id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL REFERENCES accounts, kind TEXT NOT NULL,
    remote_id TEXT NOT NULL, person_id INTEGER REFERENCES people, name TEXT, standing TEXT NOT NULL,
    reach TEXT, decided_at INTEGER NOT NULL,
    UNIQUE (account_id, kind, remote_id)
  ) STRICT;
  CREATE INDEX contacts_person ON contacts (person_id);
  CREATE INDEX contacts_standing ON contacts (standing);
  CREATE TABLE pairing_codes (digest TEXT PRIMARY KEY, role TEXT NOT NULL, expires_at INTEGER NOT NULL) STRICT;

  CREATE TABLE chats (
    id INTEGER PRIMARY KEY, contact_id INTEGER NOT NULL REFERENCES contacts,
    account_id INTEGER NOT NULL REFERENCES accounts, kind TEXT NOT NULL, remote_id TEXT NOT NULL,
    thread TEXT NOT NULL, folder TEXT NOT NULL, gone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (account_id, remote_id, thread)
  ) STRICT;
  CREATE INDEX chats_contact ON chats (contact_id);
  CREATE TABLE sessions (
    id INTEGER PRIMARY KEY, chat_id INTEGER NOT NULL REFERENCES chats, dsh_id TEXT NOT NULL, reach TEXT NOT NULL,
    cwd TEXT NOT NULL, active INTEGER NOT NULL, used INTEGER NOT NULL DEFAULT 0, turn TEXT,
    number INTEGER NOT NULL, name TEXT, model TEXT, bound INTEGER NOT NULL DEFAULT 0, title TEXT,
    removed INTEGER NOT NULL DEFAULT 0, used_at INTEGER NOT NULL DEFAULT 0, created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX sessions_dsh ON sessions (dsh_id);
  CREATE INDEX sessions_chat ON sessions (chat_id);

  CREATE TABLE seen (
    account_id INTEGER NOT NULL, key TEXT NOT NULL, refused_at INTEGER, PRIMARY KEY (account_id, key)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, chat_id INTEGER NOT NULL REFERENCES chats,
    contact_id INTEGER REFERENCES contacts, remote_id TEXT, text TEXT NOT NULL, origin TEXT, extras TEXT,
    state TEXT NOT NULL, reason TEXT, session_id INTEGER REFERENCES sessions, answered_with INTEGER,
    sent_at INTEGER NOT NULL, received_at INTEGER NOT NULL, started_at INTEGER, ended_at INTEGER
  ) STRICT;
  CREATE INDEX messages_chat ON messages (chat_id);
  CREATE INDEX messages_remote ON messages (chat_id, remote_id);
  CREATE INDEX messages_open ON messages (chat_id) WHERE ended_at IS NULL;

  CREATE TABLE tickets (
    id INTEGER PRIMARY KEY AUTOINCREMENT, chat_id INTEGER NOT NULL REFERENCES chats, token TEXT NOT NULL,
    sends INTEGER NOT NULL, expires_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX tickets_chat ON tickets (chat_id, expires_at);
  CREATE TABLE outbox (
    id INTEGER PRIMARY KEY, chat_id INTEGER NOT NULL REFERENCES chats, message_id INTEGER, purpose TEXT NOT NULL,
    origin INTEGER, part INTEGER NOT NULL DEFAULT 0, rendered INTEGER NOT NULL DEFAULT 0,
    text TEXT NOT NULL, file TEXT, buttons TEXT, state TEXT NOT NULL, reason TEXT, key TEXT NOT NULL, attempt TEXT,
    failures INTEGER NOT NULL DEFAULT 0, refusals INTEGER NOT NULL DEFAULT 0,
    remote_id TEXT, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX outbox_unsent ON outbox (chat_id, coalesce(origin, id), part) WHERE state IN ('waiting', 'held');
  CREATE INDEX outbox_message ON outbox (message_id, chat_id, updated_at);
  CREATE INDEX outbox_remote ON outbox (remote_id);

  CREATE TABLE jobs (
    key TEXT PRIMARY KEY, kind TEXT NOT NULL, due_at INTEGER NOT NULL, cron TEXT, time_zone TEXT,
    payload TEXT NOT NULL
  ) STRICT;
  CREATE INDEX jobs_due ON jobs (due_at);
  CREATE TABLE usage (
    day TEXT NOT NULL, meter TEXT NOT NULL, subject TEXT NOT NULL, amount INTEGER NOT NULL,
    PRIMARY KEY (subject, meter, day)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE state (
    scope TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (scope, key)
  ) STRICT, WITHOUT ROWID;
  `,
  `
  ALTER TABLE seen ADD COLUMN accepted_at INTEGER;
  UPDATE seen SET accepted_at = unixepoch() * 1000 WHERE refused_at IS NULL;
  `,
]
