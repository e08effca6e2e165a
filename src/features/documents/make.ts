import { readFile, stat } from 'node:fs/promises'
import { imageSize } from 'image-size'
import type { Nodes } from 'mdast'
import type { Bot } from '../../core/bot.ts'
import { MINUTE } from '../../core/clock.ts'
import { Refusal } from '../../core/folders.ts'
import { Problem } from '../../core/i18n.ts'
import type { Turnstile } from '../../core/queues.ts'
import { listenerOf } from '../../core/targets.ts'
import { within } from '../../core/tasks.ts'
import { parse } from '../../core/text/parse.ts'
import { inWorker } from '../../core/worker.ts'
import { type Picture, printable } from './content.ts'
import type { Order } from './office.worker.ts'
import type { Request } from './request.ts'

const MAX_PICTURE_BYTES = 30 * 1024 * 1024

function picturesIn(node: Nodes): string[] {
  return node.type === 'image' ? [node.url] : 'children' in node ? node.children.flatMap(picturesIn) : []
}

function pictureOf(data: Buffer, path: string): Picture {
  const unusable = new Refusal(`${path} is not a PNG, JPEG or GIF picture.`)
  // Checked first, so that the parsers of other formats never see it.
  const type = ({ '8950': 'png', ffd8: 'jpg', '4749': 'gif' } as const)[data.toString('hex', 0, 2)]
  try {
    const { width, height } = imageSize(type ? data : Buffer.alloc(0))
    if (type && width > 0 && height > 0) return { data, type, width, height }
  } catch {
    // Damaged, which comes to the same.
  }
  throw unusable
}

async function load({ folders }: Bot, session: string, paths: string[]): Promise<Map<string, Picture>> {
  const pictures = new Map<string, Picture>()
  let bytes = 0
  for (const path of new Set(paths)) {
    if (/^https?:/i.test(path)) throw new Refusal('A picture must be a file. parley_link saves one from the web.')
    await folders.read(session, path, async (file) => {
      const entry = await stat(file)
      bytes += entry.size
      if (!entry.isFile()) throw new Refusal(`${path} is not a file.`)
      if (bytes > MAX_PICTURE_BYTES) throw new Refusal('The pictures come to more than 30 MB.')
      pictures.set(path, pictureOf(await readFile(file), path))
    })
  }
  return pictures
}

export async function make(
  bot: Bot,
  turnstile: Turnstile,
  { name, markdown = '', sheets = [] }: Request,
  { session, signal }: { session: string; signal: AbortSignal },
): Promise<string> {
  const chat = listenerOf(bot, session)
  if (!chat) throw new Refusal('This conversation has no chat to send it to.')
  const kind = (['docx', 'xlsx', 'pptx'] as const).find((known) => name.trim().toLowerCase().endsWith(`.${known}`))
  if (!kind) throw new Refusal('The name must end in .docx, .xlsx or .pptx.')
  const [hasText, hasSheets] = [markdown.trim() !== '', sheets.length > 0]
  if (hasText === hasSheets || hasSheets !== (kind === 'xlsx'))
    throw new Refusal(`A .${kind} file is made from ${kind === 'xlsx' ? 'sheets' : 'markdown'}, and from that alone.`)

  const tree = parse(printable(markdown))
  const pictures = await load(bot, session, picturesIn(tree))
  const order: Order = { kind, tree, pictures, sheets, language: bot.chats.languageOf(chat) }
  const bytes = await turnstile.pass(signal, () =>
    within(bot.clock, MINUTE, signal, (own) => inWorker<Order, Uint8Array>('office', order, own)),
  )
  let outcome = 'and on its way to the chat. Do not send it again.'
  const saved = await bot.folders.keep(session, 'documents', name, bytes, (path) =>
    bot.outbox.postFile(chat, { path, name: name.trim() }).catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error
      outcome = `but not sent. ${error.message}`
    }),
  )
  return `Saved as ${saved}, ${outcome}`
}
