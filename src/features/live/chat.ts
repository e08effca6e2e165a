import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Bot } from '../../core/bot.ts'
import type { Channel } from '../../core/channel.ts'
import { about, type Check, check } from '../../core/checkup.ts'
import { MINUTE } from '../../core/clock.ts'
import { explain, Problem } from '../../core/i18n.ts'
import { deliveriesOf, type Posted, postTracked } from '../../core/outbox/deliveries.ts'
import { layoutFor } from '../../core/outbox/layout.ts'
import type { Chat } from '../../core/store/tables.ts'
import { within } from '../../core/tasks.ts'
import type { Layout } from '../../core/text/split.ts'
import type { ChatStep } from './methods.ts'
import { samples } from './samples.ts'
import { steps, strings, type Verdict } from './strings.ts'

const ANSWER_MINUTES = 3

/** A PNG of 256 by 256 pixels. */
const CHESSBOARD =
  'iVBORw0KGgoAAAANSUhEUgAAAQAAAAEAAQAAAAB0CZXLAAAAQklEQVR42u3WsREAAAQEQf03jQaIzViJZKOPLqIv+7YPAMBPYAMAACZgCwAA9AMAAPoBAAD9AACAfgAAQD8AAHAMFIpp8OJOIVPsAAAAAElFTkSuQmCC'

export interface Target {
  readonly chat: Chat
  readonly channel: Channel
  readonly layout: Layout
  readonly texts: { readonly text: string; readonly long: string }
}

/** An owner's direct chat on that account and no other. Throws a `Problem` that says what is missing. */
export function targetOf({ config, accounts, people, chats, outbox }: Bot, name: string): Target {
  const entry = config.accounts.find((candidate) => candidate.name === name)
  const health = entry && accounts.healthOf(entry)
  const account = accounts.named(name)
  if (health && 'problem' in health) throw new Problem(health.problem)
  if (!account?.channel) throw new Problem(strings.notRunning)
  const chat = people.ownersChat(account.id)
  if (chat?.account_id !== account.id) throw new Problem(strings.noOwner)
  const language = chats.languageOf(chat)
  const layout = layoutFor(account.channel, account.settings, outbox.tickets.sendsLeft(chat))
  // Counting shows at a glance whether anything was lost or swapped at the cut.
  let long = samples.long[language]
  for (let number = 1; long.length < layout.size * 1.2; number++) long += ` ${number}`
  return { chat, channel: account.channel, layout, texts: { text: samples.text[language], long: `${long} ∎` } }
}

async function postFile({ outbox }: Bot, chat: Chat, name: string, content: string | Buffer): Promise<Posted> {
  const folder = await mkdtemp(join(tmpdir(), 'parley-live-'))
  try {
    const path = join(folder, name)
    await writeFile(path, content)
    return { chat, id: await outbox.postFile(chat, { path, name }, { purpose: 'unasked' }) }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

async function delivery(bot: Bot, posted: Posted): Promise<Verdict> {
  const { state = 'failed', reason } = (await deliveriesOf(bot, [posted]))[0] ?? {}
  if (state === 'sent') return ['ok', strings.accepted]
  return [state === 'uncertain' ? 'warn' : 'fail', strings.undelivered[state](reason ?? state)]
}

/** The owner's eyes are the only check of how things look, and the reply proves the way in. */
async function question({ questions, chats, clock, tasks }: Bot, chat: Chat): Promise<Verdict> {
  const language = chats.languageOf(chat)
  const options = [samples.yes, samples.no].map((label) => ({ label: label[language] }))
  const answer = await within(clock, ANSWER_MINUTES * MINUTE, tasks.signal, (signal) =>
    questions.ask(chat, { text: samples.question[language], options, otherwise: 'unrelated', answerers: [], signal }),
  ).catch(() => undefined)
  if (!answer) return ['fail', strings.noReply(ANSWER_MINUTES)]
  return answer.chosen[0] === 0 ? ['ok', strings.looksRight] : ['fail', strings.looksWrong]
}

async function verdictOn(bot: Bot, account: string, step: ChatStep): Promise<Verdict> {
  const { chat, texts } = targetOf(bot, account)
  switch (step) {
    case 'text':
    case 'long':
      return delivery(bot, postTracked(bot, chat, texts[step]))
    case 'picture':
      return delivery(bot, await postFile(bot, chat, 'live-check.png', Buffer.from(CHESSBOARD, 'base64')))
    case 'file':
      return delivery(bot, await postFile(bot, chat, 'live-check.txt', texts.text))
    case 'question':
      return question(bot, chat)
  }
}

export async function tryStep(bot: Bot, account: string, step: ChatStep): Promise<Check> {
  const failure = (error: unknown): Verdict => ['fail', explain(error)]
  const [result, text] = await verdictOn(bot, account, step).catch(failure)
  return check(`live.account.${account}.${step}`, result, about(account, about(steps[step], text)))
}
