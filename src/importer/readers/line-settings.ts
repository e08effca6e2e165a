import { isRecord } from '../../core/config/validate.ts'
import { loose } from '../files.ts'
import type { Found } from '../found.ts'
import type { Home, Row } from '../home.ts'
import { carry, minutesOf, type Rules } from './mapping.ts'

/** The plugin's 0 is "no cap". */
const cap = (most: number) => (value: number) => value || most

const rules: Rules = {
  'line.welcomeText': ['texts.welcome'],
  'line.errorReply': ['texts.error'],
  'line.emptyReply': ['texts.empty'],
  'line.imageVision': ['media.pictures', true],
  'line.stickerVision': ['media.stickers', true],
  'line.accessMode': ['account.strangers', 'approval', () => 'silent'],
  'line.loadingEnabled': ['account.loadingAnimation', true],
  'server.port': ['webhook.port', 8791],
  'server.host': [null, '127.0.0.1'],
  'server.autoStart': [null, true],
  'tunnel.binaryPath': ['tunnel.cloudflared'],
  'tunnel.autoConfigureWebhook': ['tunnel.setWebhook', true],
  'tunnel.autoRestart': [null, true],
  'group.replyChance': ['account.replyChance', 0.15, (share) => Math.round(share * 100)],
  'group.replyToQuotes': ['account.answerQuotes', true],
  'group.replyToMentions': ['account.answerMentions', true],
  'persona.allowUserSwitch': ['personas.locked', true, () => true],
  'persona.enforce': [null, true],
  'persona.acceptGlobalMode': [null, false],
  'agent.provider': ['agents.provider'],
  'agent.model': ['agents.model'],
  'agent.reasoningEffort': ['agents.effort'],
  'agent.timeoutMs': ['agents.turnTimeoutMinutes', 180_000, minutesOf],
  'agent.tiebaContext': ['tieba.awareness', true],
  'nudge.minIntervalMinutes': ['proactive.minMinutes', 45],
  'nudge.maxIntervalMinutes': ['proactive.maxMinutes', 180],
  'nudge.idleMinutes': ['proactive.idleMinutes', 90],
  'nudge.minGapMinutes': ['proactive.gapMinutes', 180],
  'nudge.dailyCap': ['proactive.perDay', 2, cap(24)],
  'nudge.monthlyCap': ['proactive.perMonth', 60, cap(24 * 31)],
  'nudge.unansweredLimit': ['proactive.pauseAfter', 3],
  'nudge.prompt': ['proactive.prompt'],
  'nudge.chance': [null, 0.18],
  'nudge.intervalMinutes': [null, 60],
  'memory.enabled': ['memory.enabled', true],
  'memory.maxPerUser': ['memory.maxEntries', 120],
  'memory.injectMaxEntries': ['memory.promptEntries', 20],
  'memory.injectMaxChars': ['memory.promptCharacters', 2000],
  'memory.reviewDaily': ['memory.review', true],
  'memory.reviewHour': ['memory.reviewHour', 4],
  'balance.enabled': ['balance.enabled', true],
  'balance.threshold': ['balance.threshold', 10],
  'balance.cooldownHours': ['balance.cooldownHours', 12],
  'balance.targetUserIds': ['balance.notify'],
  'balance.ask': [null, true],
  'jokes.enabled': ['jokes.offer', true, () => 'never'],
  'stickers.enabled': ['memes.enabled', true],
  'sync.enabled': ['tieba.sync', false],
  'voice.enabled': [null, false],
}

const taken = new RegExp(
  `^(${[
    'line.(channelId|channelSecret|accessToken|tokenExpiresAt|useAutoToken|allowedUserIds|splitMessages|splitMode)',
    'tunnel.(mode|publicUrl|hostname|autoStart)',
    'cloudflare..*',
    'group.enabled',
    'persona.id',
    'agent.(cwd|perUserWorkspace|workspaceRoot)',
    'nudge.(enabled|quietStart|quietEnd|targetUserIds)',
  ].join('|')})$`,
)

export const sectionOf = (config: Row, key: string): Row => (isRecord(config[key]) ? config[key] : {})

export function readLineSettings(home: Home, config: Row, found: Found): void {
  const [line, tunnel] = [sectionOf(config, 'line'), sectionOf(config, 'tunnel')]
  const [cloudflare, nudge] = [sectionOf(config, 'cloudflare'), sectionOf(config, 'nudge')]
  const set = (from: string, to: string, value: unknown): void => {
    if (value !== undefined) found.settings.push({ from, to, value })
  }
  carry(found, config, rules, taken)
  if (line.splitMessages !== false) set('line.splitMode', 'account.split', loose.parse(line.splitMode) ?? 'paragraph')

  const { quietStart = '00:30', quietEnd = '09:30' } = nudge
  if (nudge.enabled === true) {
    // An empty list here would reach every platform's people.
    const listed = home.ids('nudge.targetUserIds', nudge.targetUserIds)
    const targets = listed.length > 0 ? listed : found.allowed
    set('nudge.quietStart, nudge.quietEnd', 'proactive.quietHours', `${quietStart}-${quietEnd}`)
    if (targets.length > 0) {
      set('nudge.targetUserIds', 'proactive.targets', targets)
      set('nudge.enabled', 'proactive.enabled', true)
    }
  }

  const publicUrl = loose.parse(tunnel.publicUrl)?.replace(/\/webhook\/?$/, '')
  if (tunnel.autoStart === false) {
    // A quick tunnel's address died with it.
    if (!publicUrl?.includes('.trycloudflare.com')) set('tunnel.publicUrl', 'webhook.publicUrl', publicUrl)
  } else if (tunnel.mode === 'api') {
    const stored = ['cf_tunnel_token', 'CF_TUNNEL_TOKEN', 'CLOUDFLARE_API_TOKEN'].map((name) => home.credential(name))
    set('cloudflare.hostname', 'tunnel.hostname', loose.parse(cloudflare.hostname) ?? loose.parse(tunnel.hostname))
    set('cloudflare.apiToken', 'tunnel.apiToken', loose.parse(cloudflare.apiToken) ?? stored.find(Boolean))
    set('tunnel.mode', 'tunnel.mode', 'named')
  } else if (found.login) set('tunnel.mode', 'tunnel.mode', 'quick')
}
