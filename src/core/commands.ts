import type { Localized } from './i18n.ts'
import type { Chat, Message, Role } from './store/tables.ts'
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
  readonly summary: Localized
  /** Other names after a slash, in any script. */
  readonly aliases?: Localized<readonly string[]>
  /** Whole messages that mean it too, with or without a slash. */
  readonly words?: Localized<readonly string[]>
  /** It works even for somebody who is over their rate, and with no mention in a group where the bot is at work. */
  readonly urgent?: boolean
}

/** Runs in the transaction that stores the message, so it happens exactly once. Returns the reply, as Markdown. */
export type CommandHandler = (call: CommandCall) => Localized | undefined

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

  /** Those that `role` may use. */
  list(role: Role): Command[] {
    return [...new Set(this.#byName.values())].filter(({ access }) => role === 'owner' || access === 'member')
  }

  /** Anything that is no command, `/etc/hosts` included, is for the agent. */
  match(text: string, slashIsOptional = false): CommandMatch | undefined {
    const [head, name = ''] = /^\s*[/／](\S+)/.exec(text) ?? []
    const command = (head || slashIsOptional ? this.#byName : this.#byWord).get(fold(head ? name : text))
    return command && { command, args: head ? text.slice(head.length).trim() : '', slash: Boolean(head) }
  }
}
