import type { Account } from '../accounts.ts'
import type { Bot } from '../bot.ts'
import type { Button, ChatRef } from '../channel.ts'
import { refOf } from '../chats.ts'
import type { Language, Localized } from '../i18n.ts'
import { db, prepared } from '../store/store.ts'
import type { Chat, Contact, Role, Standing } from '../store/tables.ts'
import { snippet } from '../text/words.ts'
import { strings } from './strings.ts'

const NAME_LENGTH = 40

type Kind = Contact['kind']

const byId = prepared((id: number) => db.selectFrom('contacts').selectAll().where('id', '=', id))
const byRemoteId = prepared((account_id: number, kind: Kind, remote_id: string) =>
  db
    .selectFrom('contacts')
    .selectAll()
    .where((row) => row.and({ account_id, kind, remote_id })),
)
const zoneOf = prepared((id: number) =>
  db
    .selectFrom('contacts')
    .innerJoin('people', 'people.id', 'contacts.person_id')
    .select('time_zone')
    .where('contacts.id', '=', id),
)

const sets = new WeakMap<readonly string[], ReadonlySet<string>>()

/** A list in the settings may hold thousands, and be asked about each of them. */
function isListed(list: readonly string[], id: string): boolean {
  const set = sets.get(list) ?? new Set(list)
  sets.set(list, set)
  return set.has(id)
}

