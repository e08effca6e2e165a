import type { Bot } from '../bot.ts'
import { isFolder } from '../chats.ts'
import { SECOND, sleep } from '../clock.ts'
import { SessionLost, type SessionSpec, type TurnEnd } from '../harness.ts'
import { describe } from '../i18n.ts'
import type { Chat, Session } from '../store/tables.ts'
import { strings } from './strings.ts'

const OPEN_TRIES = 3

/** The dsh session that a turn runs in. A passing failure to open it is tried again, and a lost one is replaced. */
export class Seat {
  session: Session
  readonly #bot: Bot
  readonly #chat: Chat
  #isNew: boolean

  constructor(bot: Bot, chat: Chat, session: Session, isNew: boolean) {
    this.#bot = bot
    this.#chat = chat
    this.session = session
    this.#isNew = isNew
  }

  async use<T>(work: (spec: SessionSpec) => Promise<T>): Promise<T | TurnEnd> {
    const { chats, outbox, log, clock, tasks, store } = this.#bot
    for (let tries = 1; ; tries++) {
      try {
        return await work(this.#spec())
      } catch (error) {
        log.warn(`session ${this.session.dsh_id} could not be opened`, error)
        if (tries === OPEN_TRIES || tasks.signal.aborted)
          return { kind: 'failed', failure: 'other', detail: describe(error) }
        if (error instanceof SessionLost) {
          store.transaction(() => {
            if (this.session.used) outbox.post(this.#chat, strings.sessionLost)
            this.session = chats.replaceSession(this.#chat, this.session)
          })
          this.#isNew = true
        } else await sleep(clock, SECOND, tasks.signal)
      }
    }
  }

  #spec(): SessionSpec {
    const { chats, outbox, people, accounts } = this.#bot
    const { dsh_id: id, reach, cwd, used } = this.session
    if (reach === 'host' && !isFolder(cwd)) throw new SessionLost('its working folder is gone')
    const working = this.#isNew && reach === 'host' && chats.workingFolderOf(this.#chat)
    if (working && working !== cwd) outbox.post(this.#chat, strings.noWorkingFolder)
    const contact = people.get(this.#chat.contact_id)
    const title = `${accounts.get(this.#chat.account_id)?.name ?? ''} · ${contact.name || `#${contact.id}`}`
    const age = this.#isNew ? 'new' : used ? 'used' : 'unused'
    this.#isNew = false
    return { id, reach, cwd, title, age }
  }
}
