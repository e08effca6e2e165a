import type { Bot } from './bot.ts'
import { localTime } from './clock.ts'
import type { Settings } from './config/schema.ts'
import type { Payer, Usage } from './harness.ts'
import type { Localized } from './i18n.ts'
import { db, prepared } from './store/store.ts'
import type { Chat } from './store/tables.ts'
import { literal } from './text/parse.ts'

/** One daily limit: on what, for whom, and how much. `setting` is the key that raises it. */
export interface Cap {
  readonly meter: string
  readonly subject: string
  readonly limit: number
  readonly setting: string
}

/** A cache hit costs a small part of a miss, and a long conversation is nearly all hits. */
const CACHED_WEIGHT = 0.1

type Key = Readonly<Record<'day' | 'meter' | 'subject', string>>

const amountOf = prepared((key: Key) =>
  db
    .selectFrom('usage')
    .select('amount')
    .where((row) => row.and(key)),
)
const addition = prepared((key: Key, amount: number) =>
  db
    .insertInto('usage')
    .values({ ...key, amount })
    .onConflict((clash) => clash.doUpdateSet((old) => ({ amount: old('amount', '+', amount) }))),
)

const strings = {
  reached: {
    en: "Today's allowance is used up, so I cannot answer until tomorrow.",
    'zh-TW': '今天的額度已用完，明天才能再回覆。',
    'zh-CN': '今天的额度已用完，明天才能再回复。',
    ja: '本日の利用上限に達したため、明日まで返信できません。',
    ko: '오늘 사용 한도를 모두 써서 내일까지 답할 수 없습니다.',
  },
  toOwner: (who: string, setting: string): Localized => ({
    en: `${who} has reached the limit ${setting}. You can raise it in config.json.`,
    'zh-TW': `${who} 已達到上限 ${setting}，可以在 config.json 調高。`,
    'zh-CN': `${who} 已达到上限 ${setting}，可以在 config.json 调高。`,
    ja: `${who} が上限 ${setting} に達しました。config.json で引き上げられます。`,
    ko: `${who}이(가) ${setting} 한도에 도달했습니다. config.json에서 올릴 수 있습니다.`,
  }),
}

/** Daily limits on whatever costs the owner money. Days are those of the configured time zone. */
export class Caps {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
    bot.harness.meter({ spent: (payer, usage) => this.#spent(payer, usage), allows: (payer) => this.#allows(payer) })
  }

  get #today(): string {
    return localTime(this.#bot.clock.now(), this.#bot.config.settings.timeZone).slice(0, 10)
  }

  used({ meter, subject }: Pick<Cap, 'meter' | 'subject'>): number {
    return this.#bot.store.get(amountOf({ day: this.#today, meter, subject }))?.amount ?? 0
  }

  add({ meter, subject }: Pick<Cap, 'meter' | 'subject'>, amount: number): void {
    this.#bot.store.run(addition({ day: this.#today, meter, subject }, Math.ceil(amount)))
  }

  /** Linking is no way to a fresh allowance. */
  carryOver(from: number, into: number): void {
    const spent = db.selectFrom('usage').selectAll().where('subject', '=', `person ${from}`)
    for (const { meter, amount } of this.#bot.store.all(spent.where('day', '=', this.#today)))
      this.add({ meter, subject: `person ${into}` }, amount)
  }

  /** The first of `caps` that is used up. The owner hears of each once a day. */
  reached(chat: Chat, caps: readonly Cap[]): Cap | undefined {
    const cap = caps.find((candidate) => this.used(candidate) >= candidate.limit)
    if (cap) this.tellOwner(chat, cap.subject, cap.setting)
    return cap
  }

  tellOwner(chat: Chat, subject: string, setting: string): void {
    const { people } = this.#bot
    if (!this.#isFirstToday(`owner ${subject} ${setting}`)) return
    const { name, remote_id } = people.get(chat.contact_id)
    people.tellOwner(chat.account_id, strings.toOwner(literal(name || remote_id), setting))
  }

  /** What to tell somebody whose message a cap has refused. Nothing if they have been told today. */
  noticeFor(chat: Chat, contactId: number | null): Localized | undefined {
    return this.#isFirstToday(`chat ${chat.id} ${contactId}`) ? strings.reached : undefined
  }

  /** The token caps on a turn for `payer`. */
  onTokens(chat: Chat, payer: number | null, attended: boolean): Cap[] {
    const { people } = this.#bot
    if (people.roleOf(chat, payer) === 'owner') return attended ? [] : [this.#cap('unattended', 'unattendedTokens')]
    return [
      ...(payer === null ? [] : [this.#cap(`person ${people.get(payer).person_id}`, 'memberTokens')]),
      ...(chat.kind === 'group' ? [this.#cap(`group ${chat.contact_id}`, 'groupTokens')] : []),
      this.#cap('all', 'totalTokens'),
    ]
  }

  #cap(subject: string, key: keyof Settings['caps']): Cap {
    return { meter: 'tokens', subject, limit: this.#bot.config.settings.caps[key], setting: `caps.${key}` }
  }

  #isFirstToday(what: string): boolean {
    const told = { meter: 'told', subject: what }
    const first = this.used(told) === 0
    if (first) this.add(told, 1)
    return first
  }

  /** Those on each person whom the session's running turn is for. */
  #capsOn({ session, attended }: Payer): { chat: Chat; caps: Cap[] } | undefined {
    const { chats, conversations } = this.#bot
    const chat = chats.ofSession(session)
    if (!chat) return undefined
    const asked = conversations
      .messagesIn(session)
      .flatMap(({ contact_id, origin }) => this.onTokens(chat, contact_id, !origin))
    // Only the full agent has background work, so in a group it is taken to be an owner's.
    const background = (): Cap[] =>
      chat.kind === 'direct'
        ? this.onTokens(chat, chat.contact_id, false)
        : [this.#cap('unattended', 'unattendedTokens')]
    const caps = new Map((attended ? asked : background()).map((cap) => [cap.subject, cap]))
    return { chat, caps: [...caps.values()] }
  }

  #spent(payer: Payer, { input, output, cached }: Usage): void {
    this.#bot.store.transaction(() => {
      for (const cap of this.#capsOn(payer)?.caps ?? []) this.add(cap, input + output + cached * CACHED_WEIGHT)
    })
  }

  #allows(payer: Payer): boolean {
    const on = this.#capsOn(payer)
    return !on || !this.reached(on.chat, on.caps)
  }
}
