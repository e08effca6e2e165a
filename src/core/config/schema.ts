import { isAbsolute } from 'node:path'
import * as z from 'zod'
import { type Localized, languages, systemLanguage } from '../i18n.ts'
import { strings } from './strings.ts'

/** A check whose failure is explained in every language. */
export function rule(text: Localized): { params: { text: Localized } } {
  return { params: { text } }
}

export const word = z.string().trim().min(1)

/** Without the invisible marks that copying adds, and the full-width forms that an input method types. */
const plainWord = z
  .string()
  .overwrite((value) => value.normalize('NFKC').replace(/\p{Cf}/gu, ''))
  .trim()
  .min(1)

/** A platform's id. People type the numeric ones without quotes. */
export const id = z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), plainWord)

/** An entry that is a name, or several ids in one, would match nobody and say nothing. */
const ids = z.array(id.refine((value) => !/^@|[\s,;、'"“”‘’]/.test(value), rule(strings.notOneId))).default([])

/** In JSON, `D:\bots\new` is valid, and holds a backspace and a line break. */
export const path = word.refine((value) => !/\p{Cc}/u.test(value), rule(strings.backslashes))

/** Written in place, or as the name of one of dsh's credentials. */
export const secret = z.union([word, z.strictObject({ env: word })])
export type Secret = z.output<typeof secret>

/** A secret that a platform issued. */
export const token = z.union([
  plainWord.refine((value) => /^[!#-&(-~]*$/.test(value), rule(strings.notToken)),
  secret.options[1],
])

export const url = word
  .refine((value) => /^https?:$/.test(URL.parse(value)?.protocol ?? ''), rule(strings.notUrl))
  .overwrite((value) => value.replace(/(?<!\/)\/+$/, ''))

/** A whole number, with or without quotes. */
export function whole(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  const unquote = (value: unknown): unknown =>
    typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value
  return z.preprocess(unquote, z.int().min(min).max(max))
}

export const count = (initial: number): z.ZodDefault<z.ZodType<number>> => whole(1).default(initial)

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch {
    return false
  }
}

/** `zh_tw` and `ZH-TW` mean `zh-TW`. */
const language = z.preprocess(
  (value) =>
    languages.find(
      (known) =>
        known.toLowerCase() === (typeof value === 'string' ? value : '').trim().replace('_', '-').toLowerCase(),
    ) ?? value,
  z.enum(languages),
)

/** The keys that every account has. A platform extends this with its own. */
export const accountSchema = z.strictObject({
  platform: z.string().describe('Which platform the account is on.'),
  enabled: z.boolean().default(true).describe('`false` keeps the account and its history, switched off.'),
  owners: ids.describe('User ids that get the full agent in their direct chat.'),
  members: ids.describe('User ids that get an agent confined to their own chat.'),
  groups: ids.describe('Group ids in which everyone may talk to the bot.'),
  strangers: z
    .enum(['notify', 'silent'])
    .default('notify')
    .describe('Whether somebody unknown is told, once, that they are waiting for approval.'),
  bots: z
    .enum(['ignore', 'allow'])
    .default('ignore')
    .describe('Whether other bots are answered. If so, it stops after three exchanges with no person.'),
  followThreads: z
    .boolean()
    .default(false)
    .describe('Answer every reply in a thread that the bot has spoken in, mention or not.'),
  replyChance: whole(0, 100)
    .default(0)
    .describe('The percentage of group talk, not meant for the bot, that it answers.'),
  answerMentions: z
    .boolean()
    .default(true)
    .describe('In groups, always answer a mention. With `false` it counts as any other talk, unless it is a command.'),
  answerQuotes: z
    .boolean()
    .default(false)
    .describe('In groups, answer a message that quotes anyone, not only the bot.'),
  proxy: word
    .refine((value) => /^(https?|socks5?h?):$/.test(URL.parse(value)?.protocol ?? ''), rule(strings.notProxy))
    .optional()
    .describe("An `http://`, `https://` or `socks5://` proxy for all of this account's traffic."),
  language: language.optional().describe('Overrides the top-level `language`.'),
  workingFolder: path
    .refine((value) => isAbsolute(value) || value.startsWith('~'), rule(strings.notAbsolute))
    .optional()
    .describe("Where owners' new sessions work, in place of the chat's own folder. It must exist."),
  agent: z.boolean().default(true).describe('`false` only receives and sends: no message reaches the agent.'),
  autoReply: z
    .string()
    .optional()
    .describe('With `agent` off, the reply to each message. `{content}` is its text and `{from}` its sender.'),
  replyMode: z
    .enum(['last', 'full'])
    .default('last')
    .describe("`last` sends a turn's final message. `full` also sends what the agent wrote between tool calls."),
  bubbleSize: whole(100).optional().describe("The longest bubble, in characters, within the platform's limit."),
  bubbleGapMs: whole(0).optional().describe('The pause between sends to one chat. A first send never waits.'),
  split: z
    .enum(['size', 'paragraph', 'line'])
    .default('size')
    .describe('`paragraph` and `line` start a new bubble at each, for as long as the send budget allows.'),
})
export type AccountSettings = z.output<typeof accountSchema>

export const settingsSchema = z.strictObject({
  language: language.default(systemLanguage).meta({ description: "The bot's own sentences.", shown: "the system's" }),
  timeZone: word
    .refine(isTimeZone, rule(strings.notTimeZone))
    .default(() => Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC')
    .meta({ description: 'An IANA zone. Messages reach the model with their send time in it.', shown: "the system's" }),
  chatsRoot: path.default('chats').describe("Holds each chat's folder. Relative to `parley/` in the dsh home."),
  webhook: z
    .strictObject({
      port: whole(1, 65_535).default(8791).describe('The loopback port that webhooks arrive on.'),
      publicUrl: url.optional().describe('The HTTPS address that forwards to that port.'),
    })
    .prefault({}),
  texts: z
    .strictObject({
      welcome: z.string().optional().describe('Greets somebody who was let in. Empty for no greeting.'),
      error: word.optional().describe('Replaces the sentences that explain a model error.'),
      empty: word.optional().describe('Sent when the model answers with nothing.'),
    })
    .prefault({}),
  agents: z
    .strictObject({
      idleMinutes: count(10).describe('An idle agent is released after this long, and resumed on demand.'),
      maxIdle: count(32).describe('How many idle agents stay in memory.'),
      maxRunning: count(64).describe("How many members' and groups' turns run at once. Owners never wait."),
      modelTimeoutSeconds: count(180).describe('A turn fails when the model sends nothing for this long.'),
      turnTimeoutMinutes: count(60).describe('A turn is stopped when it has run for this long.'),
      digestMinutes: whole(0).default(5).describe('How often a long turn reports its progress. `0` for never.'),
      preset: word.optional().describe("The agent preset of owners' new sessions, in place of dsh's default."),
      provider: word.optional().describe("The provider of `model`, in place of dsh's default."),
      model: word.optional().describe("The model of sessions that have chosen none, in place of dsh's default."),
      effort: word.optional().describe('The reasoning effort that goes with `model`.'),
    })
    .prefault({}),
  limits: z
    .strictObject({
      webhookBytes: count(2 * 1024 * 1024).describe('The largest webhook body.'),
      textLength: count(100_000).describe('The longest inbound text, in characters.'),
      waitingPerChat: count(50).describe('Messages that may wait for the agent in one chat.'),
      memberPerMinute: count(30).describe('Messages that one member may send in a minute.'),
      pendingStrangers: count(500).describe('Requests to join that are kept. Further strangers are ignored.'),
      folderBytes: count(100 * 1024 * 1024).describe("What a member's or a group's agent may store in its folder."),
    })
    .prefault({}),
  caps: z
    .strictObject({
      memberTokens: count(500_000).describe('Tokens a day for each member. A cached token counts as a tenth.'),
      groupTokens: count(1_000_000).describe("Tokens a day for each group's members together."),
      totalTokens: count(5_000_000).describe('Tokens a day for everyone but owners.'),
      unattendedTokens: count(3_000_000).describe(
        "Tokens a day for owners' background work, which nobody is waiting for.",
      ),
    })
    .prefault({}),
  logDays: count(14).describe('How long logs, refused messages and unaddressed group talk are kept.'),
  historyDays: whole(1)
    .optional()
    .describe("How long messages, replies and token counts are kept. Unset, they stay. dsh's own logs always do."),
})

/** A feature's key in `config.json`. Its schema must give a value for nothing, as `.prefault({})` does. */
export interface Section<T = unknown> {
  readonly key: string
  readonly schema: z.ZodType<T>
}

export function withSections(sections: readonly Section[]): typeof settingsSchema {
  return settingsSchema.extend(
    Object.fromEntries(sections.map(({ key, schema }) => [key, schema])),
  ) as unknown as typeof settingsSchema
}

export type Settings = z.output<typeof settingsSchema>
