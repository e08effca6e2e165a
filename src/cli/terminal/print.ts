import { fstatSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import type { Frame } from '../../admin/local.ts'
import { Problem } from '../../core/i18n.ts'
import { commonMark } from '../../core/text/markup.ts'
import { toBubbles } from '../../core/text/split.ts'
import { claim } from '../alone.ts'
import { type Client, connect } from '../client.ts'
import { EXIT } from '../exit.ts'
import { say } from '../output.ts'
import { type Following, follow } from './follow.ts'
import { inert, wordsOf } from './inert.ts'
import { MAX_LENGTH, message, tap } from './input.ts'
import { strings } from './strings.ts'

const STOP = '/stop'
const OFFLINE_PATIENCE_MS = 30_000

/** Beside `-p`, only a pipe or a file is read: a terminal, or a socket that a parent left open, would never end. */
async function piped(hasText: boolean): Promise<string> {
  const input = fstatSync(0)
  if (hasText && !input.isFIFO() && !input.isFile()) return ''
  let text = ''
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    text += chunk
    if (text.length > MAX_LENGTH) break
  }
  return text.trimEnd()
}

/** The Markdown without the escapes that it travelled in. */
const readable = (markdown: string): string =>
  inert(toBubbles(markdown, { markup: commonMark, size: Number.MAX_SAFE_INTEGER }).join('\n\n'))

/** Follows the chat, but not through a long absence of the bot. */
function watch(client: Client, following: Omit<Following, 'onOffline'>): Promise<Frame> {
  let heardAt = Date.now()
  return follow(client, {
    ...following,
    onFrame(frame) {
      heardAt = Date.now()
      return following.onFrame(frame)
    },
    onOffline(error) {
      if (Date.now() - heardAt > OFFLINE_PATIENCE_MS) throw error
    },
  })
}

/** All terminals share one conversation, where messages that wait together get one answer. So scripts take turns. */
async function ownTurn(client: Client): Promise<Frame> {
  const { home } = await client('status')
  while (!claim(home, 'print')) await setTimeout(50)
  const frame = await client('readTerminal', { seen: [] })
  const isOver = ({ busy, question }: Frame): boolean => !busy || question !== undefined
  if (isOver(frame)) return frame
  console.error(say(strings.waitingForTurn))
  return watch(client, { after: frame.after, peek: true, onFrame: isOver })
}

/** Sends one message and prints its answer. Only the answer goes to standard output. */
export async function print(given: string | undefined, files: readonly string[]): Promise<void> {
  const text = [given, await piped(given !== undefined)].filter(Boolean).join('\n\n')
  if (!text.trim() && files.length === 0) throw new Problem(strings.nothingToSend)
  const request = message(text, files)
  const client = await connect()
  const { after, question } = await (text === STOP ? client('readTerminal', { seen: [] }) : ownTurn(client))
  if (question && text !== STOP) {
    process.exitCode = EXIT.unattended
    return console.error(say(strings.questionOpen))
  }
  const stop = (): void => void client('writeTerminal', tap(STOP)).catch(() => process.exit(EXIT.cancelled))
  await client('writeTerminal', request)
  process.once('SIGINT', stop)
  const texts: string[] = []
  let asked = false
  await watch(client, {
    after,
    about: request.id,
    onFrame({ entries, question, busy, outcome }) {
      for (const entry of entries) {
        if (entry.type === 'reply') texts.push(readable(entry.text))
        if (entry.type === 'file') texts.push(inert(entry.path))
      }
      if (question && !asked) {
        asked = true
        texts.push(question.options.map((option, index) => `${index + 1}. ${wordsOf(option)}`).join('\n'))
        stop()
      }
      if (busy) return false
      const isAnswer = outcome === 'answered' && !asked
      if (asked) texts.push(say(strings.unattended))
      if (texts.length > 0) (isAnswer ? console.log : console.error)(texts.filter(Boolean).join('\n\n'))
      if (!isAnswer) process.exitCode = EXIT[asked ? 'unattended' : outcome === 'stopped' ? 'cancelled' : 'failed']
      return true
    },
  })
}
