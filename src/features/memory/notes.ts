import { createReadStream, existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { text as textOf } from 'node:stream/consumers'
import type { Bot } from '../../core/bot.ts'
import { refOf } from '../../core/chats.ts'
import { localTime, SECOND } from '../../core/clock.ts'
import type { TurnContext } from '../../core/events.ts'
import { locate } from '../../core/folders.ts'
import { State } from '../../core/store/state.ts'
import type { Message } from '../../core/store/tables.ts'
import { within } from '../../core/tasks.ts'
import { asMaterial } from '../../core/text/material.ts'
import { snippet } from '../../core/text/words.ts'
import { choose } from './choose.ts'
import { type Fact, type Facts, isAbout, MAX_LENGTH } from './facts.ts'
import { section } from './settings.ts'

const FILES = ['USER.md', 'MEMORY.md']
const FOLDER = 'memory'
const MAX_FILES = 20
const FILE_BYTES = 16 * 1024

/** Sessions that have been told of something, and so must hear when nothing is left. */
export const toldState = ({ store }: Bot): State => new State(store, 'memory-told')

const topicOf = ({ messages }: TurnContext): string => messages.map(({ text }) => text).join('\n')

/** A fact as the model reads it. `timeZone` is the one in which it is told the time. */
export function lineOf({ people }: Bot, fact: Fact, timeZone: string): string {
  const day = (at: number): string => localTime(at, timeZone).slice(0, 10)
  const { member_id, member_name, expires_at } = fact
  const who = member_id === null ? member_name : `${people.get(member_id).name || 'member'} #${member_id}`
  const details = [who, day(fact.updated_at), expires_at && `until ${day(expires_at)}`].filter(Boolean)
  return `${fact.id}. (${details.join(', ')}) ${fact.text}`
}

/** The platform may not yet have said what a newcomer is called. */
async function learnNames({ accounts, people, clock, tasks }: Bot, { chat, messages }: TurnContext): Promise<void> {
  const account = accounts.get(chat.account_id)
  const learn = ({ contact_id }: Message): Promise<void> | undefined =>
    account && contact_id !== null ? people.learnName(account, refOf(chat), people.get(contact_id)) : undefined
  await within(clock, SECOND, tasks.signal, () => Promise.all(messages.map(learn))).catch(() => {})
}

async function factLines(bot: Bot, facts: Facts, turn: TurnContext): Promise<string[]> {
  const { people, config } = bot
  const { promptEntries, promptCharacters } = config.section(section)
  const known = facts.seenFrom(people.get(turn.chat.contact_id), turn.session.reach)
  if (known.length === 0) return []
  if (known.some(({ member_name }) => member_name !== null)) await learnNames(bot, turn)
  const speakers = turn.messages.flatMap(({ contact_id }) => (contact_id === null ? [] : people.get(contact_id)))
  const timeZone = people.timeZoneOf(turn.messages.at(-1)?.contact_id ?? null)
  const items = known.map((fact) => ({
    id: fact.id,
    line: lineOf(bot, fact, timeZone),
    optional: (fact.member_id ?? fact.member_name) !== null && !speakers.some((speaker) => isAbout(fact, speaker)),
  }))
  return choose(items, topicOf(turn), { entries: promptEntries, characters: promptCharacters })
    .sort((a, b) => a.id - b.id)
    .map(({ line }) => line)
}

async function readLines(folder: string): Promise<{ line: string }[]> {
  const listed = await locate(folder, FOLDER)
    .then((path) => readdir(path))
    .catch(() => [])
  // Such files are mostly named by date, so the last are the newest.
  const dated = listed
    .filter((name) => /\.(md|txt)$/i.test(name))
    .sort()
    .reverse()
    .slice(0, MAX_FILES)
  const read = (name: string): Promise<string> =>
    locate(folder, name)
      .then((path) => textOf(createReadStream(path, { end: FILE_BYTES })))
      .catch(() => '')
  const names = [...FILES, ...dated.map((name) => `${FOLDER}/${name}`)]
  const texts = await Promise.all(names.map(read))
  return texts.flatMap((text, index) =>
    text.split('\n').flatMap((line) => (line.trim() ? { line: snippet(`${names[index]}: ${line}`, MAX_LENGTH) } : [])),
  )
}

async function fileLines({ chats, folders, config }: Bot, turn: TurnContext): Promise<string[]> {
  const folder = chats.folderOf(turn.chat, turn.session.reach)
  if (![...FILES, FOLDER].some((name) => existsSync(join(folder, name)))) return []
  const lines = await folders.use(turn.session.dsh_id, 'the memory files', () => readLines(folder))
  const limits = { entries: lines.length, characters: config.section(section).fileCharacters }
  return choose(lines, topicOf(turn), limits).map(({ line }) => line)
}

export function addNotes(bot: Bot, facts: Facts): void {
  const told = toldState(bot)
  const add = (key: string, what: string, read: (turn: TurnContext) => Promise<string[]>): void =>
    bot.notes.addStanding(key, async (turn) => {
      const lines = bot.config.section(section).enabled ? await read(turn) : []
      const keys = told.get<string[]>(turn.session.dsh_id) ?? []
      if (lines.length === 0) return keys.includes(key) ? `[${what}: none now. Disregard the earlier list.]` : undefined
      if (!keys.includes(key)) told.set(turn.session.dsh_id, [...keys, key])
      return asMaterial(`[${what}, in place of any earlier list:]`, lines.join('\n'))
    })
  add('memory', 'Facts that you remember', (turn) => factLines(bot, facts, turn))
  add('memory-files', "Notes from this chat's files", (turn) => fileLines(bot, turn))
}
