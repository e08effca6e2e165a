import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import * as z from 'zod'
import { MINUTE, SECOND } from '../../core/clock.ts'
import { id, word } from '../../core/config/schema.ts'
import { isRecord } from '../../core/config/validate.ts'
import { expand } from '../../core/paths.ts'
import { Files, loose, namesIn, optional, record } from '../files.ts'
import { Found, type Where } from '../found.ts'
import type { Home, Reader, Row } from '../home.ts'
import { strings } from '../strings.ts'
import { carry, minutesOf, type Rules } from './mapping.ts'

/** For each platform: the look of its ids, and for each of our keys the row's key that renames its credential. */
const platforms = {
  slack: {
    ids: /^[A-Z]/,
    secrets: { botToken: ['botTokenRef', 'SLACK_BOT_TOKEN'], appToken: ['appTokenRef', 'SLACK_APP_TOKEN'] },
  },
  telegram: { ids: /^-?\d{1,16}$/, secrets: { token: ['telegramTokenRef', 'TELEGRAM_BOT_TOKEN'] } },
  discord: { ids: /^\d{17,}$/, secrets: { token: ['discordTokenRef', 'DISCORD_BOT_TOKEN'] } },
} as const

const amount = (initial: number) => optional(z.coerce.number().min(0).max(1e9)).transform((given) => given ?? initial)
const watch = z.object({
  id,
  command: word,
  channel: loose,
  intervalSeconds: amount(300),
  rateLimitMinutes: amount(30),
})

const rules: Rules = {
  maxConcurrency: [null, 2],
  runTimeoutMs: ['agents.turnTimeoutMinutes', 900_000, minutesOf],
  maxAttachmentBytes: ['media.maxBytes', 10 * 2 ** 20],
  approvalTimeoutMs: ['approvalSeconds', 600_000, (ms) => Math.ceil(ms / SECOND)],
  approvalRequireSameUser: [null, true],
  historyLimit: [null, 20],
  stateRetentionDays: [null, 30],
  tenantIsolation: [null, false],
}
const taken =
  /^(platform|targetChannels|allowedUsers|replyMode|language|stateDir|\w+TokenRef|(persona|user|facts)File)$/

/** As its installed service has it, or else the default. */
function usualAgentHome(): string {
  const units = ['.config/systemd/user', 'Library/LaunchAgents'].flatMap((folder) =>
    namesIn(join(homedir(), folder))
      .filter((name) => /deep(seek-?)?bot/i.test(name))
      .map((name) => new Files().text(join(homedir(), folder, name))),
  )
  const [, written] = /DEEPBOT_HOME(?:="?|<\/key>\s*<string>)([^"<\n]+)/.exec(units.join('\n')) ?? []
  return written ?? '~/dsh-agent'
}

function chatOf(platform: string, channel: string): Where {
  if (platform === 'telegram') return { kind: channel.startsWith('-') ? 'group' : 'direct', id: channel }
  return { kind: platform === 'discord' || channel.startsWith('D') ? 'channel' : 'group', id: channel }
}

const holderOf = (channel: string, active: readonly Found[]): Found | undefined =>
  active.find(({ platform }) => platforms[platform as keyof typeof platforms].ids.test(channel))

function readPlatform(home: Home, row: Row, platform: keyof typeof platforms, isActive: boolean): Found {
  const found = new Found(platform)
  const secrets = Object.entries(platforms[platform].secrets).map(([key, [ref, name]]) => [
    key,
    home.credential(loose.parse(row[ref]) ?? name),
  ])
  // Tokens stay behind when another messenger is chosen.
  if (secrets.some(([, value]) => value))
    found.login = { settings: { ...Object.fromEntries(secrets), ...(!isActive && { enabled: false }) } }
  if (!isActive) return found
  const users = home.ids('deepbot.allowedUsers', row.allowedUsers)
  const mine = (each: string): boolean => platforms[platform].ids.test(each)
  found.wasOpen = users.length === 0 || users.includes('*')
  found.allow(users.filter(mine))
  for (const channel of home.ids('deepbot.targetChannels', row.targetChannels).filter(mine))
    if (platform === 'discord' || chatOf(platform, channel).kind === 'group')
      found.add({ kind: 'group', id: channel, access: 'allowed' })
  const set = (from: string, to: string, value: unknown): number => found.settings.push({ from, to, value })
  if (row.language !== undefined) set('language', 'account.language', row.language === 'zh' ? 'zh-CN' : row.language)
  if (row.replyMode === 'thread') set('replyMode', 'account.followThreads', true)
  if (row.replyMode === 'all') set('replyMode', 'account.replyChance', 100)
  return found
}

