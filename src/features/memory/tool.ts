import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import { DAY } from '../../core/clock.ts'
import { Refusal } from '../../core/folders.ts'
import { isSecluded } from '../../core/scope.ts'
import { reaches } from '../../core/store/tables.ts'
import { snippet } from '../../core/text/words.ts'
import { type Facts, isAbout, isSame, MAX_LENGTH } from './facts.ts'
import { holdsSecret } from './secrets.ts'
import { section } from './settings.ts'

const MAX_DAYS = 36_500

const parameters = z.object({
  text: z.string().optional(),
  id: z.number().optional(),
  days: z.number().optional(),
  about: z.number().optional(),
})

function remember(bot: Bot, facts: Facts, args: z.output<typeof parameters>, session: string): string {
  const { chats, people, conversations, messages, config, clock } = bot
  const own = chats.byDshId(session)
  if (!own || !config.section(section).enabled) throw new Refusal('Memory is not available here.')
  const asked = conversations.messagesIn(session)
  // The chat's memory may have been cleared under this turn.
  if (asked.length > 0 && asked.every(({ id }) => messages.get(id)?.state === 'stopped'))
    throw new Refusal('This request was stopped.')
  const chat = chats.get(own.chat_id)
  if (isSecluded(bot, chat))
    throw new Refusal('Not saved: the whole channel shares this memory, and this thread is private.')
  const place = people.get(chat.contact_id)
  const inGroup = chat.kind === 'group'
  const speakers = conversations.askersIn(session).flatMap((id) => (id === null ? [] : people.get(id)))

  const text = snippet(args.text?.toWellFormed() ?? '', Number.POSITIVE_INFINITY)
  if (text.length > MAX_LENGTH) throw new Refusal(`Not saved: a fact has at most ${MAX_LENGTH} characters.`)
  if (holdsSecret(text)) throw new Refusal('Not saved: passwords, tokens and id numbers are never kept. Say so.')
  if (args.days !== undefined && (args.days < 0 || args.days > MAX_DAYS))
    throw new Refusal(`Not saved: days must be from 0, for ever, to ${MAX_DAYS}.`)
  const values = {
    text,
    source: 'agent',
    updated_at: clock.now(),
    reviewed: 0,
    ...(args.days !== undefined && { expires_at: args.days ? Math.round(clock.now() + args.days * DAY) : null }),
  }

  if (args.id) {
    const old = facts.seenFrom(place, own.reach).find(({ id }) => id === args.id)
    if (!old) throw new Refusal(`There is no fact ${args.id}.`)
    // Several people may share a turn, and any of them may have asked for this.
    const mayChange = (id: number | null): boolean =>
      id !== null && (isAbout(old, people.get(id)) || people.roleOf(chat, id) === 'owner')
    if (inGroup && !(speakers.length > 0 && conversations.askersIn(session).every(mayChange)))
      throw new Refusal('Only the member whom that is about can have it changed, when nobody else is speaking.')
    if (text) facts.update(old.id, { ...values, reach: own.reach })
    else if (args.days) facts.update(old.id, { ...values, text: old.text })
    else facts.remove([old])
    return text || args.days ? `Updated ${old.id}.` : `Forgot ${old.id}.`
  }

  if (!text) throw new Refusal('Give text to save, or an id to forget.')
  const [speaker, another] = speakers.filter(({ id }) => !args.about || id === args.about)
  if (inGroup && (!speaker || another))
    throw new Refusal('Not saved: about must be the #number of somebody whom you are answering now.')
  const subject = { member_id: inGroup ? (speaker?.id ?? null) : null, member_name: null }
  const same = facts.about(place, own.reach, subject).find((fact) => isSame(fact.text, text))
  if (same) facts.update(same.id, values)
  const { id } = same ?? facts.add({ contact_id: place.id, ...subject, reach: own.reach, expires_at: null, ...values })
  const dropped = facts.trim(facts.about(place, own.reach, subject))
  return `Saved as ${id}.${dropped.length > 0 ? ' Memory was full, so the oldest fact was dropped.' : ''}`
}

export function addTool(bot: Bot, facts: Facts): void {
  bot.harness.addTool({
    name: 'parley_memory',
    description:
      "Keep a lasting fact about the speaker, unasked or on request: text saves, id with text updates, id alone forgets. days: when it expires. about: the speaker's #number, if several. No secrets.",
    parameters,
    reaches,
    repeatable: true,
    offered: () => bot.config.section(section).enabled,
    run: async (args, { session }) => bot.store.transaction(() => remember(bot, facts, args, session)),
  })
}
