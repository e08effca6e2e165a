import { randomUUID } from 'node:crypto'
import type { Bot } from './bot.ts'
import type { Button } from './channel.ts'
import { MINUTE } from './clock.ts'
import type { CommandCall } from './commands.ts'
import type { Language, Localized } from './i18n.ts'
import type { Chat, Message, Role } from './store/tables.ts'
import { literal } from './text/parse.ts'
import { fold } from './text/words.ts'

export interface Option {
  readonly label: string
  readonly description?: string | undefined
  /** Typed words that also choose it. */
  readonly words?: readonly string[]
}

export interface Question {
  /** Markdown. */
  readonly text: string
  readonly options: readonly Option[]
  readonly several?: boolean
  /** What a message that chooses nothing is: the `answer`, cause for a `reminder`, or `unrelated` and for the agent. */
  readonly otherwise: 'answer' | 'reminder' | 'unrelated'
  /** A command's menu. It closes when its reader does something else, or another question comes. */
  readonly fleeting?: boolean
  /** The contacts who may answer, besides owners. */
  readonly answerers: readonly number[]
  /** How long it stays open, if not for ten minutes. */
  readonly patienceMs?: number
  readonly signal: AbortSignal
}

export interface OpenQuestion {
  readonly id: string
  /** Markdown. */
  readonly text: string
  readonly options: readonly (Button & Pick<Option, 'description'>)[]
  /** If so, it is answered by the options' numbers and not by a tap. */
  readonly several: boolean
}

export interface Answer {
  readonly chosen: readonly number[]
  readonly text?: string
}

export interface Speaker {
  readonly contactId: number | null
  readonly role: Role
}

interface Pending extends Question {
  readonly id: string
  settle(answer: Answer | undefined): void
}

const PATIENCE_MS = 10 * MINUTE
const TAP = /^answer:(\w+):(\d+)$/

const strings = {
  one: {
    en: 'Reply with a number.',
    'zh-TW': '請回覆編號。',
    'zh-CN': '请回复编号。',
    ja: '番号で返信してください。',
    ko: '번호로 답해 주세요.',
  },
  several: {
    en: 'Reply with one or more numbers.',
    'zh-TW': '請回覆一個或多個編號。',
    'zh-CN': '请回复一个或多个编号。',
    ja: '番号で返信してください（複数可）。',
    ko: '번호를 하나 이상 보내 주세요.',
  },
  reminder: {
    en: 'This is still waiting for your answer. Answer it or send /stop, then send your message again.',
    'zh-TW': '這件事還在等你回答。請先回答或傳送 /stop，再重傳你的訊息。',
    'zh-CN': '这件事还在等你回答。请先回答或发送 /stop，再重发你的消息。',
    ja: 'こちらの回答をお待ちしています。回答するか /stop を送ってから、もう一度メッセージを送ってください。',
    ko: '아직 답을 기다리고 있습니다. 답하거나 /stop 을 보낸 뒤 메시지를 다시 보내 주세요.',
  },
  notListed: {
    en: 'That number is not in the list.',
    'zh-TW': '清單中沒有這個編號。',
    'zh-CN': '列表中没有这个编号。',
    ja: 'その番号は一覧にありません。',
    ko: '목록에 없는 번호입니다.',
  },
  closed: {
    en: 'That question is no longer open, or is not yours to answer.',
    'zh-TW': '這個問題已經結束，或不是由你回答。',
    'zh-CN': '这个问题已经结束，或不是由你回答。',
    ja: 'この質問は終了しているか、あなた宛てではありません。',
    ko: '이 질문은 이미 끝났거나 답할 권한이 없습니다.',
  },
} satisfies Record<string, Localized>

const buttonFor = ({ id }: Pending, label: string, index: number): Button => ({ label, value: `answer:${id}:${index}` })

function choices({ options, several }: Question, text: string): number[] | undefined {
  const said = fold(text)
  // A number always means the place in the list, even where a label is a number too.
  const numbers = /^[\d\s,、]+$/.test(said) ? (said.match(/\d+/g) ?? []).map((digits) => Number(digits) - 1) : []
  const valid = numbers.length > 0 && numbers.every((index) => options[index]) && (several || numbers.length === 1)
  if (valid) return [...new Set(numbers)]
  const named = options.findIndex(({ label, words = [] }) => [label, ...words].some((word) => fold(word) === said))
  return named < 0 ? undefined : [named]
}

function menu({ text, options, several }: Question, language: Language): string {
  if (options.length === 0) return text
  const lines = options.map(
    ({ label, description }, index) => `${index + 1}. ${literal([label, description].filter(Boolean).join(': '))}`,
  )
  return [text, lines.join('\n'), strings[several ? 'several' : 'one'][language]].join('\n\n')
}

