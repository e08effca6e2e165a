import type { Generated, Selectable } from 'kysely'

export type Role = 'owner' | 'member'
/** What an owner has decided about a person or a group. `none`: nothing, so the config's lists apply. */
export type Standing = Role | 'none' | 'pending' | 'denied' | 'blocked'
/** Least first. */
export const reaches = ['chat', 'sandbox', 'host'] as const
export type Reach = (typeof reaches)[number]
export type ChatKind = 'direct' | 'group'

/** `answered` means that a reply or a notice was handed to the outbox, which tracks it from there. */
export type MessageState = 'refused' | 'ignored' | 'queued' | 'running' | 'answered' | 'stopped' | 'failed'
export type BubbleState = 'waiting' | 'held' | 'sent' | 'uncertain' | 'failed'

/**
 * - `reply`: somebody in the chat asked for it. Kept until it can go.
 * - `unasked`: the bot speaks first. Kept too, but never paid for in a group.
 * - `courtesy`: worth sending only now, and only for free.
 */
export type Purpose = 'reply' | 'unasked' | 'courtesy'

/** A feature adds its own tables by declaring them on this interface, and creates them with `Store.migrate`. */
export interface Tables {
  formats: { feature: string; format: number }
  accounts: { id: Generated<number>; platform: string }
  /** The platform's stable ids for an account. Its name in the config is the user's to change. */
  account_ids: { platform: string; remote_id: string; account_id: number }
  people: { id: Generated<number>; time_zone: string | null; created_at: number }
  /** A person's identity on one account, or a group there. */
  contacts: {
    id: Generated<number>
    account_id: number
    kind: 'person' | 'group'
    remote_id: string
    person_id: number | null
    name: string | null
    standing: Standing
    /** What an owner has set for this person's direct chat, or for this group. */
    reach: Reach | null
    /** When the standing was last set. */
    decided_at: number
  }
  pairing_codes: { digest: string; role: Role; expires_at: number }
  chats: {
    id: Generated<number>
    /** The person or the group that the chat is with. */
    contact_id: number
    account_id: number
    kind: ChatKind
    remote_id: string
    /** Empty outside threads. */
    thread: string
    /** The name of its folder under the chats' root. */
    folder: string
    /** 1 while the bot is blocked there, or has been removed. */
    gone: Generated<number>
  }
  sessions: {
    id: Generated<number>
    chat_id: number
    dsh_id: string
    reach: Reach
    cwd: string
    /** 1 for the one that the chat's messages at this reach go to. */
    active: number
    /** 1 once a turn has ended in it, so that losing it loses something. */
    used: Generated<number>
    /** JSON: the turn in flight, for recovery. */
    turn: string | null
    /** What the chat calls it by. It is never given to another, so it means the same however the list changes. */
    number: number
    name: string | null
    /** JSON: the model chosen for it. */
    model: string | null
    /** 1 for a session that an owner picked among dsh's. It is never made anew. */
    bound: Generated<number>
    /** A bound session's title in dsh, by which it is found again. */
    title: string | null
    /** 1 once it has been taken off the chat's list. */
    removed: Generated<number>
    /** When this chat last began a turn in it. Several chats may have a row for one dsh session. */
    used_at: Generated<number>
    created_at: number
  }
  /** Events already taken. Kept for good: a command may be redelivered much later. */
  seen: { account_id: number; key: string; refused_at: number | null; accepted_at: number | null }
  messages: {
    id: Generated<number>
    chat_id: number
    contact_id: number | null
    remote_id: string | null
    text: string
    /** For an errand, which nobody typed: the feature that set it. */
    origin: string | null
    /** JSON: the quote and the attachments. */
    extras: string | null
    state: MessageState
    reason: string | null
    session_id: number | null
    /** The message whose reply answers this one too. */
    answered_with: number | null
    sent_at: number
    received_at: number
    started_at: number | null
    ended_at: number | null
  }
  /** The right to send that an inbound event brings, on platforms that ration it. */
  tickets: { id: Generated<number>; chat_id: number; token: string; sends: number; expires_at: number }
  outbox: {
    id: Generated<number>
    chat_id: number
    message_id: number | null
    purpose: Purpose
    /** The row that this one was split from, and its place among those. Together they order the queue. */
    origin: number | null
    part: Generated<number>
    /** 0 while `text` is still Markdown. It is split when its turn comes, by the channel and the budget of then. */
    rendered: Generated<number>
    text: string
    /** JSON: the file that it carries, if it is not text. */
    file: string | null
    /** JSON. */
    buttons: string | null
    state: BubbleState
    reason: string | null
    /** The idempotency key of a send that begins with this bubble. */
    key: string
    /** JSON, on the first bubble of a send that may have reached the platform: how to repeat it exactly. */
    attempt: string | null
    failures: Generated<number>
    /** How often the platform has said that the chat's budget is spent. */
    refusals: Generated<number>
    remote_id: string | null
    created_at: number
    updated_at: number
  }
  jobs: { key: string; kind: string; due_at: number; cron: string | null; time_zone: string | null; payload: string }
  /** What has been spent each local day, such as tokens by a person. */
  usage: { day: string; meter: string; subject: string; amount: number }
  /** Small JSON values that channels and features keep. */
  state: { scope: string; key: string; value: string }
}

export type Contact = Selectable<Tables['contacts']>
export type Chat = Selectable<Tables['chats']>
export type Session = Selectable<Tables['sessions']>
export type Message = Selectable<Tables['messages']>
export type Ticket = Selectable<Tables['tickets']>
export type Bubble = Selectable<Tables['outbox']>
