import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import * as z from 'zod'
import { id, word } from '../../core/config/schema.ts'
import { digest } from '../../core/paths.ts'
import { loose, maybe, namesIn, optional, record } from '../files.ts'
import { Found } from '../found.ts'
import type { Home, Reader } from '../home.ts'
import { strings } from '../strings.ts'
import { carry, modelIn, type Rules } from './mapping.ts'

const LATEST = 'default.json'
const account = z.object({ accountId: maybe, token: optional(word), baseUrl: maybe, userId: maybe, savedAt: loose })
const binding = z.looseObject({ chatId: id, sessionId: maybe, workspace: maybe, sessionTitle: maybe })

const rules: Rules = {
  bridge: ['account.agent', true],
  autoReply: ['account.autoReply'],
  emptyReply: ['texts.empty'],
  rootDir: ['workspacesRoot'],
  statusPath: [null, '/wechat/status'],
  pollMs: [null, 1000],
}

function readLogin(home: Home, folder: string, found: Found): void {
  const logins = namesIn(join(folder, 'accounts'), '.json')
    .map((file) => ({ file, ...home.json(join(folder, 'accounts', file), account) }))
    .filter(({ token }) => token)
    .map((login) => ({ ...login, at: Date.parse(login.savedAt ?? '') || 0 }))
    .sort((a, b) => Number(b.file === LATEST) - Number(a.file === LATEST) || b.at - a.at)
  const [latest] = logins
  if (!latest) return
  const { token, userId, baseUrl, at } = latest
  const named = logins.find((login) => login.token === token && login.file !== LATEST)
  const botId = latest.accountId ?? (named && basename(named.file, '.json'))
  const older = logins.filter((login) => login.token !== token)
  // With several logins there is no telling whose the cursor is. Despite its name, the file is not JSON.
  const cursor = older.length === 0 ? home.text(join(folder, 'updates-buf.json'))?.trim() : undefined
  found.login = { settings: { token, botId, userId, apiUrl: baseUrl }, cursor, at }
  for (const { file } of older) found.leave('account', `accounts/${file}`, strings.olderLogin)
  found.allow([userId])
}

export const wechatBot: Reader = {
  plugin: 'dsh-wechat-bot',
  row: 'wechat-bot',
  packages: ['dsh-wechat-bot'],
  read(home, row) {
    const folder = home.path('data', 'dsh-wechat-bot')
    const section = home.yaml(home.path('settings.yaml'), z.object({ 'wechat-bot': optional(record) }))?.['wechat-bot']
    if (!existsSync(folder) && !section) return []
    const found = new Found('wechat')
    const settings = { ...row, ...section }
    readLogin(home, folder, found)
    const seen = new Set<string>()
    for (const [, given] of home.each('wechat-bot.bindings', binding, settings.bindings)) {
      const { chatId, workspace: cwd, sessionTitle: title } = given
      if (seen.has(chatId)) continue
      seen.add(chatId)
      if (!given.sessionId && !cwd) {
        found.leave('session', chatId, strings.unbound)
        continue
      }
      // A room could be bound, but our WeChat channel has only direct chats.
      if (chatId.endsWith('@chatroom')) {
        found.leave('group', chatId, strings.noEquivalent)
        continue
      }
      found.allow([chatId])
      const sessionId = given.sessionId ?? (title ? undefined : `wechat-${digest(chatId).slice(0, 12)}`)
      found.bindings.push({ chat: { kind: 'direct', id: chatId }, sessionId, title, cwd, model: modelIn(given) })
    }
    carry(found, settings, rules, /^bindings\b/)
    return [found]
  },
}
