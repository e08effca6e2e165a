import type { Bot } from './bot.ts'
import { type Localized, Problem } from './i18n.ts'
import { strings } from './inbox/strings.ts'
import { onceThereIsRoom } from './room.ts'
import type { Chat, ChatKind, Message, Role } from './store/tables.ts'
import { fold } from './text/words.ts'

export interface CommandCall {
  readonly chat: Chat
  readonly role: Role
  readonly message: Message
  readonly args: string
}

/** Declared once. Help and the reference page derive from this. */
export interface CommandInfo {
  /** ASCII, because native menus need it. */
  readonly name: string
  readonly access: Role
  /** What it shows is for the owner alone, so it works only in a direct chat. */
  readonly private?: boolean
  readonly summary: Localized
  /** Other names after a slash, in any script. */
  readonly aliases?: Localized<readonly string[]>
  /** Whole messages that mean it too, with or without a slash. */
  readonly words?: Localized<readonly string[]>
  /** One of its `words` followed by something that this accepts means it too, with no slash. */
  readonly takes?: (args: string) => boolean
  /** `/2` means this command with the argument 2. */
  readonly takesBareNumber?: boolean
  /** It works even for somebody who is over their rate, and with no mention in a group where the bot is at work. */
  readonly urgent?: boolean
}

type Reply = Localized | undefined

/**
 * Begins in the transaction that stores the message, so it happens exactly once. Returns the reply, as Markdown.
 * If a restart cuts off one that returned a promise, the chat is told so.
 */
export type CommandHandler = (call: CommandCall) => Reply | Promise<Reply>

export interface Command extends CommandInfo {
  readonly run: CommandHandler
}

export interface CommandMatch {
  readonly command: Command
  readonly args: string
  readonly slash: boolean
}

export class Commands {
  readonly #byName = new Map<string, Command>()
  readonly #byWord = new Map<string, Command>()
  readonly #bot: Bot
  /** Messages whose commands are still at work. */
  readonly #running = new Set<number>()

  constructor(bot: Bot) {
    this.#bot = bot
  }

  execute({ name, run }: Command, call: CommandCall): void {
    const { messages, outbox, store, tasks, log } = this.#bot
    const { chat, message } = call
    const say = (reply: Reply): void => {
      if (reply) outbox.post(chat, reply, { messageId: message.id })
    }
    messages.end([message], 'answered', `/${name}`)
    const result = run(call)
    if (!(result instanceof Promise)) return say(result)
    this.#running.add(message.id)
    if (messages.get(message.id)?.session_id === null) messages.update(message, { state: 'running', ended_at: null })
    tasks.run(`/${name}`, async () => {
      const reply = await result.catch((error: unknown) => {
        if (error instanceof Problem) return error.text
        if (!tasks.signal.aborted) log.error(`/${name} failed`, error)
        return strings.internalError
      })
      const finish = (): void => {
        const now = messages.get(message.id)
        if (now?.state === 'running' && now.session_id === null) messages.end([message], 'answered', `/${name}`)
        if (now?.state !== 'stopped') say(reply)
      }
      try {
        if (!tasks.signal.aborted) await onceThereIsRoom(tasks, () => store.transaction(finish))
      } finally {
        this.#running.delete(message.id)
      }
    })
  }

  isRunning(message: Message): boolean {
    return this.#running.has(message.id)
  }

  add(info: CommandInfo, run: CommandHandler): void {
    const command = { ...info, run }
    const words = Object.values(info.words ?? {})
      .flat()
      .map(fold)
    for (const name of new Set([
      info.name,
      ...Object.values(info.aliases ?? {})
        .flat()
        .map(fold),
      ...words,
    ])) {
      if (this.#byName.has(name)) throw new Error(`Two commands are called ${name}`)
      this.#byName.set(name, command)
    }
    for (const word of words) this.#byWord.set(word, command)
  }

  /** Those that `role` may use in a chat of that kind. */
  list(role: Role, kind: ChatKind = 'direct'): Command[] {
    return [...new Set(this.#byName.values())].filter(
      (command) => (role === 'owner' || command.access === 'member') && !(command.private && kind === 'group'),
    )
  }

  /** Anything that is no command, `/etc/hosts` included, is for the agent. */
  match(text: string, slashIsOptional = false): CommandMatch | undefined {
    const [head, name = ''] = /^\s*[/／](\S+)/.exec(text) ?? []
    const numbered = /^\d{1,6}$/.test(fold(name)) && head?.length === text.trimEnd().length
    const byNumber = numbered && this.list('owner').find(({ takesBareNumber }) => takesBareNumber)
    if (byNumber) return { command: byNumber, args: fold(name), slash: true }
    const phrase = head && this.#byWord.get(fold(text.trimStart().slice(1)))
    if (phrase) return { command: phrase, args: '', slash: true }
    const command = (head || slashIsOptional ? this.#byName : this.#byWord).get(fold(head ? name : text))
    if (command) return { command, args: head ? text.slice(head.length).trim() : '', slash: Boolean(head) }
    const [, word = '', args = ''] = /^[/／]?([^\s\d０-９]{1,20})\s*(.{1,100})$/.exec(text.trim()) ?? []
    const worded = this.#byWord.get(fold(word))
    return worded?.takes?.(args) ? { command: worded, args, slash: Boolean(head) } : undefined
  }
}
