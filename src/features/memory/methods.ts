import * as z from 'zod'
import type { Bot } from '../../core/bot.ts'
import type { Fate } from '../../core/ports/forgetting.ts'
import { contactOf, contactRef, scopeOf } from '../../core/scope.ts'
import { db } from '../../core/store/store.ts'
import type { Contact, Reach } from '../../core/store/tables.ts'
import { snippet } from '../../core/text/words.ts'
import { type Facts, isSame, MAX_LENGTH, type Subject } from './facts.ts'
import type { Forgetting } from './forgetting.ts'
import type { Review } from './review.ts'
import { holdsSecret } from './secrets.ts'
import { section } from './settings.ts'

const entry = z.object({
  text: z.string(),
  /** In a group, whom it is about: the platform's id, or else a display name. With neither, the group itself. */
  member: z.string().min(1).optional(),
  name: z.string().min(1).optional(),
  createdAt: z.int().min(0).max(8.64e15).optional(),
  /** 0 for never. */
  expiresAt: z.int().min(0).max(8.64e15).optional(),
})

const inputs = {
  list: z.object({
    contact: contactRef.optional(),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(1000).default(200),
  }),
  delete: z.object({ ids: z.array(z.int()) }),
  review: z.object({ contact: contactRef.optional() }),
  prune: z.object({}),
  /** The caller asks for the confirmation. */
  clear: z.object({ contact: contactRef, confirm: z.literal(true) }),
  resetSession: z.object({ contact: contactRef }),
  import: z.object({
    contact: contactRef,
    entries: z.array(entry),
    source: z.string().min(1).default('import'),
    /** First removes what came from the same source. */
    replace: z.boolean().default(false),
  }),
}

export interface FactView {
  readonly id: number
  readonly contact: number
  readonly contactName: string | null
  readonly member: number | null
  readonly memberName: string | null
  readonly reach: Reach
  readonly text: string
  readonly source: string
  readonly updatedAt: number
  readonly expiresAt: number | null
}

/** `skipped`: the model failed, a cap was reached, or the person is gone. They are tried again next time. */
export type Reviewed = Record<'reviewed' | 'skipped' | 'dropped', number>
/** What became of the sessions' logs. */
export type Cleared = Record<Fate, number>
/** `skipped`: empty, expired or over the limit. `refused`: it holds a secret. */
export type Imported = Record<'added' | 'known' | 'skipped' | 'refused', number>

interface Outputs {
  list: { total: number; facts: FactView[] }
  delete: { deleted: number }
  review: Reviewed
  prune: { dropped: number }
  clear: Cleared
  resetSession: null
  import: Imported
}

/** @public */
export type MemoryMethods = {
  [Verb in keyof Outputs as `memory.${Verb}`]: { input: z.input<(typeof inputs)[Verb]>; output: Outputs[Verb] }
}

function list(bot: Bot, { contact, offset, limit }: z.output<typeof inputs.list>): Outputs['list'] {
  const { store, people } = bot
  const all = db.selectFrom('facts')
  const rows =
    contact === undefined
      ? all
      : all.where('contact_id', 'in', scopeOf(store, contactOf(bot, contact), 'host').contacts)
  return {
    total: store.one(rows.select((row) => row.fn.countAll<number>().as('count'))).count,
    facts: store.all(rows.selectAll().orderBy('id', 'desc').limit(limit).offset(offset)).map((fact) => ({
      id: fact.id,
      contact: fact.contact_id,
      contactName: people.get(fact.contact_id).name,
      member: fact.member_id,
      memberName: fact.member_id === null ? fact.member_name : people.get(fact.member_id).name,
      reach: fact.reach,
      text: fact.text,
      source: fact.source,
      updatedAt: fact.updated_at,
      expiresAt: fact.expires_at,
    })),
  }
}

function subjectOf({ accounts, people }: Bot, place: Contact, { member, name }: z.output<typeof entry>): Subject {
  const account = accounts.get(place.account_id)
  if (place.kind === 'person') return { member_id: null, member_name: null }
  if (member && account) return { member_id: people.ensure(account, 'person', member).id, member_name: null }
  return { member_id: null, member_name: snippet(name ?? member ?? '', 40) || null }
}

/** It never makes room, so running it again changes nothing. */
function importFacts(
  bot: Bot,
  facts: Facts,
  { contact, entries, source, replace }: z.output<typeof inputs.import>,
): Imported {
  const { store, clock, config, reaches } = bot
  const place = contactOf(bot, contact)
  const reach = place.kind === 'group' ? 'chat' : reaches.of(place)
  const now = clock.now()
  const result = { added: 0, known: 0, skipped: 0, refused: 0 }
  if (replace) store.run(db.deleteFrom('facts').where('contact_id', '=', place.id).where('source', '=', source))
  const kept = facts.seenFrom(place, 'host')
  const take = (given: z.output<typeof entry>): keyof Imported => {
    const text = snippet(given.text.toWellFormed(), MAX_LENGTH)
    const expires_at = given.expiresAt || null
    if (!text || (expires_at !== null && expires_at <= now)) return 'skipped'
    if (holdsSecret(text)) return 'refused'
    const subject = subjectOf(bot, place, given)
    const others = kept.filter(
      (fact) => fact.member_id === subject.member_id && fact.member_name === subject.member_name,
    )
    if (others.some((fact) => isSame(fact.text, text))) return 'known'
    if (others.filter((fact) => fact.reach === reach).length >= config.section(section).maxEntries) return 'skipped'
    const updated_at = given.createdAt ?? now
    kept.push(facts.add({ contact_id: place.id, ...subject, reach, text, source, updated_at, expires_at, reviewed: 1 }))
    return 'added'
  }
  for (const given of entries.toSorted((a, b) => (b.createdAt ?? now) - (a.createdAt ?? now))) result[take(given)]++
  return result
}

export function addMethods(bot: Bot, facts: Facts, review: Review, forgetting: Forgetting): void {
  const { methods, store } = bot
  methods.add('memory.list', inputs.list, (input) => list(bot, input))
  methods.add('memory.delete', inputs.delete, ({ ids }) => ({ deleted: facts.remove(ids.map((id) => ({ id }))) }))
  methods.add('memory.review', inputs.review, ({ contact }) =>
    review.run(contact === undefined ? undefined : contactOf(bot, contact).id),
  )
  methods.add('memory.prune', inputs.prune, () => ({ dropped: facts.prune() }))
  methods.add('memory.clear', inputs.clear, ({ contact }) => forgetting.clear(contactOf(bot, contact)))
  methods.add('memory.resetSession', inputs.resetSession, ({ contact }) => forgetting.reset(contactOf(bot, contact)))
  methods.add('memory.import', inputs.import, (input) => store.transaction(() => importFacts(bot, facts, input)))
}
