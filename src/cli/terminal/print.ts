import { fstatSync } from 'node:fs'
import { Problem } from '../../core/i18n.ts'
import { commonMark } from '../../core/text/markup.ts'
import { toBubbles } from '../../core/text/split.ts'
import { connect } from '../client.ts'
import { say } from '../output.ts'
import { follow } from './follow.ts'
import { inert } from './inert.ts'
import { MAX_LENGTH, message, tap } from './input.ts'
import { strings } from './strings.ts'

const EXIT = { failed: 1, unattended: 3, stopped: 130 }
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

/** Sends one message and prints its answer. Only the answer goes to standard output. */
export async function print(given: string | undefined, files: readonly string[]): Promise<void> {
  const request = message([given, await piped(given !== undefined)].filter(Boolean).join('\n\n'), files)
  if (request.type === 'message' && !request.text.trim() && files.length === 0) throw new Problem(strings.nothingToSend)
  const client = await connect()
  const { after } = await client('readTerminal', { seen: [] })
  await client('writeTerminal', request)
  const stop = (): void => void client('writeTerminal', tap('/stop')).catch(() => process.exit(EXIT.stopped))
  process.once('SIGINT', stop)
  const texts: string[] = []
  let asked = false
  let heardAt = Date.now()
  await follow(client, {
    after,
    about: request.id,
    onFrame({ entries, asking, busy, outcome }) {
      heardAt = Date.now()
      for (const entry of entries) {
        if (entry.type === 'reply') texts.push(readable(entry.text))
        if (entry.type === 'file') texts.push(inert(entry.path))
      }
      if (asking && !asked && texts.length > 0) {
        asked = true
        stop()
      }
      if (busy) return false
      const isAnswer = outcome === 'answered' && !asked
      if (asked) texts.push(say(strings.unattended))
      if (texts.length > 0) (isAnswer ? console.log : console.error)(texts.join('\n\n'))
      if (!isAnswer) process.exitCode = EXIT[asked ? 'unattended' : outcome === 'stopped' ? 'stopped' : 'failed']
      return true
    },
    onOffline(error) {
      if (Date.now() - heardAt > OFFLINE_PATIENCE_MS) throw error
    },
  })
}
