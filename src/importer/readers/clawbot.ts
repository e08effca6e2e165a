import { existsSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { MINUTE } from '../../core/clock.ts'
import { id, word } from '../../core/config/schema.ts'
import { loose, maybe, record } from '../files.ts'
import { Found } from '../found.ts'
import type { Reader } from '../home.ts'
import { strings } from '../strings.ts'
import { carry, minutesOf, modelIn, type Rules } from './mapping.ts'

const credentials = z.object({
  bot_token: word,
  baseurl: maybe,
  ilink_bot_id: maybe,
  ilink_user_id: maybe,
  loggedInAt: z.number().catch(0),
})
const cursor = z.object({ buf: maybe, savedAt: z.number().catch(0) })
/** A bare id is what dsh-weixin, which came before it, stored. */
const shelf = z.preprocess(
  (value) => (typeof value === 'string' ? { sessions: [{ id: value }] } : value),
  z.object({ active: loose, sessions: z.array(z.looseObject({ id, name: loose })) }),
)

const rules: Rules = {
  replyMode: ['account.replyMode', 'full'],
  replyTimeoutMs: ['agents.turnTimeoutMinutes', 900_000, minutesOf],
  maxChunk: ['account.bubbleSize', 1500],
  sendIntervalMs: ['account.bubbleGapMs', 2000],
}

export const clawbot: Reader = {
  plugin: 'dsh-clawbot',
  row: 'weixin',
  packages: ['dsh-clawbot', 'dsh-weixin'],
  read(home, row = {}, { now }) {
    const folder = home.place(row.stateDir, 'dsh-weixin')
    if (!existsSync(folder)) return []
    const found = new Found('wechat')
    const login = home.json(join(folder, 'credentials.json'), credentials)
    const polled = home.json(join(folder, 'updates-buf.json'), cursor)
    found.login = login && {
      settings: {
        token: login.bot_token,
        botId: login.ilink_bot_id,
        userId: login.ilink_user_id,
        apiUrl: login.baseurl,
      },
      cursor: polled?.buf,
      at: login.loggedInAt,
    }
    found.isPolling = Math.abs(now - (polled?.savedAt ?? 0)) < MINUTE
    found.wasOpen = true
    found.allow([login?.ilink_user_id])
    const cwd = home.place(row.cwd, join(folder, 'workspace'))
    for (const [user, given] of Object.entries(home.json(join(folder, 'session-map.json'), record) ?? {})) {
      const { active, sessions } = shelf.safeParse(given).data ?? {}
      if (!sessions) {
        found.leave('session', user, strings.unbound)
        continue
      }
      found.allow([user])
      const current = sessions.find((session) => session.id === active) ?? sessions[0]
      for (const session of sessions) {
        const details = { name: session.name, inactive: session !== current, model: modelIn(session) }
        found.bindings.push({ chat: { kind: 'direct', id: user }, sessionId: session.id, cwd, ...details })
      }
    }
    carry(found, row, rules, /^(stateDir|cwd)$/)
    return [found]
  },
}
