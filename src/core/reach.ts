import type { Bot } from './bot.ts'
import { db } from './store/store.ts'
import { type Chat, type Contact, type Reach, reaches } from './store/tables.ts'

export function isAbove(reach: Reach, other: Reach): boolean {
  return reaches.indexOf(reach) > reaches.indexOf(other)
}

export function lesserOf(reach: Reach, other: Reach): Reach {
  return isAbove(reach, other) ? other : reach
}

/** How much of the owner's machine an agent may use, for whom. */
export class Reaches {
  readonly #bot: Bot

  constructor(bot: Bot) {
    this.#bot = bot
  }

  /** What an owner has set for a person's direct chat or for a group, or else the default. */
  of(contact: Contact): Reach {
    const { accounts, people } = this.#bot
    const account = accounts.get(contact.account_id)
    const isOwner = account && people.standingOf(account, contact.kind, contact.remote_id, contact.standing) === 'owner'
    return contact.reach ?? (isOwner ? 'host' : 'chat')
  }

  /** In a group, nothing is done with more reach than the person who asked has on their own. */
  for(chat: Chat, contactId: number | null = null): Reach {
    const { people } = this.#bot
    const place = this.of(people.get(chat.contact_id))
    if (chat.kind === 'direct' || place === 'chat') return place
    if (people.roleOf(chat, contactId) === 'owner') return place
    return lesserOf(place, contactId === null ? 'chat' : this.of(people.get(contactId)))
  }

  /** Work that the new reach no longer covers is stopped. The default is not stored, or it would outlast the role. */
  set(contact: Contact, reach: Reach): void {
    const { store, conversations, log } = this.#bot
    const stored = reach === this.of({ ...contact, reach: null }) ? null : reach
    store.transaction(() => {
      store.run(db.updateTable('contacts').set({ reach: stored }).where('id', '=', contact.id))
      conversations.dropRevoked()
    })
    log.info(`contact ${contact.id} now has the reach ${reach}`)
  }

  /** Why `reach` cannot be granted on this machine, if it cannot. */
  async obstacleTo(reach: Reach): Promise<typeof noSandbox | undefined> {
    return reach === 'sandbox' && !(await this.#bot.harness.sealedShell()) ? noSandbox : undefined
  }
}

const noSandbox = {
  en: 'This machine cannot seal a shell off, so "sandbox" is refused. It needs bubblewrap on Linux, or macOS.',
  'zh-TW': '這台電腦無法隔離 shell，因此不能使用「sandbox」。Linux 需要 bubblewrap，或使用 macOS。',
  'zh-CN': '这台电脑无法隔离 shell，因此不能使用“sandbox”。Linux 需要 bubblewrap，或使用 macOS。',
  ja: 'このマシンではシェルを隔離できないため、「sandbox」は使えません。Linux では bubblewrap が必要です（macOS は対応）。',
  ko: '이 컴퓨터에서는 셸을 격리할 수 없어 "sandbox"를 쓸 수 없습니다. Linux에서는 bubblewrap이 필요하며 macOS는 지원됩니다.',
} as const