/** Who is who. Rights come from platform ids alone: the config's lists, and what an owner has decided. */
export class People {
  readonly #bot: Bot
  readonly #enlisted = new WeakSet<Account['settings']>()
  readonly #requestListeners: ((contact: Contact) => void)[] = []
  readonly #naming = new Map<number, Promise<void>>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  get(id: number): Contact {
    return this.#bot.store.one(byId(id))
  }

  /** For a number that came from outside. */
  numbered(id: number): Contact | undefined {
    return this.#bot.store.get(byId(id))
  }

  find(account: Account, kind: Kind, remoteId: string): Contact | undefined {
    return this.#bot.store.get(byRemoteId(account.id, kind, remoteId))
  }

  ensure(account: Account, kind: Kind, remote_id: string, givenName?: string): Contact {
    const { store, clock } = this.#bot
    const known = this.find(account, kind, remote_id)
    const name = givenName === undefined ? (known?.name ?? null) : snippet(givenName, NAME_LENGTH)
    if (known && known.name !== name) store.run(db.updateTable('contacts').set({ name }).where('id', '=', known.id))
    if (known) return { ...known, name }
    const created_at = clock.now()
    const person_id =
      kind === 'person' ? store.one(db.insertInto('people').values({ created_at }).returning('id')).id : null
    const values = {
      account_id: account.id,
      kind,
      remote_id,
      person_id,
      name,
      standing: 'none',
      decided_at: created_at,
    } as const
    return store.one(db.insertInto('contacts').values(values).returningAll())
  }

  /** Gives a contact to everyone whom the account's settings list. */
  enlist(account: Account): void {
    const { store } = this.#bot
    const { settings } = account
    if (this.#enlisted.has(settings)) return
    store.transaction(() => {
      for (const id of [...settings.owners, ...settings.members]) this.ensure(account, 'person', id)
      for (const id of settings.groups) this.ensure(account, 'group', id)
      store.afterCommit(() => this.#enlisted.add(settings))
    })
  }

  /** Everyone whom the account knows or lists. */
  of(account: Account): Contact[] {
    this.enlist(account)
    return this.#bot.store.all(db.selectFrom('contacts').selectAll().where('account_id', '=', account.id).orderBy('id'))
  }

  ownersOf(account: Account): Contact[] {
    const { store } = this.#bot
    const listed = store.transaction(() => account.settings.owners.map((id) => this.ensure(account, 'person', id)))
    const made = store.all(db.selectFrom('contacts').selectAll().where('standing', '=', 'owner'))
    const all = new Map([...listed, ...made].map((contact) => [contact.id, contact]))
    return [...all.values()]
      .filter(({ account_id, standing }) => account_id === account.id && standing !== 'blocked')
      .sort((a, b) => a.id - b.id)
  }

  /** The standing in force. A block outranks the config's lists, and they outrank the rest. */
  standingOf(
    account: Account,
    kind: Kind,
    remoteId: string,
    decided = this.find(account, kind, remoteId)?.standing,
  ): Standing {
    const { owners, members, groups } = account.settings
    if (decided === 'blocked' || decided === 'owner') return decided
    if (kind === 'person' && isListed(owners, remoteId)) return 'owner'
    if (isListed(kind === 'person' ? members : groups, remoteId)) return 'member'
    return decided ?? 'none'
  }

  /** The role with which `sender` speaks in `chat`. None for a stranger. */
  roleIn(account: Account, chat: ChatRef, sender: string | undefined): Role | undefined {
    const own = sender === undefined ? 'none' : this.standingOf(account, 'person', sender)
    if (chat.kind === 'direct') return own === 'owner' || own === 'member' ? own : undefined
    if (own === 'blocked' || this.standingOf(account, 'group', chat.id) !== 'member') return undefined
    return own === 'owner' ? own : 'member'
  }

  /** The same, for a stored chat and sender. */
  roleOf(chat: Chat, contactId: number | null): Role | undefined {
    const account = this.#bot.accounts.get(chat.account_id)
    return account && this.roleIn(account, refOf(chat), contactId === null ? undefined : this.get(contactId).remote_id)
  }

  /** The person's own zone, or else the configured one. */
  timeZoneOf(contactId: number | null): string {
    const { store, config } = this.#bot
    return store.get(zoneOf(contactId ?? 0))?.time_zone ?? config.settings.timeZone
  }

  /** Makes two people one. Roles and reaches belong to contacts, so they stay as they are. */
  link(from: number, into: number): void {
    const { store, events, caps } = this.#bot
    store.transaction(() => {
      const { time_zone } = store.one(db.selectFrom('people').select('time_zone').where('id', '=', from))
      store.run(db.updateTable('people').set({ time_zone }).where('id', '=', into).where('time_zone', 'is', null))
      store.run(db.updateTable('contacts').set({ person_id: into }).where('person_id', '=', from))
      caps.carryOver(from, into)
      events.emit('linked', from, into)
    })
  }

  /** One direct chat with an owner: on this account if there is one, and the most recently used. */
  ownersChat(accountId: number): Chat | undefined {
    const { accounts, chats, messages } = this.#bot
    // A terminal comes last, since nobody may be looking at it.
    const rank = ({ id, channel }: Account): number => (channel?.local ? 2 : id === accountId ? 0 : 1)
    for (const account of accounts.all().sort((a, b) => rank(a) - rank(b))) {
      const owners = this.ownersOf(account)
      const used = owners.flatMap((owner) => chats.with(owner)).filter(({ gone, thread }) => !gone && !thread)
      const [latest] = used.map((chat) => ({ chat, id: messages.newest(chat)?.id ?? 0 })).sort((a, b) => b.id - a.id)
      if (latest) return latest.chat
      if (owners[0]) return chats.ensure(account, { kind: 'direct', id: owners[0].remote_id }, owners[0])
    }
    return undefined
  }

  tellOwner(accountId: number, text: Localized, buttons?: (language: Language) => Button[]): void {
    const { outbox, chats } = this.#bot
    const chat = this.ownersChat(accountId)
    if (chat) outbox.post(chat, text, { purpose: 'unasked', buttons: buttons?.(chats.languageOf(chat)) })
  }

  pending(): Contact[] {
    return this.#bot.store.all(db.selectFrom('contacts').selectAll().where('standing', '=', 'pending').orderBy('id'))
  }

  onRequest(listener: (contact: Contact) => void): void {
    this.#requestListeners.push(listener)
  }

  /** Records a stranger's request. Listeners hear of it once the platform has said who they are. */
  request(account: Account, chat: ChatRef, contact: Contact): void {
    const { store, tasks } = this.#bot
    this.record(contact, 'pending')
    const announce = async (): Promise<void> => {
      await this.learnName(account, chat, contact)
      for (const listener of this.#requestListeners) listener(this.get(contact.id))
    }
    store.afterCommit(() => tasks.run('announcing a request', announce))
  }

  pendingCount(): number {
    const count = db.selectFrom('contacts').select((row) => row.fn.countAll<number>().as('count'))
    return this.#bot.store.one(count.where('standing', '=', 'pending')).count
  }

  record(contact: Contact, standing: Standing): void {
    this.#bot.store.run(
      db.updateTable('contacts').set({ standing, decided_at: this.#bot.clock.now() }).where('id', '=', contact.id),
    )
  }

  /** An owner's decision, with all that follows: a greeting for a newcomer, an end to the work of somebody who lost rights. */
  decide(account: Account, contact: Contact, standing: Standing): Standing {
    const { store, chats, conversations, outbox, log } = this.#bot
    const ranks: Standing[] = ['member', 'owner']
    return store.transaction(() => {
      const before = this.standingOf(account, contact.kind, contact.remote_id)
      this.record(contact, standing)
      const after = this.standingOf(account, contact.kind, contact.remote_id)
      const [first, ...others] = chats.with(contact)
      if (ranks.indexOf(after) < ranks.indexOf(before)) {
        store.run(db.updateTable('contacts').set({ reach: null }).where('id', '=', contact.id))
        for (const chat of first ? [first, ...others] : []) outbox.discard(chat, 'revoked')
      } else if (first && ranks.includes(after) && !ranks.includes(before)) this.welcome(first)
      conversations.dropRevoked()
      log.info(`contact ${contact.id} on ${account.name}: ${before} -> ${after}`)
      return after
    })
  }

  welcome(chat: Chat): void {
    const { config, outbox } = this.#bot
    const text = config.settings.texts.welcome ?? strings.welcome
    if (text) outbox.post(chat, text, { purpose: 'courtesy' })
  }

  /** Asks the platform for a name that we lack. It never rejects: a name is a nicety. */
  learnName(account: Account, chat: ChatRef, contact: Contact): Promise<void> {
    const { channel } = account
    if (contact.name !== null || !channel?.nameOf) return Promise.resolve()
    const lookUp = async (): Promise<void> => {
      const name = await channel.nameOf?.(chat, contact.kind === 'person' ? contact.remote_id : undefined)
      this.#bot.store.run(
        db
          .updateTable('contacts')
          .set({ name: snippet(name ?? '', NAME_LENGTH) })
          .where('id', '=', contact.id),
      )
    }
    const pending =
      this.#naming.get(contact.id) ??
      lookUp()
        .catch(() => {})
        .finally(() => this.#naming.delete(contact.id))
    this.#naming.set(contact.id, pending)
    return pending
  }
}
