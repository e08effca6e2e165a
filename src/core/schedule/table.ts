import type { Generated, Selectable } from 'kysely'
import type { Reach, Tables } from '../store/tables.ts'

export type ScheduleKind = 'reminder' | 'task' | 'page' | 'command'

declare module '../store/tables.ts' {
  interface Tables {
    schedules: {
      id: Generated<number>
      kind: ScheduleKind
      chat_id: number
      /** Who asked for it. */
      contact_id: number | null
      /** The most that it may ever use. */
      reach: Reach
      /** The message that asked for it. */
      message_id: number | null
      /** A reminder's words, or the agent's prompt. */
      text: string
      /** The address or the command that is watched. */
      target: string | null
      /** Where that command runs. */
      cwd: string | null
      /** What the watch last saw. Nothing for an imported one that has never run here. */
      seen: string | null
      /** It stays in the past while a run is owed. */
      due_at: number
      cron: string | null
      every_ms: number | null
      time_zone: string
      /** The last run's errand, and the last bubble that it posted. */
      errand_id: number | null
      bubble_id: number | null
      /** Runs that have failed since the last that did not. */
      failures: Generated<number>
      /** Nothing runs, and nothing is owed, until somebody switches it on. */
      paused: Generated<0 | 1>
      /** How long a watch rests after it has told of a change. */
      rest_ms: Generated<number>
    }
  }
}

export type Schedule = Selectable<Tables['schedules']>

export const migrations: readonly string[] = [
  `
  CREATE TABLE schedules (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, chat_id INTEGER NOT NULL REFERENCES chats,
    contact_id INTEGER REFERENCES contacts, reach TEXT NOT NULL, message_id INTEGER, text TEXT NOT NULL,
    target TEXT, cwd TEXT, seen TEXT, due_at INTEGER NOT NULL, cron TEXT, every_ms INTEGER, time_zone TEXT NOT NULL,
    errand_id INTEGER, bubble_id INTEGER, failures INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX schedules_chat ON schedules (chat_id, due_at);
  `,
  `
  ALTER TABLE schedules ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE schedules ADD COLUMN rest_ms INTEGER NOT NULL DEFAULT 0;
  `,
]
