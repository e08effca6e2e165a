import { existsSync } from 'node:fs'
import * as z from 'zod'
import { id, word } from '../../core/config/schema.ts'
import { digest } from '../../core/paths.ts'
import { parseTimeOfDay } from '../../core/text/times.ts'
import { list, loose, moment } from '../files.ts'
import { Found } from '../found.ts'
import type { Reader } from '../home.ts'
import { strings } from '../strings.ts'
import { carry, minutesOf, type Rules } from './mapping.ts'

/** What the plugin writes for somebody who never chose a place. */
const NOWHERE = { lat: 46.63, lon: 126.98 }

const reminder = z.object({ id, at: moment, text: word, peerId: id })
const degrees = (most: number) => z.union([z.number(), word.transform(Number)]).pipe(z.number().min(-most).max(most))
const morning = z.object({
  enabled: z.boolean().default(false),
  time: z
    .string()
    .default('08:00')
    .transform(parseTimeOfDay)
    .pipe(z.object({ hour: z.int(), minute: z.int() })),
  lat: degrees(90).default(NOWHERE.lat),
  lon: degrees(180).default(NOWHERE.lon),
  place: loose,
})

const rules: Rules = {
  digestIntervalSec: ['agents.digestMinutes', 300, (seconds) => minutesOf(seconds * 1000)],
  approvalTimeoutSec: ['approvalSeconds', 600],
  maxMessageChars: ['account.bubbleSize', 2000],
  sendChunkDelayMs: ['account.bubbleGapMs', 1500],
  cwd: ['account.workingFolder'],
  agentPreset: ['agents.preset'],
  agentProvider: ['agents.provider'],
  agentModel: ['agents.model'],
  esp32BaseUrl: ['light.url'],
  ocrApiKey: ['media.ocr.key'],
  ocrModel: ['media.ocr.model'],
  imageGenApiKey: ['media.drawing.key'],
  imageGenModel: ['media.drawing.model'],
  sttApiKey: ['media.transcription.key'],
  sttModel: ['media.transcription.model'],
  ttsApiKey: ['media.speech.key'],
  ttsModel: ['media.speech.model'],
  ttsVoice: ['media.speech.voice'],
  platform: [null, 'wechat'],
}

function readMemory(markdown: string, found: Found): void {
  let heading: string | undefined
  for (const [index, line] of markdown.split('\n').entries()) {
    heading = /^##\s+(.*\S)/.exec(line)?.[1] ?? heading
    const [, text, day] = /^\s*[-*]\s+(.+?)(?:[（(](\d{4}-\d\d-\d\d)[）)])?\s*$/.exec(line) ?? []
    if (!text || !heading) continue
    if (heading === '已过期') found.leave('memory', `MEMORY.md:${index + 1}`, strings.expired)
    else {
      const createdAt = Date.parse(`${day}T12:00`) || undefined
      found.memories.push({ id: `MEMORY.md ${digest(text).slice(0, 8)}`, about: undefined, text, createdAt })
    }
  }
}

export const chatnode: Reader = {
  plugin: 'dsh-chatnode-wechat',
  row: 'dsh-chatnode-wechat',
  packages: ['dsh-chatnode-wechat', 'chatnode-wechat', 'dsh-wechat-suite'],
  read(home, given) {
    const row = given ?? {}
    const reminders = home.place(row.reminderFile, 'wechat-reminders.json')
    const value = (name: string, key: string): string | undefined => home.credential(name) ?? loose.parse(row[key])
    const [token, botId] = [value('WEIXIN_BOT_TOKEN', 'token'), value('WEIXIN_ACCOUNT_ID', 'accountId')]
    if (!given && !(token && botId) && !existsSync(reminders)) return []
    const found = new Found('wechat')
    if (token && botId) found.login = { settings: { token, botId, apiUrl: value('WEIXIN_BASE_URL', 'baseUrl') } }
    const listed = home.ids('dsh-chatnode-wechat.allowFrom', row.allowFrom)
    found.wasOpen = listed.includes('*')
    found.allow(listed.filter((user) => user !== '*'))

    const stored = home.json(reminders, z.object({ reminders: list }))?.reminders
    for (const [, { peerId, ...rest }] of home.each(reminders, reminder, stored))
      found.reminders.push({ ...rest, to: peerId })

    const daily = home.json(home.place(row.morningFile, 'wechat-morning.json'), morning)
    if (daily) {
      const { enabled, time, lat, lon, place = `${lat}, ${lon}` } = daily
      const isChosen = lat !== NOWHERE.lat || lon !== NOWHERE.lon
      const chosen = isChosen ? { name: place, latitude: lat, longitude: lon } : undefined
      if (enabled || isChosen) found.morning = { on: enabled, ...time, place: chosen }
    }
    readMemory(home.text(home.place(row.memoryFile, 'wechat-memory/MEMORY.md')) ?? '', found)
    carry(found, row, rules, /^(allowFrom|token|accountId|baseUrl|(reminder|morning|memory)File)$/)
    return [found]
  },
}
