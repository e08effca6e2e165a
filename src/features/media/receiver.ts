import { extname, join } from 'node:path'
import type { Bot } from '../../core/bot.ts'
import type { Attachment } from '../../core/channel.ts'
import { MINUTE, SECOND } from '../../core/clock.ts'
import type { TurnContext, TurnEnded } from '../../core/events.ts'
import { type Localized, Problem } from '../../core/i18n.ts'
import type { Opened } from '../../core/inbox/inbox.ts'
import { extrasOf } from '../../core/inbox/messages.ts'
import { safeName, sizeOf } from '../../core/media/names.ts'
import { fitPicture, PNG_OR_JPEG } from '../../core/media/pictures.ts'
import { kindOf, SILK, sniff } from '../../core/media/sniff.ts'
import { strings as fileStrings } from '../../core/media/strings.ts'
import { TooLarge, transferMs } from '../../core/media/transfer.ts'
import type { Picture } from '../../core/ports/media.ts'
import { db } from '../../core/store/store.ts'
import type { Message } from '../../core/store/tables.ts'
import { within } from '../../core/tasks.ts'
import { asMaterial } from '../../core/text/material.ts'
import { literal } from '../../core/text/parse.ts'
import { snippet } from '../../core/text/words.ts'
import { inWorker } from '../../core/worker.ts'
import type { Copies } from './copies.ts'
import { Quota } from './quota.ts'
import type { Senses } from './senses.ts'
import { section } from './settings.ts'
import { type Kept, type Storage, save } from './storage.ts'
import { strings } from './strings.ts'

/** In a group, a picture often cannot mention the bot, so the words that do come just before or after it. */
const NEARBY_MS = 2 * MINUTE
const MAX_NEARBY = 10
const STALL_MS = MINUTE

