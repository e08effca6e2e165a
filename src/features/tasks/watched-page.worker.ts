import { Parser } from 'htmlparser2'
import { decode, isText } from '../../core/network/content.ts'
import { digest } from '../../core/paths.ts'
import { serveWorker } from '../../core/worker.ts'

export interface Page {
  readonly type: string
  readonly bytes: Uint8Array
}

/** They hold tokens and build numbers that differ at every load. */
const UNSEEN = new Set(['script', 'style', 'noscript', 'template', 'svg'])
const INLINE = new Set(['a', 'b', 'i', 'u', 's', 'em', 'strong', 'span', 'code', 'small', 'sub', 'sup', 'time', 'font'])

function visibleText(html: string): string {
  const pieces: string[] = []
  let hidden = 0
  const edge = (tag: string, step: number): void => {
    if (UNSEEN.has(tag)) hidden += step
    else if (!INLINE.has(tag)) pieces.push(tag === 'td' || tag === 'th' ? ' ' : '\n')
  }
  new Parser({
    onopentagname: (tag) => edge(tag, 1),
    onclosetag: (tag) => edge(tag, -1),
    ontext: (text) => void (hidden === 0 && pieces.push(text.replace(/\s+/g, ' '))),
  }).end(html)
  const lines = pieces.join('').split('\n')
  return lines.flatMap((line) => line.replace(/ +/g, ' ').trim() || []).join('\n')
}

/** What a reader would see of it, a line for each block. */
function textOf({ type, bytes }: Page): string {
  const body = Buffer.from(bytes)
  if (!isText(type)) return `${type}, ${body.length} bytes, ${digest(body.toString('base64'))}`
  const text = decode(body, type)
  if (/html/i.test(type)) return visibleText(text)
  return /json|xml/i.test(type) ? text.replace(/(?<=,)(?=")|(?<=>)(?=<)/g, '\n') : text
}

serveWorker(textOf)
