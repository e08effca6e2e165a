import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import * as z from 'zod'
import { id, word } from '../../core/config/schema.ts'
import { isRecord } from '../../core/config/validate.ts'
import { list, loose, maybe, moment, namesIn, optional, record } from '../files.ts'
import { Found } from '../found.ts'
import type { Home, Reader, Row } from '../home.ts'
import { strings } from '../strings.ts'
import { readLineSettings, sectionOf } from './line-settings.ts'

const SEEDS = ['dafeiyu', 'acha', 'tinglan']

const time = optional(moment)
const login = z.object({ channelId: maybe, channelSecret: maybe, accessToken: maybe })
const named = z.object({ displayName: loose })
const chat = named.extend({
  sessionId: loose,
  personaId: loose,
  workspaceDir: loose,
  imported: optional(z.object({ summary: loose, at: time })).catch(undefined),
})
const persona = z.object({ id, name: id, text: z.string() })
const memory = z.object({ id, text: id, createdAt: time, expiresAt: time })
const joke = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  z.object({ text: word, usage: loose, source: loose }),
)

const fileOf = (home: Home, ...parts: string[]): string => home.path('line-bot', ...parts)

function readLogin(home: Home, line: Row, found: Found): void {
  const { channelId, channelSecret, accessToken } = home.check('config.json: line', login, line) ?? {}
  // A token that the plugin issued for itself runs out. With the channel's id we issue our own.
  const isPasted = !channelId || (line.useAutoToken === false && !line.tokenExpiresAt)
  if (accessToken && !isPasted) found.leave('setting', 'line.accessToken', strings.ownToken)
  if (channelSecret || accessToken)
    found.login = { settings: { channelId, channelSecret, accessToken: isPasted ? accessToken : undefined } }
}

function personaOf(home: Home, selection: string): string {
  if (selection.startsWith('local:')) return selection.slice('local:'.length)
  if (SEEDS.includes(selection)) return `builtin-${selection}`
  return existsSync(home.path('storages', 'dsh-persona-dafeiyu')) ? `dafeiyu:${selection}` : 'builtin-dafeiyu'
}

function readPersonas(home: Home, found: Found): void {
  const path = fileOf(home, 'personas.json')
  for (const [, given] of home.each(path, persona, home.json(path, record)?.personas)) {
    const overlay = home.text(fileOf(home, 'persona-overlays', `${basename(given.id)}.md`))?.trim()
    const text = overlay ? `${given.text}\n\n${overlay}` : given.text
    found.personas.push({ ...given, text, ...(given.id.startsWith('builtin-') && { builtin: given.id }) })
  }
  for (const file of namesIn(fileOf(home, 'persona-overlays'), '.md'))
    if (!found.personas.some((known) => `${known.id}.md` === file))
      found.leave('persona', `persona-overlays/${file}`, strings.byHand)
}

function readChats(home: Home, config: Row, found: Found): void {
  const path = fileOf(home, 'state.json')
  const state = home.json(path, record) ?? {}
  const [users, groups] = [
    home.each(`${path}: users`, chat, state.users),
    home.each(`${path}: groups`, chat, state.groups),
  ]
  const pending = home.each(`${path}: pendingUsers`, named, state.pendingUsers)
  const known = [...home.each(`${path}: people`, named, state.people), ...pending, ...users]
  const names = new Map(known.filter(([, { displayName }]) => displayName))
  const add = (access: 'allowed' | 'pending' | 'none', ids: string[]): void => {
    for (const id of ids) found.add({ kind: 'person', id, name: names.get(id)?.displayName, access })
  }
  add('allowed', home.ids('line.allowedUserIds', sectionOf(config, 'line').allowedUserIds))
  add(
    'pending',
    pending.map(([id]) => id),
  )
  add(
    'none',
    users.map(([id]) => id),
  )
  const access = sectionOf(config, 'group').enabled === false ? 'none' : 'allowed'
  for (const [id, { displayName, imported }] of groups) {
    found.add({ kind: 'group', id, name: displayName, access })
    // Its notes on members are in memories.json too.
    if (imported?.summary)
      found.memories.push({ id: `${id} summary`, about: id, text: imported.summary, createdAt: imported.at })
  }
  for (const [kind, chats] of [['direct', users] as const, ['group', groups] as const])
    for (const [id, { sessionId, workspaceDir, personaId }] of chats) {
      if (sessionId) found.bindings.push({ chat: { kind, id }, sessionId, cwd: workspaceDir })
      // The default was copied into every new chat, so only another one is a choice.
      const chosen = personaId && personaOf(home, personaId)
      if (chosen && chosen !== found.defaultPersona) found.choices.push({ who: id, persona: chosen })
    }
}

function readMemories(home: Home, found: Found, now: number): void {
  const path = fileOf(home, 'memories.json')
  for (const [key, { entries }] of home.each(path, z.object({ entries: list }), home.json(path, record)?.users)) {
    const [, about = key, name, member] = /^([^:]+):(?:name:(.+)|(.+))$/s.exec(key) ?? []
    found.add({ kind: about === key && !/^[CR]/.test(key) ? 'person' : 'group', id: about, access: 'none' })
    for (const [, entry] of home.each(`${path}[${key}]`, memory, entries)) {
      const id = `${key} ${entry.id}`
      if (entry.expiresAt && entry.expiresAt <= now) found.leave('memory', id, strings.expired)
      else found.memories.push({ ...entry, id, about, name, member })
    }
  }
}

function readJokes(home: Home, found: Found): void {
  const path = fileOf(home, 'jokes.json')
  // The name of its list is not documented.
  const lists = (value: unknown): unknown => (isRecord(value) ? Object.values(value).find(Array.isArray) : value)
  const jokes = home.each(path, joke, home.json(path, z.preprocess(lists, list))).map(([, entry]) => entry)
  const fetched = jokes.filter(({ source = '' }) => /seed|tieba|wanjiqi/.test(source))
  for (const entry of jokes)
    if (!fetched.includes(entry)) found.jokes.push({ text: entry.text, usage: entry.usage ?? '' })
  if (fetched.length > 0) found.leave('joke', `jokes.json × ${fetched.length}`, strings.fetchedJokes)
}

export const lineBot: Reader = {
  plugin: 'dsh-line-bot',
  row: 'line-bot',
  packages: ['dsh-line-bot'],
  read(home, _row, { now }) {
    if (!existsSync(fileOf(home))) return []
    const found = new Found('line')
    const config = home.json(fileOf(home, 'config.json'), record)
    if (config) {
      readLogin(home, sectionOf(config, 'line'), found)
      found.defaultPersona = personaOf(home, loose.parse(sectionOf(config, 'persona').id) ?? 'dafeiyu')
    }
    readPersonas(home, found)
    // Without the allow-list, everybody would be taken for a former guest.
    if (!config) return [found]
    readChats(home, config, found)
    readMemories(home, found, now)
    readJokes(home, found)
    readLineSettings(home, config, found)
    return [found]
  },
}