function readSessions(home: Home, row: Row, agentHome: string, active: readonly Found[]): void {
  const places = [home.place(row.stateDir, 'slack-state'), join(agentHome, 'slack-state')]
  const path = places.map((folder) => join(folder, 'sessions.json')).find(existsSync)
  for (const [key, sessionId] of path ? home.each(path, id, home.json(path, record)?.sessions) : []) {
    const [channel = '', ...rest] = key.split(':')
    const found = holderOf(channel, active)
    if (!found) {
      active[0]?.leave('session', key, strings.otherMessenger)
      continue
    }
    const thread = found.platform === 'slack' && /^\d+\.\d+$/.exec(rest.join(':'))?.[0]
    const chat = { ...chatOf(found.platform, channel), ...(thread && { thread }) }
    found.bindings.push({ chat, sessionId, cwd: agentHome })
  }
}

function readAgentHome(home: Home, row: Row, agentHome: string, found: Found): void {
  const read = (override: unknown, name: string): string | undefined =>
    home.text(expand(loose.parse(override) ?? name, agentHome))
  if (!existsSync(agentHome)) found.leave('file', agentHome, strings.noAgentHome)
  const soul = read(row.personaFile, 'SOUL.md')
  if (soul?.trim()) {
    found.personas.push({ id: 'SOUL.md', name: /^#+\s+(.*\S)/m.exec(soul)?.[1] ?? 'deepseek-bot', text: soul })
    found.defaultPersona = 'SOUL.md'
  }
  const topics = namesIn(join(agentHome, 'memory'), '.md').filter((name) => !name.startsWith('recall-index.'))
  const overrides: Row = { 'USER.md': row.userFile, 'MEMORY.md': row.factsFile }
  for (const name of [...Object.keys(overrides), ...topics.map((topic) => `memory/${topic}`)]) {
    const text = read(overrides[name], name)
    if (text?.trim()) found.notes.push({ name, text })
  }
  for (const path of ['AGENTS.md', 'tenants'].map((name) => join(agentHome, name)))
    if (existsSync(path)) found.leave('file', path, strings.byHand)
}

function readWatches(home: Home, agentHome: string, active: readonly Found[], main: Found): void {
  const operators = [home.path('watches.json'), join(homedir(), '.dsh', 'watches.json')].find(existsSync) ?? []
  const agents = namesIn(join(agentHome, 'watches'), '.json').map((name) => join(agentHome, 'watches', name))
  const watches = [operators, agents].flat().flatMap((path) => {
    const stored = home.json(path, z.unknown())
    const entries = home.each(path, watch, isRecord(stored) ? (stored.watches ?? [stored]) : stored)
    return entries.map(([, entry]) => ({ ...entry, isAgents: agents.includes(path) }))
  })
  for (const entry of new Map(watches.map((each) => [each.id, each])).values()) {
    const { channel = '', intervalSeconds, rateLimitMinutes, ...rest } = entry
    const found = holderOf(channel, active)
    const everyMs = Math.max(Math.round(intervalSeconds * SECOND), MINUTE)
    const timing = { everyMs, restMs: Math.round(rateLimitMinutes * MINUTE) }
    const holder = found ?? main
    holder.watches.push({ ...rest, ...timing, chat: found && chatOf(found.platform, channel), cwd: agentHome })
  }
}

export const deepseekBot: Reader = {
  plugin: 'deepseek-bot',
  row: 'deepbot',
  packages: ['deepseek-bot', 'deepbot'],
  read(home, row, context) {
    // Its credentials have names that other software uses too, so they are no sign of it.
    if (!row) return []
    const agentHome = expand(context.agentHome ?? usualAgentHome(), homedir())
    const chosen = home.ids('deepbot.platform', row.platform ?? 'slack')
    const names = Object.keys(platforms) as (keyof typeof platforms)[]
    const all = names.map((name) => readPlatform(home, row, name, chosen.includes(name)))
    const active = all.filter(({ platform }) => chosen.includes(platform))
    const [main = Object.assign(new Found('terminal'), { login: { settings: {} } })] = active
    readSessions(home, row, agentHome, active)
    readAgentHome(home, row, agentHome, main)
    readWatches(home, agentHome, active, main)
    carry(main, row, rules, taken)
    for (const other of active.slice(1)) other.notes.push(...main.notes)
    return [...new Set([main, ...active, ...all.filter(({ login }) => login)])]
  },
}
