import type { Bot } from '../bot.ts'
import { isFolder } from '../chats.ts'
import { SECOND, sleep } from '../clock.ts'
import { SessionLost, type SessionSpec, type TurnEnd } from '../harness.ts'
import { describe } from '../i18n.ts'
import { onceThereIsRoom } from '../room.ts'
import { modelOf } from '../shelf.ts'
import type { Chat, Session } from '../store/tables.ts'
import { strings } from './strings.ts'

const OPEN_TRIES = 3

/** The dsh session that a turn runs in. A passing failure to open it is tried again, and a lost one of ours is replaced. */
export class Seat {
  session: Session
  readonly #bot: Bot
  readonly #chat: Chat

  constructor(bot: Bot, chat: Chat, session: Session) {
    this.#bot = bot
    this.#chat = chat
    this.session = session
  }

  async use<T>(work: (spec: SessionSpec) => Promise<T>): Promise<T | TurnEnd> {
    const { chats, outbox, log, clock, tasks, store } = this.#bot
    for (let tries = 1; ; tries++) {
      try {
        return await onceThereIsRoom(tasks, () => work(this.#spec()))
      } catch (error) {
        log.warn(`session ${this.session.dsh_id} could not be opened`, error)
        if (tries === OPEN_TRIES || tasks.signal.aborted)
          return { kind: 'failed', failure: 'other', detail: describe(error) }
        if (error instanceof SessionLost && this.session.bound) {
          if (!(await this.#findAgain())) return { kind: 'failed', failure: 'unbound', detail: describe(error) }
        } else if (error instanceof SessionLost) {
          store.transaction(() => {
            if (this.session.used) outbox.post(this.#chat, strings.sessionLost)
            this.session = chats.replaceSession(this.#chat, this.session)
          })
        } else await sleep(clock, SECOND, tasks.signal)
      }
    }
  }

  async #findAgain(): Promise<boolean> {
    const { harness, shelf, chats } = this.#bot
    const { dsh_id, cwd, title } = this.session
    const neighbours = title && isFolder(cwd) ? await harness.desk.sessions({ cwd }).catch(() => []) : []
    const found = neighbours.find((other) => other.title === title && other.id !== dsh_id && !chats.byDshId(other.id))
    if (found) this.session = shelf.update(this.session, { dsh_id: found.id })
    return Boolean(found)
  }

  #spec(): SessionSpec {
    const { chats, outbox, people, accounts, conversations } = this.#bot
    const { dsh_id: id, reach, cwd, used, name } = this.session
    if (reach === 'host' && !isFolder(cwd)) throw new SessionLost('its working folder is gone')
    const isNew = chats.takeUnopened(this.session)
    const working = isNew && reach === 'host' && chats.workingFolderOf(this.#chat)
    if (working && !isFolder(working) && cwd === chats.folderOf(this.#chat, 'host'))
      outbox.post(this.#chat, strings.noWorkingFolder)
    const contact = people.get(this.#chat.contact_id)
    const place = `${accounts.get(this.#chat.account_id)?.name ?? ''} · ${contact.name || `#${contact.id}`}`
    // A member's choice of name alone could pass for one of the owner's own sessions.
    const title = !name ? place : reach === 'host' ? name : `${place} · ${name}`
    const age = isNew ? 'new' : used ? 'used' : 'unused'
    return {
      id,
      reach,
      cwd,
      title,
      age,
      model: modelOf(this.session),
      hasWork: () => conversations.isBusy(this.session),
    }
  }
}
