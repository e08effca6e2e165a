import type { Account } from './accounts.ts'
import type { Bot } from './bot.ts'
import { type Localized, Problem } from './i18n.ts'
import { isAbove } from './reach.ts'
import { db } from './store/store.ts'
import type { Chat, Contact } from './store/tables.ts'
import { snippet } from './text/words.ts'

const strings = {
  unknown: (to: string): Localized => ({
    en: `Nobody who may use the bot has the id "${to}". Give an id from "dsh-parley people", or "owner", or "all".`,
    'zh-TW': `可使用機器人的對象中沒有 ID「${to}」。請填「dsh-parley people」列出的 ID，或 owner、all。`,
    'zh-CN': `可使用机器人的对象中没有 ID“${to}”。请填“dsh-parley people”列出的 ID，或 owner、all。`,
    ja: `ボットを使える相手に ID「${to}」はありません。「dsh-parley people」の ID か、owner、all を指定してください。`,
    ko: `봇을 쓸 수 있는 상대 중에 ID "${to}"이(가) 없습니다. "dsh-parley people"의 ID나 owner, all을 지정하세요.`,
  }),
  ambiguous: (choices: string): Localized => ({
    en: `Several accounts know that id. Choose one: ${choices}`,
    'zh-TW': `多個帳號都有這個 ID，請擇一：${choices}`,
    'zh-CN': `多个账号都有这个 ID，请选一个：${choices}`,
    ja: `その ID は複数のアカウントにあります。どれかを指定してください: ${choices}`,
    ko: `여러 계정에 그 ID가 있습니다. 하나를 고르세요: ${choices}`,
  }),
  nobody: {
    en: 'There is nobody to send to yet.',
    'zh-TW': '目前還沒有可傳送的對象。',
    'zh-CN': '目前还没有可发送的对象。',
    ja: '送信できる相手がまだいません。',
    ko: '아직 보낼 상대가 없습니다.',
  },
}

/** What `chatsFor` takes to mean this chat, whatever other accounts there are. */
export function addressOf({ accounts }: Bot, chat: Chat): string {
  return `${accounts.get(chat.account_id)?.name}:${chat.remote_id}`
}

/** Whether what reveals the owner's machine or other chats may be shown there. */
export function isOwnersDirect({ people }: Bot, chat: Chat): boolean {
  return chat.kind === 'direct' && people.roleOf(chat, chat.contact_id) === 'owner'
}

/** Whether the bot may speak first there. */
export function isAdmitted({ people }: Bot, chat: Chat): boolean {
  return people.roleOf(chat, chat.kind === 'direct' ? chat.contact_id : null) !== undefined
}

/** The chat that a dsh session may speak to. Background work can outlast the rights that it began with. */
export function listenerOf(bot: Bot, dshId: string): Chat | undefined {
  const { chats, people, reaches } = bot
  const session = chats.byDshId(dshId)
  if (!session) return undefined
  const chat = chats.get(session.chat_id)
  if (!isAdmitted(bot, chat)) return undefined
  return isAbove(session.reach, reaches.of(people.get(chat.contact_id))) ? undefined : chat
}

function everyone(bot: Bot): Chat[] {
  const direct = db.selectFrom('chats').selectAll().where('kind', '=', 'direct').where('gone', '=', 0)
  // One chat for each person: outside any thread, if they have such a one.
  const chats = bot.store.all(direct.orderBy('thread', 'desc'))
  return [...new Map(chats.map((chat) => [chat.contact_id, chat])).values()].filter((chat) => isAdmitted(bot, chat))
}

function named({ accounts, people, chats }: Bot, to: string): Chat[] {
  const candidates = accounts.all().flatMap((account): { account: Account; id: string; kind: Contact['kind'] }[] => {
    const id = to.startsWith(`${account.name}:`) ? to.slice(account.name.length + 1) : to
    return (['person', 'group'] as const)
      .filter((kind) => ['owner', 'member'].includes(people.standingOf(account, kind, id)))
      .map((kind) => ({ account, id, kind }))
  })
  if (candidates.length > 1)
    throw new Problem(strings.ambiguous(candidates.map(({ account, id }) => `${account.name}:${id}`).join(', ')))
  if (candidates.length === 0) throw new Problem(strings.unknown(snippet(to, 80)))
  return candidates.map(({ account, id, kind }) =>
    chats.ensure(account, { kind: kind === 'person' ? 'direct' : 'group', id }, people.ensure(account, kind, id)),
  )
}

/**
 * The chats that `to` means: a person's or a group's id, `<account>:<id>`, `owner` (one owner's direct chat) or `all`
 * (every direct chat). Only those who may use the bot. Throws a `Problem` rather than return none.
 */
export function chatsFor(bot: Bot, to: string): Chat[] {
  const word = to.trim().toLowerCase()
  const chats =
    word === 'all' ? everyone(bot) : word === 'owner' ? [bot.people.ownersChat(0) ?? []].flat() : named(bot, to.trim())
  if (chats.length === 0) throw new Problem(strings.nobody)
  return chats
}
