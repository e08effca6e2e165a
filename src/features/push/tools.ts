import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { localTime } from '../../core/clock.ts'
import { db } from '../../core/store/store.ts'
import { addressOf, isOwnersDirect } from '../../core/targets.ts'
import { asMaterial } from '../../core/text/material.ts'
import { snippet } from '../../core/text/words.ts'
import { send } from './send.ts'

const MAX_INBOX = 200
const MAX_CHATS = 50
/** Shared by the messages of one answer, to stay below the size at which dsh moves a result to a file. */
const INBOX_CHARACTERS = 12_000

/** A group or a member may have been given the full agent, and with it the sight of these tools. */
function requireOwner(bot: Bot, session: string): void {
  const root = bot.harness.desk.rootOf(session)
  const chat = bot.chats.ofSession(root.id)
  if (chat ? !isOwnersDirect(bot, chat) : root.isOurs)
    throw new Error("This works only in an owner's direct chat or in dsh's own UI.")
}

function channels({ config, accounts, outbox, people, log }: Bot): string {
  const lines = config.accounts.flatMap((entry) => {
    const health = accounts.healthOf(entry)
    const head = `${entry.name}: ${health.state}${'problem' in health ? ` (${log.redact(health.problem.en)})` : ''}`
    const account = accounts.named(entry.name)
    if (!account) return head
    const unsent = outbox.unsent(account).reduce((sum, { count }) => sum + count, 0)
    const admitted = people
      .of(account)
      .map((contact) => ({
        ...contact,
        role: people.standingOf(account, contact.kind, contact.remote_id, contact.standing),
      }))
      .filter(({ role }) => role === 'owner' || role === 'member')
      .sort((a, b) => Number(b.role === 'owner') - Number(a.role === 'owner'))
    return [
      `${head}, ${unsent} unsent, ${admitted.length} chats`,
      ...admitted
        .slice(0, MAX_CHATS)
        .map(({ remote_id, kind, role, name }) =>
          `  ${account.name}:${remote_id} ${kind === 'group' ? kind : role} ${name ? JSON.stringify(name) : ''}`.trimEnd(),
        ),
    ]
  })
  return lines.join('\n') || 'No chat account is set up.'
}

function inbox(bot: Bot, count: number): string {
  const { store, chats, people, config } = bot
  const received = db.selectFrom('messages').selectAll().where('origin', 'is', null).where('state', '!=', 'refused')
  const messages = store.all(received.where('text', '!=', '').orderBy('id', 'desc').limit(count)).reverse()
  const lines = messages.map(({ chat_id, contact_id, sent_at, text }) => {
    const sender = JSON.stringify((contact_id !== null && people.get(contact_id).name) || '')
    const words = snippet(text, Math.floor(INBOX_CHARACTERS / messages.length))
    return `${localTime(sent_at, config.settings.timeZone)} ${addressOf(bot, chats.get(chat_id))} ${sender}: ${words}`
  })
  return lines.length > 0 ? asMaterial('[Received, oldest first:]', lines.join('\n')) : 'Nothing has been received.'
}

export function addTools(bot: Bot): void {
  const { harness } = bot
  harness.addTool({
    name: 'parley_push',
    description:
      'Send text to a chat app. Not for replying here. to: "owner", an address from parley_channels, or "all". Never resend what is held.',
    parameters: z.object({ to: z.string(), text: z.string() }),
    reaches: ['desk'],
    repeatable: false,
    async run({ to, text }, { session }) {
      requireOwner(bot, session)
      const { targets: _, deliveries, ...counts } = await send(bot, to, text)
      return JSON.stringify({
        ...counts,
        notSent: deliveries.filter(({ state }) => state !== 'sent').slice(0, MAX_CHATS),
      })
    },
  })
  harness.addTool({
    name: 'parley_channels',
    description: 'Status of the chat accounts, and the addresses of their chats.',
    parameters: z.object({}),
    reaches: ['desk'],
    repeatable: true,
    async run(_args, { session }) {
      requireOwner(bot, session)
      return channels(bot)
    },
  })
  harness.addTool({
    name: 'parley_inbox',
    description: 'The latest messages received in all chats.',
    parameters: z.object({ count: z.int().min(1).max(MAX_INBOX).default(20) }),
    reaches: ['desk'],
    repeatable: true,
    async run({ count }, { session }) {
      requireOwner(bot, session)
      return inbox(bot, count)
    },
  })
}
