import remend from 'remend'
import type { Bot } from '../bot.ts'
import { type Channel, type PreviewView, SendError } from '../channel.ts'
import { refOf } from '../chats.ts'
import type { Cancel } from '../clock.ts'
import type { Chat, Message, Session } from '../store/tables.ts'
import { clean } from '../text/clean.ts'
import { toBubbles } from '../text/split.ts'
import { Scroll } from './scroll.ts'
import { strings } from './strings.ts'

/** The start of a tag, which may turn out to be one that must not be shown. */
const OPEN_TAG = /<[^<>\s]{0,40}$/

/** Keeps a preview of the running turn up to date, at the platform's pace: the answer so far, and the tool in use. */
export class Live {
  readonly #bot: Bot
  readonly #chat: Chat
  readonly #channel: Channel
  readonly #about: Pick<PreviewView, 'replyTo' | 'requester'>
  readonly #session: Session
  #raw = ''
  #scroll = new Scroll()
  /** While a tool runs, the same words are looked at again and again. */
  #drawn = { markdown: '', text: '' }
  #tool: { name: string; count: number } | undefined
  #tools = 0
  #shown: { view: string; at: number } | undefined
  #cancel: Cancel | undefined
  #closed = false
  /** Whether any of the answer's words have been seen. */
  hasShownText = false

  constructor(bot: Bot, chat: Chat, session: Session, channel: Channel, request: Message | undefined) {
    this.#bot = bot
    this.#chat = chat
    this.#session = session
    this.#channel = channel
    const requester = request?.contact_id ? bot.people.get(request.contact_id).remote_id : undefined
    this.#about = { replyTo: request?.remote_id ?? undefined, requester }
  }

  add(text: string): void {
    if (!text) return
    this.#raw += text
    this.#tool = undefined
    this.#start()
  }

  /** Another response begins. */
  reset(): void {
    this.#raw = ''
    this.#scroll = new Scroll()
  }

  useTool({ name, arguments: args }: { name: string; arguments: string }): void {
    this.#channel.toolCalled?.(refOf(this.#chat), { name, arguments: args, preface: this.#tool ? '' : this.#visible() })
    this.#tool = { name, count: ++this.#tools }
    this.#start()
  }

  close(): void {
    this.#closed = true
    this.#cancel?.()
  }

  #start(): void {
    const timing = this.#channel.preview?.timing(refOf(this.#chat))
    if (timing && !this.#cancel) this.#later(timing.firstMs)
  }

  #later(ms: number): void {
    if (!this.#closed)
      this.#cancel = this.#bot.clock.after(ms, () => this.#bot.tasks.run('preview', () => this.#update()))
  }

  #visible(): string {
    return this.#bot.conversations.visible(clean(this.#raw.replace(OPEN_TAG, '')))
  }

  #view(): PreviewView {
    const { markup, bubbleSize: size } = this.#channel.text
    const markdown = this.#scroll.lastPage(this.#visible(), size)
    if (markdown !== this.#drawn.markdown) {
      const mended = remend(markdown, { linkMode: 'text-only', katex: false })
      this.#drawn = { markdown, text: toBubbles(mended, { markup, size: size - 200 }).at(-1) ?? '' }
    }
    const progress =
      this.#tool && strings.usingTool(this.#tool.name, this.#tool.count)[this.#bot.chats.languageOf(this.#chat)]
    return { ...this.#about, ...this.#drawn, progress }
  }

  async #update(): Promise<void> {
    const { clock, outbox, questions, log } = this.#bot
    const {
      firstMs = 0,
      everyMs = 0,
      refreshMs = Number.POSITIVE_INFINITY,
    } = this.#channel.preview?.timing(refOf(this.#chat)) ?? {}
    const view = this.#view()
    const print = JSON.stringify([view.text, view.progress])
    const current = print === this.#shown?.view && clock.now() - this.#shown.at < refreshMs
    // A chat has one preview, which is its active session's.
    const hidden = !this.#bot.chats.session(this.#session.id).active
    if (
      current ||
      hidden ||
      !(view.text || view.progress) ||
      questions.isOpen(this.#chat) ||
      outbox.hasUnsent(this.#chat)
    ) {
      return this.#later(this.#shown ? everyMs : firstMs)
    }
    let wait = everyMs
    try {
      this.hasShownText ||= Boolean(view.text)
      await outbox.previews.show(this.#chat, view)
      this.#shown = { view: print, at: clock.now() }
    } catch (error) {
      log.warn(`a preview in chat ${this.#chat.id} failed`, error)
      // One whose fate is unknown may be standing where we cannot remove it, so no more are made.
      if (!(error instanceof SendError && (error.kind === 'retry' || error.kind === 'faulted'))) return
      wait = Math.max(everyMs * 2, error.retryAfterMs ?? 0)
    }
    this.#later(wait)
  }
}