/** What a name promises, for the kinds that the content always shows. */
const PROMISES: readonly (readonly [name: RegExp, content: RegExp])[] = [
  [/\.(png|jpe?g|gif|webp)$/i, /^image\//],
  [/\.(mp4|m4a|wav)$/i, /^(audio|video)\//],
  [/\.pdf$/i, /pdf/],
  [/\.(docx|xlsx|pptx|zip)$/i, /zip|vnd\.|java-archive|cfb/],
]

/** One attachment on its way to the model. */
interface Item {
  readonly turn: TurnContext
  /** The message being answered, and the one that holds the attachment. */
  readonly asked: Message
  readonly holder: Message
  readonly position: number
  readonly attachment: Attachment
  readonly quota: Quota
}

const nameOf = ({ name, kind }: Attachment): string => safeName(name ?? '', kind)

/** Brings the attachments of a turn's messages into the chat's folder, and before the model. */
export class Receiver {
  readonly #bot: Bot
  readonly #storage: Storage
  readonly #senses: Senses
  readonly #copies: Copies
  /** By session. They follow the answer, with which they can share a send. */
  readonly #notices = new Map<number, { messageId: number; text: Localized }[]>()

  constructor(bot: Bot, storage: Storage, senses: Senses, copies: Copies) {
    this.#bot = bot
    this.#storage = storage
    this.#senses = senses
    this.#copies = copies
  }

  async open(turn: TurnContext, asked: Message): Promise<Opened> {
    const quota = new Quota(this.#bot, turn.chat, asked.contact_id)
    const lines: string[] = []
    // What failed on an earlier try is tried again.
    const earlier = this.#notices.get(turn.session.id)
    if (earlier)
      this.#notices.set(
        turn.session.id,
        earlier.filter(({ messageId }) => messageId !== asked.id),
      )
    const pictures: Picture[] = []
    const take = async (holder: Message): Promise<void> => {
      for (const [position, attachment] of (extrasOf(holder).attachments ?? []).entries())
        lines.push(await this.#line({ turn, asked, holder, position, attachment, quota }, pictures))
    }
    await take(asked)
    for (const other of this.#referredTo(turn, asked)) await take(other)
    return { lines, pictures }
  }

  announce({ chat, session, messages }: TurnEnded): void {
    const due = (this.#notices.get(session.id) ?? []).filter(({ messageId }) =>
      messages.some(({ id }) => id === messageId),
    )
    this.#bot.store.afterCommit(() => this.#notices.delete(session.id))
    const language = this.#bot.chats.languageOf(chat)
    const sentences = new Set(due.map(({ text }) => text[language]))
    if (sentences.size > 0) this.#bot.outbox.post(chat, [...sentences].join('\n\n'), { messageId: messages.at(-1)?.id })
  }

  /** The message that it quotes, and in a group what its sender has just posted without addressing the bot. */
  #referredTo({ chat }: TurnContext, asked: Message): Message[] {
    const { messages, store } = this.#bot
    const { quote, unasked } = extrasOf(asked)
    if (unasked || asked.origin) return []
    const quoted = quote?.id && messages.byRemoteId(chat, quote.id)
    if (quoted) return [quoted]
    if (chat.kind === 'direct' || asked.contact_id === null) return []
    const latest = db.selectFrom('messages').selectAll().where('chat_id', '=', chat.id).orderBy('id', 'desc')
    return store
      .all(latest.limit(5 * MAX_NEARBY))
      .filter(
        (other) =>
          other.contact_id === asked.contact_id &&
          other.reason === 'not-addressed' &&
          Math.abs(other.sent_at - asked.sent_at) < NEARBY_MS &&
          extrasOf(other).attachments &&
          this.#storage.of(chat.id, other.id).every(({ created_at }) => created_at >= asked.received_at),
      )
      .slice(0, MAX_NEARBY)
      .reverse()
  }

  /** Has the chat told what went wrong, and returns the same for the model. */
  #tell({ turn, asked, attachment }: Item, error: unknown): string {
    const name = literal(nameOf(attachment))
    const known =
      error instanceof TooLarge
        ? fileStrings.tooLarge(name, sizeOf(error.limit))
        : error instanceof Problem && error.text
    if (!known) this.#bot.log.warn(`an attachment in chat ${turn.chat.id} was not received`, error)
    const text = known || strings.notReceived(name)
    if (attachment.kind === 'sticker' || extrasOf(asked).unasked) return 'You cannot open it.'
    this.#notices.set(turn.session.id, [...(this.#notices.get(turn.session.id) ?? []), { messageId: asked.id, text }])
    return `The sender is being told: "${text.en}"`
  }

  /** Runs `work` until it is done, or the message has been stopped or taken back. */
  async #whileWanted<T>({ asked }: Item, work: (signal: AbortSignal) => Promise<T>, isDead = () => false): Promise<T> {
    const { clock, messages, tasks, config } = this.#bot
    const stop = new AbortController()
    const check = (): void => {
      if (messages.get(asked.id)?.ended_at || isDead()) stop.abort(new Error('given up'))
      else cancel = clock.after(SECOND, check)
    }
    let cancel = clock.after(SECOND, check)
    const longest = transferMs(config.section(section).maxBytes)
    return within(clock, longest, tasks.signal, (own) => work(AbortSignal.any([own, stop.signal]))).finally(() => {
      cancel()
      stop.abort()
    })
  }

  async #line(item: Item, pictures: Picture[]): Promise<string> {
    const { turn, attachment } = item
    const { kind, name, description, source, transcript } = attachment
    const settings = this.#bot.config.section(section)
    const about = description || (name && nameOf(attachment))
    const what = about ? `${kind}: ${snippet(about, 300)}` : kind
    const isSticker = kind === 'sticker'
    if (kind === 'location' || (isSticker && !(source && settings.stickers))) return `[${what}]`
    if (!source) return `[${what}. You cannot open it.]`
    let head = `${what}.`
    try {
      const kept = await this.#fetch(item)
      const path = kept.reach === 'host' ? join(this.#bot.chats.folderOf(turn.chat, 'host'), kept.path) : kept.path
      head += ` Saved as ${path} (${kept.media_type}, ${sizeOf(kept.size)}).`
      const promised = PROMISES.find(([pattern]) => pattern.test(kept.path))?.[1]
      if (
        (promised && !promised.test(kept.media_type)) ||
        (kind === 'picture' && !name && !kept.media_type.startsWith('image/'))
      )
        throw new Problem(strings.mislabelled(literal(nameOf(attachment))))
      if (kind === 'voice') {
        const words =
          transcript || (await this.#whileWanted(item, (signal) => this.#senses.transcribe(kept, item.quota, signal)))
        return asMaterial(`[${head} The sender says:]`, words)
      }
      if (kindOf(kept.media_type) === 'picture' && (isSticker || settings.pictures))
        pictures.push(await this.#picture(item, kept, `[The ${isSticker ? kind : 'picture'} ${path}:]`))
      else if (kind === 'picture' && settings.pictures) throw new Problem(strings.damaged(literal(nameOf(attachment))))
      return `[${head}]`
    } catch (error) {
      const told = this.#tell(item, error)
      return isSticker ? `[${what}]` : `[${head} ${told}]`
    }
  }

  async #picture(item: Item, kept: Kept, label: string): Promise<Picture> {
    const bounds = { ...this.#bot.harness.media.pictureBounds(), types: PNG_OR_JPEG }
    const fitted = await this.#storage
      .use(kept, (path) => fitPicture(path, bounds))
      .catch(() => Promise.reject(new Problem(strings.damaged(literal(nameOf(item.attachment))))))
    this.#copies.expect(fitted.data, item.turn.session.dsh_id)
    const describe = (): Promise<string> =>
      this.#whileWanted(item, (signal) => this.#senses.describe(kept, fitted, item.quota, signal)).then(
        (words) => asMaterial('[You cannot see it. A program describes it:]', words),
        (error: unknown) => `[You cannot see it. ${this.#tell(item, error)}]`,
      )
    return { ...fitted, label, describe }
  }

  async #fetch(item: Item): Promise<Kept> {
    const { accounts, config, clock } = this.#bot
    const { turn, holder, position, attachment, quota } = item
    const { chat, session } = turn
    const earlier = this.#storage
      .of(chat.id, holder.id)
      .find((kept) => kept.position === position && (kept.reach === 'host') === (session.reach === 'host'))
    if (earlier) return earlier
    const { maxBytes } = config.section(section)
    const { size = 0, source = {} } = attachment
    const name = nameOf(attachment)
    const files = accounts.get(chat.account_id)?.channel?.files
    if (!files) throw new Error('the account is not running')
    if (size > maxBytes) throw new TooLarge(maxBytes)
    quota.check('memberBytes', size || 1)
    return this.#storage.withScratch(async (folder) => {
      const path = join(folder, 'download')
      let [received, heardAt] = [0, clock.now()]
      const seen = (bytes: number): void => {
        received += bytes
        heardAt = clock.now()
      }
      await this.#whileWanted(
        item,
        async (signal) => save(await files.download(source, signal), path, maxBytes, seen),
        () => clock.now() - heardAt > STALL_MS,
      ).finally(() => quota.add('memberBytes', received))
      if (received === 0) throw new Problem(fileStrings.empty(literal(name)))
      if (attachment.kind === 'voice' && (await sniff(path)).mediaType === SILK)
        await this.#whileWanted(item, (signal) => inWorker('silk', path, signal)).catch(() =>
          Promise.reject(new Problem(strings.damaged(literal(name)))),
        )
      const { mediaType, extension } = await sniff(path)
      const suffix = extension && !extname(name) ? `.${extension.replace('opus', 'ogg')}` : ''
      const about = { reach: session.reach, message_id: holder.id, position, media_type: mediaType }
      const kept = await this.#storage.keep(chat, path, name + suffix, about)
      // It was taken back while it was on its way.
      if (!this.#bot.messages.get(holder.id)?.extras) await this.#storage.remove([kept])
      return kept
    })
  }
}
