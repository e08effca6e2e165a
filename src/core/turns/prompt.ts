import type { Bot } from '../bot.ts'
import type { Remark } from '../channel.ts'
import { refOf } from '../chats.ts'
import { localTime, SECOND } from '../clock.ts'
import type { TurnContext } from '../events.ts'
import type { Opened } from '../inbox/inbox.ts'
import { extrasOf } from '../inbox/messages.ts'
import type { Picture } from '../ports/media.ts'
import type { Chat, Contact, Message } from '../store/tables.ts'
import { within } from '../tasks.ts'
import { asMaterial } from '../text/material.ts'
import { snippet } from '../text/words.ts'
import { backlogOf } from './backlog.ts'

/** Why a request is put to the model again. */
export type Again = { readonly why: 'burst' | 'unsent' } | { readonly why: 'cut-off'; readonly shown: string }

const REMARK_LENGTH = 500

function preface(again: Again): string {
  if (again.why === 'burst')
    return '[More arrived before you had answered, and nothing you wrote was shown. Give one answer to all of it.]'
  if (again.why !== 'cut-off')
    return '[Part of what was sent above has been taken back, and nothing you wrote was shown. Answer only this:]'
  if (!again.shown) return '[A restart cut off your answer, and none of it was shown. Answer this now.]'
  return `[A restart cut off your answer. It was shown as far as "${again.shown.slice(-200).trim().toWellFormed()}". Go on from there.]`
}

/** Names are what people choose to be called, so each comes with a number that nobody can copy. */
function labelOf(contact: Contact | undefined): string {
  return contact ? `${(contact.name ?? '').replace(/[[\]#]/g, '') || 'member'} #${contact.id}` : 'somebody'
}

function entry(message: Message, timeZone: string, speaker: string | undefined, attached: readonly string[]): string {
  const { quote } = extrasOf(message)
  const quoted =
    quote &&
    (quote.text
      ? `${asMaterial(`[Quoting${quote.ofBot ? ' you' : ''}:]`, quote.text)}\n`
      : '[Quoting a message that is not available.]')
  const head = `[${localTime(message.sent_at, timeZone)} ${timeZone}${message.origin ? ', automatic: nobody typed this' : speaker ? `, from ${speaker}` : ''}]`
  // Nobody can pass for another speaker by typing a line like the one above.
  const words = speaker ? message.text.replace(/^(?=\s*[[［]\s*\d{4}-)/gm, '> ') : message.text
  return [head, quoted, ...attached, words].filter(Boolean).join('\n')
}

/** Who is speaking in a group, and what else was said there. */
async function readTheRoom(bot: Bot, chat: Chat, messages: readonly Message[]): Promise<string[]> {
  const { accounts, people, clock, tasks } = bot
  const account = accounts.get(chat.account_id)
  const [first] = messages
  if (!account || !first) return []
  const remarks = await backlogOf(bot, chat, first)
  const contactOf = ({ sender, senderName }: Remark): Contact | undefined =>
    sender ? people.ensure(account, 'person', sender, senderName) : undefined
  const speakers = [
    ...messages.flatMap(({ contact_id }) => (contact_id === null ? [] : people.get(contact_id))),
    ...remarks.flatMap((remark) => contactOf(remark) ?? []),
  ]
  const learn = (): Promise<unknown> =>
    Promise.all(speakers.map((contact) => people.learnName(account, refOf(chat), contact)))
  await within(clock, SECOND, tasks.signal, learn).catch(() => {})
  const lines = remarks.map((remark) => `${labelOf(contactOf(remark))}: ${snippet(remark.text, REMARK_LENGTH)}`)
  return lines.length > 0 ? [asMaterial('[Said here since you last looked, and not to you:]', lines.join('\n'))] : []
}

/** What changes from turn to turn rides here, on the newest message, so that the model's cache always hits. */
export async function composePrompt(
  bot: Bot,
  turn: TurnContext,
  again: Again | undefined,
): Promise<{ text: string; pictures: Picture[]; heard(): void }> {
  const { people } = bot
  const { chat, messages } = turn
  const opened: Opened[] = []
  for (const message of messages) opened.push(await bot.inbox.open(turn, message))
  const notes = await bot.notes.compose(turn)
  const inGroup = chat.kind === 'group'
  const room = inGroup ? await readTheRoom(bot, chat, messages) : []
  const speakerOf = ({ contact_id }: Message): string | undefined =>
    inGroup ? labelOf(contact_id === null ? undefined : people.get(contact_id)) : undefined
  const entries = messages.map((message, index) =>
    entry(message, people.timeZoneOf(message.contact_id), speakerOf(message), opened[index]?.lines ?? []),
  )
  return {
    text: [...notes.texts, ...(again ? [preface(again)] : []), ...room, ...entries].join('\n\n'),
    // The album that a caption brings with it may be among the messages too.
    pictures: [
      ...new Map(opened.flatMap(({ pictures }) => pictures).map((picture) => [picture.label, picture])).values(),
    ],
    heard: notes.heard,
  }
}