/** The one way to ask: buttons where the platform has them, and always a numbered list that can be typed. */
export class Questions {
  readonly #bot: Bot
  /** Per chat. Only the first is shown, so that a typed number can mean only one thing. */
  readonly #pending = new Map<number, Pending[]>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  isOpen(chat: Chat): boolean {
    return this.#pending.has(chat.id)
  }

  /** The open question, for a client that draws its options. */
  openIn(chat: Chat): OpenQuestion | undefined {
    const question = this.#pending.get(chat.id)?.[0]
    if (!question) return undefined
    const options = question.options.map(({ label, description }, index) => ({
      ...buttonFor(question, label, index),
      description,
    }))
    return { id: question.id, text: question.text, options, several: question.several ?? false }
  }

  /** Nothing if nobody answers in time, or once the question's signal aborts. */
  ask(chat: Chat, question: Question): Promise<Answer | undefined> {
    const { clock, tasks } = this.#bot
    const signals = [question.signal, tasks.signal]
    if (signals.some(({ aborted }) => aborted)) return Promise.resolve(undefined)
    const { promise, resolve } = Promise.withResolvers<Answer | undefined>()
    for (const menu of this.#pending.get(chat.id)?.filter(({ fleeting }) => fleeting) ?? []) menu.settle(undefined)
    const queue = this.#pending.get(chat.id) ?? []
    const giveUp = (): void => pending.settle(undefined)
    const cancel = clock.after(question.patienceMs ?? PATIENCE_MS, giveUp)
    const pending: Pending = {
      ...question,
      id: randomUUID().slice(0, 8),
      settle: (answer) => {
        const place = queue.indexOf(pending)
        if (place < 0) return
        cancel()
        for (const signal of signals) signal.removeEventListener('abort', giveUp)
        queue.splice(place, 1)
        resolve(answer)
        const [next] = queue
        if (!next) this.#pending.delete(chat.id)
        else if (place === 0 && !next.signal.aborted) tasks.run('question', () => this.#show(chat, next))
      },
    }
    for (const signal of signals) signal.addEventListener('abort', giveUp)
    this.#pending.set(chat.id, queue)
    if (queue.push(pending) === 1) this.#show(chat, pending)
    return promise
  }

  #show(chat: Chat, question: Pending, preface?: Localized, messageId?: number): void {
    const { accounts, chats, outbox } = this.#bot
    const language = chats.languageOf(chat)
    const shown = accounts.get(chat.account_id)?.channel?.local ? { ...question, options: [] } : question
    const buttons = shown.several ? [] : shown.options.map(({ label }, index) => buttonFor(shown, label, index))
    outbox.post(chat, [preface?.[language], menu(shown, language)].filter(Boolean).join('\n\n'), {
      buttons,
      messageId,
    })
  }

  #openTo(chat: Chat, { contactId, role }: Speaker): Pending | undefined {
    const question = this.#pending.get(chat.id)?.[0]
    return role === 'owner' || question?.answerers.includes(contactId ?? 0) ? question : undefined
  }

  #settle(question: Pending, answer: Answer): true {
    this.#bot.store.afterCommit(() => question.settle(answer))
    return true
  }

  tap(chat: Chat, speaker: Speaker, value: string): void {
    const [, id, index] = TAP.exec(value) ?? []
    const question = this.#openTo(chat, speaker)
    if (question?.id === id && question?.options[Number(index)]) this.#settle(question, { chosen: [Number(index)] })
    else this.#bot.outbox.post(chat, strings.closed, { purpose: 'courtesy' })
  }

  /** Takes `text` if it chooses among the open question's options. */
  choose(chat: Chat, speaker: Speaker, text: string): boolean {
    const question = this.#openTo(chat, speaker)
    // A word typed before the question arrived is no answer to it.
    const chosen = question && this.#bot.outbox.isUpToDate(chat) && choices(question, text)
    return Boolean(question && chosen && this.#settle(question, { chosen }))
  }

  /** For the sender of a command. Nothing if it expires or they move on, and otherwise a place in `options`. */
  async pick({ chat, message }: CommandCall, text: Localized, options: readonly Option[]): Promise<number | undefined> {
    return (await this.#menu(chat, message, text, options, 'unrelated'))?.chosen[0]
  }

  /** The same, where words that choose nothing are an answer too. */
  prompt(
    { chat, message }: CommandCall,
    text: Localized,
    options: readonly Option[] = [],
  ): Promise<Answer | undefined> {
    return this.#menu(chat, message, text, options, 'answer')
  }

  #menu(
    chat: Chat,
    { contact_id }: Message,
    text: Localized,
    options: readonly Option[],
    otherwise: Question['otherwise'],
  ): Promise<Answer | undefined> {
    const { chats, tasks } = this.#bot
    const answerers = contact_id === null ? [] : [contact_id]
    return this.ask(chat, {
      text: text[chats.languageOf(chat)],
      options,
      otherwise,
      answerers,
      fleeting: true,
      signal: tasks.signal,
    })
  }

  /** Closes the menu of somebody who has sent a command. */
  dismiss(chat: Chat, { contactId }: Speaker): void {
    const question = this.#pending.get(chat.id)?.[0]
    if (question?.fleeting && question.answerers.includes(contactId ?? 0)) question.settle(undefined)
  }

  /** Takes a message that chose nothing, if the open question has a use for it. */
  absorb(chat: Chat, speaker: Speaker, text: string, messageId: number): boolean {
    const question = this.#openTo(chat, speaker)
    if (question?.fleeting && question.otherwise === 'unrelated') {
      const mistyped = /^\d+$/.test(fold(text))
      if (mistyped) this.#show(chat, question, strings.notListed, messageId)
      else this.dismiss(chat, speaker)
      return mistyped
    }
    if (!question || question.otherwise === 'unrelated' || !this.#bot.outbox.isUpToDate(chat)) return false
    if (question.otherwise === 'answer' && text.trim()) return this.#settle(question, { chosen: [], text })
    this.#show(chat, question, strings.reminder, messageId)
    return true
  }
}
